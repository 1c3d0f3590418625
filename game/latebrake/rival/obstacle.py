"""Getting round a car that has stopped on the road."""

import math

from latebrake.driving.specs import LENGTH, WIDTH
from latebrake.rival.lanes import Lanes
from latebrake.rival.whereabouts import Whereabouts

AIR = 0.8  # m to leave between the two cars
SWERVE_M = 9.0  # short of the obstacle, from where a detour is crept
CREEP_SPEED, PASSING_SPEED = 4.0, 16.0  # m/s


class Detour:
    """A side is chosen once, when the obstacle is first seen."""

    def __init__(self, me: Whereabouts, obstacle: Whereabouts, lanes: Lanes, lane_offsets: list[float]) -> None:
        self.obstacle = obstacle
        self._lanes = lanes
        station, clearance = obstacle.station, self._clearance() + AIR
        right, left = lanes.verges[station]
        short_on_left = max(obstacle.offset + clearance - left, 0.0)
        short_on_right = max(right - obstacle.offset + clearance, 0.0)
        heading_for = lane_offsets[station] + me.offset - me.interpolate(lane_offsets)
        self.side = 1 if heading_for - obstacle.offset + 10 * (short_on_right - short_on_left) > 0 else -1

    def _clearance(self) -> float:
        """Metres sideways at which the cars would just touch; more if the obstacle stands across the road."""
        askew = self.obstacle.motion.heading - self._lanes.ideal.headings[self.obstacle.station]
        return (WIDTH + WIDTH * abs(math.cos(askew)) + LENGTH * abs(math.sin(askew))) / 2

    def clear_shift(self, obstacle_shift: float) -> float:
        return obstacle_shift + self.side * (self._clearance() + AIR)

    def speed_limit(self, gap: float, across: float, braking: float) -> float:
        """`across` is how far to the left of the obstacle the driver is."""
        if gap < 0:
            return math.inf
        if self.side * across > self._clearance() + AIR / 4:
            return math.sqrt(PASSING_SPEED**2 + 2 * braking * gap)
        # Never stop: a nudge at a creep does no harm, and a queue with no room to turn is gridlock.
        return math.sqrt(CREEP_SPEED**2 + 2 * braking * max(gap - SWERVE_M, 0.0))
