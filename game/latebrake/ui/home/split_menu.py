"""Choosing a race or a short cup for split screen. It shares the quick race's choices."""

import random
from dataclasses import replace

from latebrake.driving.setup import CarSetup
from latebrake.track.catalogue import built_in_names
from latebrake.ui.home.quick_race import QuickRaceMenu
from latebrake.ui.kit.rows import Button, Choice, Row
from latebrake.ui.split.join import JoinPage
from latebrake.ui.split.meeting import Meeting
from latebrake.ui.split.party import Player, Series

LENGTHS = {1: "One race", 3: "Cup of three", 4: "Cup of four"}


class SplitMenu(QuickRaceMenu):
    title = "Split screen"
    _races = 1

    def rows(self) -> list[Row]:
        shared = [row for row in super().rows() if not row.leads and row.label != "Start"]
        about = "A cup goes on to other circuits, with points for each place."
        return [
            Button("Choose players", self._start, enabled=self._picker.circuit is not None, leads=True),
            Choice("Races", LENGTHS, self._races, self._set_races, about=about),
            *shared,
        ]

    def _set_races(self, races: int) -> None:
        self._races = races

    def _start(self) -> None:
        shell, first = self.shell, self._picker.name
        options = replace(self._race().options(), car=CarSetup(), seed=random.randrange(1_000_000))
        others = [name for name in built_in_names() if name not in (first, "starter")]
        circuits = [first, *random.sample(others, self._races - 1)]

        def begin(players: list[Player]) -> None:
            races = [replace(options, circuit=name, reverse=self._picker.is_reversed(name)) for name in circuits]
            Meeting(shell, Series(races), players).next_race()

        shell.push(JoinPage(shell, options, begin))
