"""The gates of a lap, in order, and where they lie along the road."""

import math
from dataclasses import dataclass
from functools import cached_property

from latebrake.track.gate import Gate
from latebrake.track.geometry import Pose
from latebrake.track.road import Road

# On a course with no gates this is every car's next one, and nobody ever gets there.
HORIZON = Gate(1e9, 0.0, 0.0, 1.0, 0.0)


@dataclass(frozen=True, eq=False)
class Course:
    road: Road
    gates: tuple[Gate, ...] = ()  # the last one ends the lap
    sector_ends: tuple[int, ...] = ()  # the gate that ends each timed sector
    recovery_poses: tuple[Pose, ...] = ()  # the pose after each gate
    stations: tuple[int, ...] = ()  # of the gates, where the builder knows them

    @property
    def has_laps(self) -> bool:
        return bool(self.gates)

    @cached_property
    def distances(self) -> tuple[float, ...]:
        """For each gate, the distance along the road by which a car must have crossed it."""
        road = self.road
        distances = []
        stations = self.stations or [road.nearest_station(gate.x, gate.y, gate.z) for gate in self.gates]
        for gate, station in zip(self.gates, stations, strict=True):
            right, left = (road.locate(x, y, station)[1] for x, y, _ in gate.posts())
            distances.append(left if road.gap(right, left) > 0 else right)
        return tuple(distances)

    def gate_after(self, earned: int) -> Gate:
        return self.gates[earned % len(self.gates)] if self.gates else HORIZON

    def to_gate(self, earned: int, distance: float) -> float:
        """The shorter way along the road from `distance` to the gate after that many."""
        return self.road.gap(distance, self.distances[earned % len(self.gates)]) if self.gates else math.inf

    def metres_at(self, earned: int, to_gate: float) -> float:
        """How far a car has raced, from the lap line. Beyond a gate that it has not earned, it gains nothing."""
        if not self.gates:
            return 0.0
        laps, gate = divmod(earned, len(self.gates))
        length = self.road.length
        return (laps + 1) * length - (self.distances[-1] - self.distances[gate]) % length - max(to_gate, 0.0)
