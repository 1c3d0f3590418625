"""The keyboard driver as a newcomer, who does not know the circuit and does only what the driving line shows."""

from dataclasses import replace
from unittest import mock

import numpy as np

from latebrake import Race
from latebrake.loop import RaceLoop
from latebrake.rival.driving_line import LIFT, driving_line
from latebrake.ui.settings import QuickRace
from tests.keyboard_driver import BRAKING_ERROR_S, DELAY_TICKS, TICK, KeyboardDriver, drive
from tests.rig import circuit_named


class LineFollower(KeyboardDriver):
    """It steers along the marks, and looks at the one that it will have reached when a key takes effect.

    Red is the brake, amber is no pedal, and blue the throttle. It sees each colour as it is at its speed now, makes no
    allowance for the keys already pressed, misjudges its place afresh for each corner, and leaves the nitro alone.
    """

    def __init__(self, race, seed=0):
        super().__init__(race, seed, nitro=False)
        self._line = driving_line(race._race.circuit, race._race.cars[0].handling.limits)
        self._was_red = False

    def _aim(self, me, row):
        return self._line.offsets[row]

    def _decide(self, me):
        line = self._line
        place = me.distance + me.speed * (DELAY_TICKS * TICK + self._error_s)
        most = np.interp(place % line.road.length, line.distances, line.speeds)
        is_red, is_blue = me.forward_speed > most, me.forward_speed < LIFT * most
        if is_blue and self._was_red:
            self._error_s, self._was_red = self._dice.gauss(0, BRAKING_ERROR_S), False
        self._was_red |= is_red
        return super()._decide(me)._replace(throttle=bool(is_blue), brake=bool(is_red))

    def _wanted_speed(self, me, here, steering):
        return self._speed_to_come(me)  # it has no idea of its own


def race_of(loop):
    """The Python API over a race that only the menus can set up."""
    with mock.patch.object(RaceLoop, "of", return_value=loop):
        return Race()


def first_race(seed):
    """What Enter, Enter starts for a new player."""
    options = replace(QuickRace().options(), seed=seed)
    return race_of(RaceLoop.of(circuit_named(options.circuit), options))


if __name__ == "__main__":
    places = [drive(first_race(seed), LineFollower, seed=seed).result.position for seed in range(1000, 1040)]
    print(f"In the front half in {sum(place <= 4 for place in places)} of {len(places)} first races: {places}")
