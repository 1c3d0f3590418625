"""The line that is shown to a player: the racing line, with room and speed in hand for a person's reactions."""

from functools import lru_cache

import numpy as np

from latebrake.driving.limits import Limits
from latebrake.rival.lanes import lanes_for
from latebrake.rival.racing_line import corridor
from latebrake.track.circuit import Circuit
from latebrake.track.geometry import Floats, bends

ROOM = 1.0  # m more than the racing line leaves to each edge
PACE = 0.96  # of the racing line's speeds
EARLY_S = 0.1  # how much sooner the brakes go on
LIFT = 0.96  # of a point's speed, from where more throttle would soon call for the brake


class DrivingLine:
    """By station. A car that is faster than a point's entry in `speeds` has to be braking by that point."""

    def __init__(self, circuit: Circuit, car: Limits) -> None:
        self.road = road = circuit.road
        lanes = lanes_for(circuit, car)
        lane = lanes.ideal
        right, left = corridor(circuit)
        middle = (road.right_edge + road.left_edge) / 2
        share = np.maximum(1 - 2 * ROOM / (road.left_edge - road.right_edge), 0)
        self.offsets: Floats = np.clip(middle + (lane.offsets - middle) * share, right, left)
        self.points = road.beside(self.offsets)
        self.curvature = bends(self.points)[1]
        self.distances: Floats = np.linspace(0.0, road.length, road.count, endpoint=False)
        limits = PACE * np.array(lane.limits)
        sooner = np.interp(self.distances + EARLY_S * limits, self.distances, limits, period=road.length)
        self.speeds: Floats = np.minimum(limits, sooner)
        self.lap_speeds: Floats = np.minimum(
            self.speeds, PACE * lanes.flying_speeds
        )  # of a flying lap that keeps to it


@lru_cache(maxsize=4)
def driving_line(circuit: Circuit, car: Limits) -> DrivingLine:
    return DrivingLine(circuit, car)
