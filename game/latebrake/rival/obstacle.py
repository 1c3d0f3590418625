"""Getting round a car that has stopped on the road."""

import math
from dataclasses import field

from latebrake.driving.specs import LENGTH, WIDTH
from latebrake.race.car import Car
from latebrake.rival.lanes import Lanes
from latebrake.state import FIXED, Stateful, record
from latebrake.track.whereabouts import Whereabouts

AIR = 0.8  # m to leave between the two cars
SWERVE_M = 9.0  # short of the obstacle, from where a detour is crept
CREEP_SPEED, PASSING_SPEED = 4.0, 16.0  # m/s


def _clearance(obstacle: Car, lanes: Lanes) -> float:
    """Metres sideways at which the cars would just touch; more if the obstacle stands across the road."""
    askew = obstacle.motion.heading - lanes.ideal.headings[obstacle.where.station]
    return (WIDTH + WIDTH * abs(math.cos(askew)) + LENGTH * abs(math.sin(askew))) / 2


@record
class Detour(Stateful):
    """A side is chosen once, when the obstacle is first seen."""

    lanes: Lanes = field(metadata=FIXED)
    obstacle: int | None = None  # the car's number
    side: int = 0
    clearance: float = 0.0

    def see(self, me: Whereabouts, obstacle: Car, lane_offsets: list[float]) -> None:
        self.clearance = _clearance(obstacle, self.lanes)
        if self.obstacle == obstacle.index:
            return
        self.obstacle, there = obstacle.index, obstacle.where
        right, left = self.lanes.verges[there.station].tolist()
        short_on_left = max(there.offset + self.clearance + AIR - left, 0.0)
        short_on_right = max(right - there.offset + self.clearance + AIR, 0.0)
        heading_for = lane_offsets[there.station] + me.offset - me.interpolate(lane_offsets)
        self.side = 1 if heading_for - there.offset + 10 * (short_on_right - short_on_left) > 0 else -1

    def clear_shift(self, obstacle_shift: float) -> float:
        return obstacle_shift + self.side * (self.clearance + AIR)

    def speed_limit(self, gap: float, across: float, braking: float) -> float:
        """`across` is how far to the left of the obstacle the driver is."""
        if gap < 0:
            return math.inf
        if self.side * across > self.clearance + AIR / 4:
            return math.sqrt(PASSING_SPEED**2 + 2 * braking * gap)
        # Never stop: a nudge at a creep does no harm, and a queue with no room to turn is gridlock.
        return math.sqrt(CREEP_SPEED**2 + 2 * braking * max(gap - SWERVE_M, 0.0))
