"""A start that is not on the grid: a car is put down at speed, part of the way round its first lap."""

import math
from dataclasses import dataclass
from typing import TYPE_CHECKING

from latebrake.track.gate import NEAR_GATE

if TYPE_CHECKING:  # they bring numpy, which must wait until `cli.main` has set its threads
    from latebrake.track.course import Course
    from latebrake.track.geometry import Pose
    from latebrake.track.road import Road

FASTEST = 150.0  # m/s
CLEAR_OF_GATE = 0.5  # m


@dataclass(frozen=True, slots=True)
class RollingStart:
    distance: float  # m along the road from the lap line
    offset: float  # m to the left
    turn: float  # rad to the left of the road's direction
    speed: float

    def __post_init__(self) -> None:
        if not (0 <= self.distance < 1e6 and abs(self.offset) < 1e3 and abs(self.turn) <= math.pi):
            raise ValueError("a rolling start must be on the road")
        if not 0 <= self.speed <= FASTEST:
            raise ValueError(f"a rolling start's speed must be from 0 to {FASTEST:g}")

    def pose(self, road: "Road") -> "Pose":
        pose = road.pose_at(self.distance, self.offset)
        return pose._replace(heading=pose.heading + self.turn)

    def gates_behind(self, course: "Course") -> int:
        """Those that the car is excused. The lap line never is."""
        x, y, *_ = self.pose(course.road)
        return sum(
            gate.past(x, y) > -CLEAR_OF_GATE if abs(distance - self.distance) < NEAR_GATE else distance < self.distance
            for gate, distance in zip(course.gates[:-1], course.distances, strict=False)
        )
