"""What the driver is told, as numbers from −1 to 1. docs/making/python.md lists them."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from latebrake.api import Telemetry
from latebrake.env.range_finders import BEARINGS, REACH, RangeFinders
from latebrake.track.circuit import Circuit
from latebrake.track.geometry import Floats

Observation = NDArray[np.float32]

# Columns of the telemetry, each with the value that reads as 1.
GAUGES = {"forward_speed": 80.0, "side_speed": 20.0, "yaw_rate": 3.0, "nitro_charge": 1.0, "surface_factor": 1.0}
MAX_OFFSET = 20.0  # m
FULL_SCALE = np.array([*[REACH] * len(BEARINGS), *GAUGES.values(), MAX_OFFSET, math.pi, math.pi, REACH])
OBSERVATION_SIZE = len(FULL_SCALE)


class Senses:
    def __init__(self, circuit: Circuit) -> None:
        self._road, self._gates = circuit.road, circuit.gates
        self._range_finders = RangeFinders(circuit.road)

    def observe(self, cars: Sequence[Telemetry]) -> Observation:
        """For the first of the cars."""
        me, others = cars[0], [car for car in cars[1:] if not car.out]
        _, _, east, north = self._road.frames[self._road.station_at(me.distance)]
        gate = self._gates[me.next_gate]
        readings = [
            *[getattr(me, name) for name in GAUGES],
            me.offset,
            _bearing(me, east, north),
            _bearing(me, gate.x - me.x, gate.y - me.y),
            math.hypot(gate.x - me.x, gate.y - me.y),
        ]
        shares: Floats = np.concatenate([self._range_finders.measure(me, others), readings]) / FULL_SCALE
        return shares.clip(-1.0, 1.0).astype(np.float32)


def _bearing(me: Telemetry, east: float, north: float) -> float:
    """From the nose to a direction, positive to the left."""
    return math.remainder(math.atan2(north, east) - math.radians(me.heading), math.tau)
