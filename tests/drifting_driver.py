"""The keyboard driver, once it has learnt to drift through Arcade's slow corners. It has the same keys and delay."""

import math

import numpy as np

from tests.keyboard_driver import DELAY_TICKS, TICK, KeyboardDriver, Pressed

SLOW = 24.0  # m/s: it drifts where the racing line gets slower than this
ENTRY_SPEED = 1.4  # over the slowest that the racing line goes there
LEAST_TURN = math.radians(60)
FLICK_LEAD_S = 0.42
FLICK_AT = 1.1  # of its cornering with no drift
EXIT_LEAD_S = 0.6
EXIT_AT = 0.1
HOLDING = -0.5  # the steering into the turn that it expects to hold a drift,
HELD_TURN = 1.17  # and the share of that cornering that it then expects
CORRECTION = 2.9  # of steering for each share that is lacking
DEEPEST = 36.0  # degrees, from where it countersteers whatever the line


class DriftingDriver(KeyboardDriver):
    slow, least_turn, flick_at = SLOW, LEAST_TURN, FLICK_AT

    def __init__(self, race, **style):
        super().__init__(race, **style)
        bends, rows = np.array(self._bends), len(self._bends)
        self._turns = np.zeros(rows)  # +1 all through a corner that it drifts to the left
        self._entry_speeds = np.zeros(rows)
        start = int(np.abs(bends).argmin())
        sides = np.roll(np.sign(bends) * (np.abs(bends) > 0.4 * self._grip / self.slow**2), -start)
        for corner in np.split((np.arange(rows) + start) % rows, np.flatnonzero(np.diff(sides)) + 1):
            is_slow = np.abs(bends[corner]).max() > self._grip / self.slow**2
            if is_slow and abs(bends[corner].sum()) * self._spacing > self.least_turn:
                self._turns[corner] = np.sign(bends[corner].sum())
                self._entry_speeds[corner] = ENTRY_SPEED * min(self._speeds[row] for row in corner)
        self._side, self._glances, self._done = 0, 0, False

    def _row(self, me, seconds):
        return round((me.distance + me.speed * (DELAY_TICKS * TICK + seconds)) / self._spacing) % len(self._bends)

    def _decide(self, me):
        plain, row = super()._decide(me), self._row(me, FLICK_LEAD_S)
        turn, is_slowed = int(self._turns[row]), self._speed_to_come(me) < self._entry_speeds[row]
        self._done &= bool(turn)
        if (
            not (self._side or self._done)
            and is_slowed
            and turn * me.speed**2 * self._bends[row] > self.flick_at * self._grip
        ):
            self._side, self._glances = turn, 0
        if not self._side or plain.recover:
            return plain
        self._glances += 1
        if self._glances <= 2:
            return Pressed(-self._side, True, handbrake=True)
        wanted = self._side * self._turn_wanted(me)
        if self._glances > 6 and (not me.drifting or self._side * self._turn_left_to_do(me) < EXIT_AT):
            self._side, self._done = 0, True
            return plain._replace(throttle=False, nitro=False)
        slip = abs(me.slip_angle) + 0.25 * math.degrees(self._side * me.yaw_rate - self._grip * HELD_TURN / me.speed)
        steering = HOLDING + CORRECTION * (wanted - HELD_TURN) + max(1 - slip / 16, 0) * 2 - max(slip - DEEPEST, 0) / 8
        return Pressed(self._tap(max(min(-self._side * steering, 1.3), -1.3)), True)

    def _turn_wanted(self, me):
        """As a share of its cornering, positive to the left."""
        speed, delay = max(me.speed, 3.0), DELAY_TICKS * TICK + 0.1
        turned = self._side * delay * self._grip * (0.8 + min(abs(me.slip_angle), 30) / 60) / speed
        here = (me.distance + speed * delay) / self._spacing
        return self._pursue(me, here, math.radians(me.heading + me.slip_angle), turned, delay) * speed / self._grip

    def _turn_left_to_do(self, me):
        """The same, if it let the drift go: the car would then come round to where its nose points."""
        delay = DELAY_TICKS * TICK + EXIT_LEAD_S
        here, nose = (me.distance + me.speed * delay) / self._spacing, me.yaw_rate * 0.3 - math.radians(me.slip_angle)
        return self._pursue(me, here, math.radians(me.heading + me.slip_angle), nose, delay) * me.speed / self._grip
