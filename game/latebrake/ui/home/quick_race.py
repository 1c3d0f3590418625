"""Choosing one race. The choices are remembered."""

import random
from dataclasses import replace
from typing import Any

from latebrake.career.records import best_score
from latebrake.driving.specs import Mode
from latebrake.race.plan import MAX_CARS, Contest
from latebrake.ui.career.drawing import draw_targets
from latebrake.ui.career.own_race import OwnRace
from latebrake.ui.home.difficulty import difficulty_row
from latebrake.ui.kit.box import Box
from latebrake.ui.kit.canvas import Canvas
from latebrake.ui.kit.rows import Button, Choice, Row
from latebrake.ui.loading import line_up
from latebrake.ui.menu import Menu
from latebrake.ui.screens.circuit_card import CircuitPicker
from latebrake.ui.screens.conditions import conditions_row
from latebrake.ui.screens.modes import mode_row
from latebrake.ui.settings import QuickRace, Start
from latebrake.ui.shell import Shell

LAPS = (1, 2, 3, 4, 5, 8, 10, 15, 20, 30, 50)
EVENTS = {
    Contest.RACE: "The first over the line wins.",
    Contest.ELIMINATION: "Each time the clock runs out, so does the last car.",
    Contest.DRIFT: "Flick the handbrake into a bend, and hold the slide. Link drifts, and keep off the walls.",
}


class QuickRaceMenu(Menu):
    title = "Quick race"

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        race = shell.settings.quick_race
        self._picker = CircuitPicker(shell, race.circuit, race.reverse)

    def close(self) -> None:
        picker, race = self._picker, self.shell.settings.quick_race
        if (picker.name, picker.reverse) != (race.circuit, race.reverse):
            self._choose(circuit=picker.name, reverse=picker.reverse)
        super().close()

    def rows(self) -> list[Row]:
        race = self._race()

        def choice(label: str, options: dict[Any, str], about: str = "", enabled: bool = True) -> Row:
            field = label.lower()
            chosen = getattr(race, field)
            return Choice(
                label, options, chosen, lambda new: self._choose(**{field: new}), about=about, enabled=enabled
            )

        return [
            Button("Start race", self._start, enabled=self._picker.circuit is not None, leads=True),
            self._picker.row(),
            self._picker.direction_row(),
            choice("Event", {event: event.title() for event in Contest}, EVENTS[race.event]),
            mode_row(race.mode, lambda mode: self._choose(mode=mode), modes=race.event.modes),
            choice(
                "Laps",
                {laps: str(laps) for laps in sorted({*LAPS, race.laps})},
                enabled=race.event is not Contest.ELIMINATION,
            ),
            choice(
                "Rivals",
                {count: str(count or "None") for count in self._fields()},
                enabled=race.event is not Contest.DRIFT,
            ),
            difficulty_row(race.difficulty, lambda level: self._choose(difficulty=level), race.rivals > 0),
            choice("Start", {start: start.title() for start in Start}, "Your place on the grid.", race.rivals > 0),
            conditions_row(race.conditions, lambda conditions: self._choose(conditions=conditions)),
        ]

    def draw_side(self, canvas: Canvas, room: Box) -> None:
        self._picker.draw(canvas, room)
        race, circuit = self._race(), self._picker.circuit
        if circuit and race.event is Contest.DRIFT:
            best = best_score(self.shell.profile.value, circuit, race.mode, race.laps, race.conditions.weather)
            draw_targets(canvas, circuit, race.laps, best, room)

    def _fields(self) -> range:
        """The numbers of rivals that the event and the grid allow."""
        event, circuit = self.shell.settings.quick_race.event, self._picker.circuit
        if event is Contest.DRIFT:
            return range(1)
        return range(event is Contest.ELIMINATION, len(circuit.grid) if circuit else MAX_CARS)

    def _race(self) -> QuickRace:
        """As chosen, as far as is allowed. A larger field is back with a circuit that has room for it."""
        race, fields = self.shell.settings.quick_race, self._fields()
        mode = race.mode if race.mode in race.event.modes else Mode.ARCADE
        return replace(race, mode=mode, rivals=min(max(race.rivals, fields[0]), fields[-1]))

    def _choose(self, **fields: Any) -> None:
        self.shell.change_settings(quick_race=replace(self.shell.settings.quick_race, **fields))

    def _start(self) -> None:
        shell, picker = self.shell, self._picker
        assert picker.circuit
        options = replace(self._race().options(), circuit=picker.name, seed=random.randrange(1_000_000))
        shell.show(OwnRace(shell, line_up(shell, picker.circuit, replace(options, car=shell.profile.value.car))))
