"""The host's choice of race. It shares the quick race's rows and what they remember."""

import random
from collections.abc import Callable
from dataclasses import replace

from latebrake.race.options import RaceOptions
from latebrake.track.catalogue import load_circuit
from latebrake.track.circuit import Circuit
from latebrake.ui.home.quick_race import QuickRaceMenu
from latebrake.ui.kit.rows import Button, Row
from latebrake.ui.settings import QuickRace
from latebrake.ui.shell import Shell


class RaceChoice(QuickRaceMenu):
    """However it is left, `on_choice` gets what it then shows. Everyone drives the car from the host's garage."""

    title = "Choose race"

    def __init__(self, shell: Shell, on_choice: Callable[[Circuit, RaceOptions], None] = lambda *_: None) -> None:
        super().__init__(shell)
        self._on_choice = on_choice

    def remembered(self) -> tuple[Circuit, RaceOptions]:
        return self._picker.circuit or load_circuit(QuickRace().circuit), self._options()

    def rows(self) -> list[Row]:
        return [Button("Done", self.back, leads=True), *super().rows()[1:]]

    def back(self) -> None:
        if self._picker.circuit:
            self._on_choice(self._picker.circuit, self._options())
        super().back()

    def _options(self) -> RaceOptions:
        car, reverse = self.shell.profile.value.car, self._picker.is_reversed(self._picker.name)
        return replace(self._race().options(), car=car, reverse=reverse, seed=random.randrange(1_000_000))
