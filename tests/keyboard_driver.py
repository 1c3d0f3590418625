"""A stand-in for a person at a keyboard, by which handling is judged. It uses only the public API.

Its keys are up or down, and reach the car 0.22 s after what it saw. It allows for that as a person does, by a feel
for what the keys that it has already pressed will do. It misjudges each braking point afresh.
"""

import math
import random
from collections import deque
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from latebrake import Controls, Keys

TICK = 1 / 120
DELAY_TICKS = 26
GLANCE_TICKS = 8  # so no key is down, or up, for less than 67 ms
BRAKING_ERROR_S = 0.1  # the standard deviation of a braking point
MARGIN = 1.0  # m that it leaves between the racing line and the edge
BRAKING = 0.8  # of what the racing line's speeds show, as the share that it counts on


class Pressed(NamedTuple):
    turn: int = 0
    throttle: bool = False
    brake: bool = False
    handbrake: bool = False
    nitro: bool = False
    recover: bool = False


class KeyboardDriver:
    def __init__(self, race, seed=0, car=0, pace=0.93, nitro=True):
        """`pace` is the share of the racing line's cornering speed that it tries for."""
        self.race, self.car, self.pace, self.uses_nitro = race, car, pace, nitro
        self._dice, self._keys, self._felt = random.Random(seed), Keys(), Keys()
        self._on_the_way = deque([Pressed()] * DELAY_TICKS)
        self._felt_steering = deque([0.0] * (DELAY_TICKS + 12), DELAY_TICKS + 12)
        self._pressed, self._ticks, self._speed = Pressed(), 0, 0.0
        self._error_s = self._wanted = self._owed = self._stuck_s = 0.0
        self._was_braking = False

        centre, line = race.centre_line, race.racing_line
        along = np.roll(centre[:, :2], -1, axis=0) - np.roll(centre[:, :2], 1, axis=0)
        self._spacing = np.hypot(*along.T).mean() / 2
        self._lefts = along[:, ::-1] * (-1, 1) / np.hypot(*along.T)[:, None]
        self._centre, self._speeds = centre, line[:, 3].tolist()
        offsets = ((line[:, :2] - centre[:, :2]) * self._lefts).sum(axis=1)
        self._offsets = offsets * (1 - 2 * MARGIN / (centre[:, 3] + centre[:, 4]))
        steps = np.diff(line[:, :2], axis=0, append=line[:1, :2]) @ (1, 1j)
        self._bends = (np.angle(steps / np.roll(steps, 1)) / np.abs(steps)).tolist()
        self._grip = np.percentile(line[:, 3] ** 2 * np.abs(self._bends), 90)
        self._braking = BRAKING * np.max(-np.diff(line[:, 3] ** 2, append=line[0, 3] ** 2) / (2 * np.abs(steps)))
        self._is_slowing = (np.roll(line[:, 3], -1) < line[:, 3] - 1e-6).tolist()

    def controls(self):
        """Call it once a tick."""
        if self._ticks % GLANCE_TICKS == 0:
            self._pressed = self._decide(self.race.cars[self.car])
            self._owed = 0.5 * (self._owed + self._wanted - self._felt_steering[-1])
        self._ticks += 1
        self._felt_steering.append(self._felt.steer(self._pressed.turn, self._speed))
        self._on_the_way.append(self._pressed)
        turn, *others = self._on_the_way.popleft()
        return Controls(self._keys.steer(turn, self._speed), *others)

    def _decide(self, me):
        self._speed = speed = me.speed
        self._stuck_s = self._stuck_s + GLANCE_TICKS * TICK if speed < 2 and me.t > 2 else 0.0
        if me.missed_gate or me.wrong_way or self._stuck_s > 2.5:
            if asks := self._ticks % 120 == 0:
                self._stuck_s = 0.0
            return Pressed(recover=asks)
        here = (me.distance + speed * DELAY_TICKS * TICK) / self._spacing
        wanted = self._steering(me, here)
        spare = self._wanted_speed(me, here, wanted) - self._speed_to_come(me)
        is_braking = spare < -1.2
        if self._was_braking and spare > 6:
            self._error_s, self._was_braking = self._dice.gauss(0, BRAKING_ERROR_S), False
        self._was_braking |= is_braking
        boost = self.uses_nitro and spare > 10 and abs(wanted) < 0.5 and me.nitro_charge > 0.03
        return Pressed(self._tap(wanted), spare > 0.3, is_braking, nitro=boost)

    def _tap(self, wanted):
        """Taps whose average is the steering that it wants."""
        pull = wanted + 0.6 * (self._owed + wanted - self._felt_steering[-1])
        self._wanted = wanted
        return int(math.copysign(1, pull)) if abs(pull) > 0.3 else 0

    def _speed_to_come(self, me):
        braked = sum(pressed.brake for pressed in self._on_the_way)
        driven = sum(pressed.throttle for pressed in self._on_the_way)
        return me.forward_speed + TICK * (0.35 * driven - braked) * min(self._braking, 13)

    def _full_turn(self, speed):
        return min(1.3, speed / 7, 1.05 * self._grip / max(speed, 1))

    def _aim(self, me, row):
        return self._offsets[row]

    def _steering(self, me, here):
        """Towards a point on its line, from where it feels that the car will be when the key takes effect."""
        speed = max(me.speed, 3.0)
        turned = -TICK * self._full_turn(speed) * sum(self._felt_steering)
        rate = self._pursue(me, here, math.radians(me.heading + 0.5 * me.slip_angle), turned, DELAY_TICKS * TICK)
        return max(min(-rate / self._full_turn(speed), 1.3), -1.3)

    def _pursue(self, me, here, course, turned, delay):
        """The rate of turn that meets its line, once it has gone on for `delay` and `turned` so far."""
        speed, run = max(me.speed, 3.0), me.speed * delay
        x, y = me.x + run * math.cos(course + turned / 3), me.y + run * math.sin(course + turned / 3)
        row = round(here + (5 + 0.42 * speed) / self._spacing) % len(self._centre)
        east, north = self._centre[row, :2] + self._lefts[row] * self._aim(me, row) - (x, y)
        off = math.remainder(math.atan2(north, east) - course - turned, math.tau)
        return 2 * speed * math.sin(max(min(off, 1.5), -1.5)) / math.hypot(east, north)

    def _wanted_speed(self, me, here, steering):
        """What still lets it slow to each corner's speed, judged from a place that is a little wrong."""
        rows, best = len(self._speeds), math.inf
        first = here + me.speed * (0.05 + self._error_s) / self._spacing
        for row in range(int(here), int(first + me.speed**2 / (2 * self._braking) / self._spacing) + 3):
            bend = abs(self._bends[row % rows])
            corner = math.sqrt(self._grip / bend) if bend > 1e-4 else math.inf
            if self._is_slowing[row % rows - 1] and row >= first:
                corner = self._speeds[row % rows]  # it allows for a crest, dirt, and braking in a turn
            corner = self.pace * max(corner, self._speeds[row % rows])
            best = min(best, math.sqrt(corner**2 + 2 * self._braking * max(row - first, 0) * self._spacing))
        return min(best, max(me.speed - 1, 7)) if abs(steering) > 1.25 else best  # it lifts when it is running wide


@dataclass
class Drive:
    result: object
    impacts: int = 0
    spins: int = 0


def drive(race, kind=KeyboardDriver, limit_s=900, **style):
    """Drive the first car until its place is settled."""
    driver, done, was_spinning = kind(race, **style), Drive(None), False
    while not race.is_over and race.time < limit_s:
        done.impacts += sum(event.kind == "impact" and event.car == 0 for event in race.tick(driver.controls()))
        if round(race.time / TICK) % 12 == 0:
            me = race.cars[0]
            is_spinning = not me.finished and (abs(me.slip_angle) > 60 or me.forward_speed < -2) and me.speed > 4
            done.spins += is_spinning and not was_spinning
            was_spinning = is_spinning
    done.result = race.result().cars[0]
    return done
