"""A driver's mistakes. Each is only a wrong use of the controls: the car does the rest."""

import math
from dataclasses import field
from enum import IntEnum

from latebrake.driving.controls import Controls
from latebrake.race.car import Car
from latebrake.rival.corners import Corner
from latebrake.rival.dice import Dice
from latebrake.state import FIXED, Stateful, record

SETTLING_S = 8.0  # after the start, or a mistake, in which there is none
PRESSED, PUSHING = 1.5, 1.0  # how much of the usual rate each adds
RUN_OFF = 3.0  # m that a corner needs, before a driver takes liberties with it
SPIN_SPEED = 27.0  # m/s at the apex, up to which a driver is careless enough to spin
LATE, LATE_ON_TYRES = 1.06, 0.96  # of the speed from which the corner could just have been made
BRAKING_S = 4.0  # before the apex, at most
STAMP_S, TURN_IN_S = 1.4, 0.9  # before the apex: a late braker sees the trouble, and a fast one misses the turn
WAY_OUT_M = 45.0
OFF_ROAD = 0.5  # m astray
EXIT_S = 1.3  # from just before the apex
LONGEST_S = 6.0


class Mistake(IntEnum):
    NONE = 0
    RUN_WIDE = 1  # too fast into a corner
    LOCK_UP = 2  # late on the brakes, and then too hard
    SLIDE = 3  # the tail steps out, and is caught
    SPIN = 4  # or is not


ODDS = {Mistake.RUN_WIDE: 0.35, Mistake.LOCK_UP: 0.7, Mistake.SLIDE: 0.87, Mistake.SPIN: 1.0}  # running totals
NO_CORNER = Corner(0.0, 0, 0.0, 0.0)


@record
class Mistakes(Stateful):
    """One falls due after a random time, which pressure shortens, and is made at the next corner that suits it."""

    _car: Car = field(metadata=FIXED)
    _dice: Dice = field(metadata=FIXED)
    _steady_s: float = field(metadata=FIXED)
    _has_tyres: bool = field(metadata=FIXED)  # which the pedal alone can lock, as in Pro
    due_in_s: float = 0.0
    making: Mistake = Mistake.NONE
    _luck: float = 0.0  # 0 to 1: which mistake is next
    _size: float = 0.0  # and how bad
    _corner: Corner = NO_CORNER
    _for_s: float = 0.0
    _stamped_s: float = 0.0

    def __post_init__(self) -> None:
        self.end()

    def end(self) -> None:
        roll = self._dice.roll
        self.making, self._luck, self._size = Mistake.NONE, roll(), roll()
        self.due_in_s = SETTLING_S * (1.0 + PRESSED + PUSHING) - self._steady_s * math.log(1.0 - roll())

    def begin(self, corner: Corner, is_braking: bool) -> None:
        """Call it while one is due, and the road around is clear."""
        me, mistake = self._car.where, self._suited_to(corner)
        to_apex_s = corner.seconds_from(me)
        if mistake >= Mistake.SLIDE:
            early_s = 0.3 * self._has_tyres  # they take longer to let go
            is_time = 0.2 < to_apex_s - early_s < 0.5 and me.pace > 0.7 * corner.speed
        else:
            is_time = is_braking and TURN_IN_S < to_apex_s < BRAKING_S and corner.is_big_stop(me.pace)
        if is_time:
            self.making, self._corner, self._for_s, self._stamped_s = mistake, corner, 0.0, 0.0

    def _suited_to(self, corner: Corner) -> Mistake:
        mistake = next(mistake for mistake, luck in ODDS.items() if self._luck <= luck)
        if corner.run_off < RUN_OFF:
            return Mistake.LOCK_UP
        return Mistake.RUN_WIDE if mistake >= Mistake.SLIDE and corner.speed > SPIN_SPEED else mistake

    def misjudged_speed(self, wanted: float, limit: float) -> float:
        """What it goes for, where it should want `wanted` and its lane allows `limit`."""
        is_late = self.making < Mistake.SLIDE and self._corner.run_off >= RUN_OFF
        return max(wanted, limit * (LATE_ON_TYRES if self._has_tyres else LATE)) if is_late else wanted

    def misjudged_offset(self, offset: float) -> float:
        car = self._car
        is_wide = self.making is Mistake.RUN_WIDE and self._to_apex() < TURN_IN_S * car.motion.speed
        return car.where.offset - 3.0 * self._corner.inside if is_wide else offset

    def _to_apex(self) -> float:
        me = self._car.where
        return me.road.gap(me.distance, self._corner.apex)

    def spoil(self, meant: Controls, astray: float, dt: float) -> Controls:
        self._for_s += dt
        spoilt: Controls | None
        if self.making is Mistake.RUN_WIDE:
            spoilt = meant if astray < OFF_ROAD and self._to_apex() > -WAY_OUT_M else None
        elif self.making is Mistake.LOCK_UP:
            spoilt = self._lock_up(meant, dt)
        else:
            spoilt = self._lose_the_tail(meant, astray)
        if spoilt is None or self._for_s > LONGEST_S:
            self.end()
        return spoilt or meant

    def _lock_up(self, meant: Controls, dt: float) -> Controls | None:
        motion, corner = self._car.motion, self._corner
        if not self._stamped_s and corner.seconds_from(self._car.where) > STAMP_S:
            return meant
        self._stamped_s += dt
        if motion.speed < 0.5 * corner.speed or self._stamped_s > (0.5 if self._has_tyres else 0.9) + 0.4 * self._size:
            return None
        return Controls(0.4 * meant.steer, 0.0, 1.0, not self._has_tyres, shift=meant.shift)

    def _lose_the_tail(self, meant: Controls, astray: float) -> Controls | None:
        motion, inside = self._car.motion, self._corner.inside
        slip, is_caught = abs(motion.slip_angle), self.making is Mistake.SLIDE
        if self._has_tyres:
            is_over = slip > (0.3 if is_caught else 1.3) or motion.speed < 5.0
            return None if is_over else Controls(-0.4 * inside, 0.5, 0.0, True)
        if is_caught:
            return None if slip > 0.45 + 0.1 * self._size or astray > OFF_ROAD else Controls(-inside, 0.2, 0.0, True)
        # The yaw controller turns a car only while it rolls, so this spin is on the way out, across the whole road.
        if self._for_s < EXIT_S:
            return meant
        if self._car.alignment() < -0.2 or (astray and self._car.where.offset * inside > 0.0 and slip > 0.5):
            return None
        return Controls(-inside, float(motion.forward_speed < 8.0), 0.5 * (motion.forward_speed > 12.0), True)
