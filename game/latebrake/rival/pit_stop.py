"""A driver's way into the pits and out again, and the stop at a box that all cars share."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field

from latebrake.driving.controls import Controls
from latebrake.race.car import Car
from latebrake.race.pit import STOP_S
from latebrake.rival.lanes import Lane, Lanes
from latebrake.rival.pit_strategy import Strategy
from latebrake.state import FIXED, Stateful, record

DECISION_M = 70.0
BRAKING = 0.55  # of the brakes
CLAIM_M, CLAIM_SPEED = 9.0, 8.0  # a car this near the shared box, and this slow, has it


@dataclass(slots=True, eq=False, repr=False)
class Aim:
    """Where to drive: along a lane, between two offsets, and no faster than this."""

    lane: Lane
    least_offset: float
    most_offset: float
    speed_limit: float


@record
class PitStop(Stateful):
    """For a circuit with no pits, where every aim stands."""

    _car: Car = field(metadata=FIXED)
    _others: Sequence[Car] = field(metadata=FIXED)
    _lanes: Lanes = field(metadata=FIXED)
    _strategy: Strategy = field(default_factory=Strategy)
    _has_decided: bool = False  # on this lap
    is_pitting: bool = False
    is_waiting: bool = False  # for its turn, which is not being stuck

    def plan(self, racing: Aim, dt: float) -> Aim | Controls:
        """What to do in place of `racing`: that, another aim, or these very controls."""
        return racing

    def drop(self) -> None:
        """The car has been put somewhere else."""
        self._has_decided = self.is_pitting = self.is_waiting = False

    def _decide(self) -> None:
        if not self._has_decided:
            self._has_decided, self.is_pitting = True, self._strategy.calls_in(self._car, self._lanes)

    def _stand(self) -> Controls:
        speed = self._car.motion.speed
        return Controls(brake=min(speed, 1.0), handbrake=speed < 2.0)  # any faster, it would spin a Pro car


@record
class SharedBoxStop(PitStop):
    """A queue would stand on the road, so a driver who finds the box taken drives on, and tries on the next lap."""

    _is_calling: bool = False

    def plan(self, racing: Aim, dt: float) -> Aim | Controls:
        car, lanes = self._car, self._lanes
        to_box = car.where.road.gap(car.where.distance, lanes.pit_distance)
        braking = 2.0 * BRAKING * lanes.braking
        needed = car.motion.speed * car.motion.speed / braking
        if not -DECISION_M / 2.0 < to_box < DECISION_M + needed:
            self.drop()
        elif to_box > DECISION_M / 2.0 + needed and not self._has_decided:
            self._decide()
            self._is_calling = self.is_pitting
        if not self.is_pitting:
            return racing
        if car.pit.stood_s >= STOP_S or to_box < -3.0:
            self._is_calling = False
        if self._is_calling and to_box > 1.5 and self._is_taken(to_box):
            self.is_pitting = False
            return racing
        if self._is_calling and to_box <= 1.5:
            return self._stand()
        limit = math.sqrt(braking * (to_box - 0.5)) if self._is_calling else math.inf
        return Aim(lanes.pit, racing.least_offset, racing.most_offset, min(racing.speed_limit, limit))

    def _is_taken(self, to_box: float) -> bool:
        box = self._lanes.pit_distance
        for other in self._others:
            where = other.where
            if (
                other.motion.speed < CLAIM_SPEED
                and not other.is_out
                and -3.0 < where.road.gap(where.distance, box) < min(CLAIM_M, to_box)
                and abs(where.offset - where.interpolate(self._lanes.pit.offsets)) < 2.5
            ):
                return True
        return False
