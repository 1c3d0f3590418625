"""Choosing a time trial, and whose ghost to chase."""

from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from latebrake.career.garage import choose_car
from latebrake.career.medal_laps import MedalLaps, medal_laps
from latebrake.career.medals import Medal
from latebrake.career.profile import Record
from latebrake.career.records import record_for
from latebrake.driving.specs import Mode
from latebrake.errors import BadInput
from latebrake.race.conditions import Conditions
from latebrake.race.options import RaceOptions
from latebrake.replay.ghost import Ghost, read_ghost
from latebrake.replay.ghost_folder import friends_folder, friends_ghost_files
from latebrake.rival.roster import plan_for
from latebrake.ui.career import drawing
from latebrake.ui.career.own_race import OwnRace
from latebrake.ui.career.trial import Chase
from latebrake.ui.career.words import car_name
from latebrake.ui.kit import theme, widgets, wording
from latebrake.ui.kit.box import Box
from latebrake.ui.kit.canvas import Canvas
from latebrake.ui.kit.rows import Button, Choice, Row
from latebrake.ui.loading import line_up
from latebrake.ui.menu import Menu
from latebrake.ui.screens.circuit_card import CARD_HEIGHT, CircuitPicker
from latebrake.ui.screens.conditions import conditions_row
from latebrake.ui.screens.modes import mode_row
from latebrake.ui.shell import Shell

CHASES: tuple[Chase | Medal, ...] = (Chase.NEXT_MEDAL, Chase.OWN, *reversed(Medal), Chase.NOBODY)
TIMED_LAPS = (1, 2, 3, 5, 10, 20, 50)
UNDER_THE_MAP = drawing.MEDAL_CARD_HEIGHT + 4 * theme.L + 3 * theme.M
SETTLED_S = 0.4  # for which a choice must stand before its medal laps are driven: setting them up stalls a frame
TICKS_A_FRAME = 800


class TimeTrialMenu(Menu):
    """A friend's ghost decides the circuit, the mode and the weather."""

    title = "Time trial"

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._picker = CircuitPicker(shell, shell.settings.quick_race.circuit, shell.settings.quick_race.reverse)
        self._mode = shell.settings.quick_race.mode
        self._conditions = shell.settings.quick_race.conditions
        self._laps = 3
        self._chase(Chase.NEXT_MEDAL)
        self._medals: MedalLaps | None = None
        self._settled_s = 0.0

    def open(self) -> None:
        super().open()
        self.shell.profile.load()
        with suppress(OSError):  # only so that the player finds it there
            friends_folder().mkdir(parents=True, exist_ok=True)

    def frame(self, dt: float) -> None:
        circuit = self._picker.circuit
        medals = medal_laps(circuit, plan_for(self._options(), circuit)) if circuit else None
        self._settled_s = self._settled_s + dt if medals is self._medals else 0.0
        self._medals = medals
        if medals and not medals.is_done and self._settled_s > SETTLED_S:
            medals.drive(TICKS_A_FRAME)
            if medals.is_done:
                self.refresh()
        super().frame(dt)

    def rows(self) -> list[Row]:
        profile, is_free = self.shell.profile.value, self._friend is None
        files = {*friends_ghost_files(), *([self._chased] if isinstance(self._chased, Path) else [])}
        ghosts: dict[Chase | Medal | Path, str] = {chase: chase.capitalize() for chase in CHASES}
        ghosts |= {file: file.stem for file in sorted(files)}
        cars = {car.model: car_name(car) for car in profile.cars}
        laps = {count: str(count) for count in TIMED_LAPS}
        return [
            Button("Start", self._start, enabled=bool(self._picker.circuit) and not self._trouble, leads=True),
            replace(self._picker.row(), enabled=is_free),
            self._picker.direction_row() if is_free else replace(self._picker.direction_row(), enabled=False),
            mode_row(self._mode, self._set_mode, is_free),
            Choice("Car", cars, profile.driving, self._choose_car, about="Each car and mode has its own record."),
            Choice("Timed laps", laps, self._laps, self._set_laps, about="After a short flying run-up."),
            Choice(
                "Ghost", ghosts, self._chased, self._chase, about="Race a medal's lap, your own best or a friend's."
            ),
            conditions_row(self._conditions, self._set_conditions, self._friend.weather if self._friend else None),
        ]

    def _chase(self, chased: Chase | Medal | Path) -> None:
        self._chased, self._trouble = chased, ""
        self._friend: Ghost | None = None
        if isinstance(chased, Path):
            try:
                self._friend, circuit = read_ghost(chased)
            except BadInput as error:
                self._trouble = str(error).replace(str(chased), chased.name)
            else:
                self._mode = self._friend.mode
                self._conditions = replace(self._conditions, weather=self._friend.weather)
                self._picker.show(circuit)

    def _set_mode(self, mode: Mode) -> None:
        self._mode = mode

    def _set_conditions(self, conditions: Conditions) -> None:
        self._conditions = conditions

    def _set_laps(self, laps: int) -> None:
        self._laps = laps

    def _choose_car(self, model: str) -> None:
        self.shell.profile.update(partial(choose_car, model=model))

    def draw_side(self, canvas: Canvas, room: Box) -> None:
        card = room._replace(height=min(CARD_HEIGHT, room.height - UNDER_THE_MAP))
        self._picker.draw(canvas, card)
        room = drawing.room_below(card, drawing.card_column(room))
        if self._trouble:
            widgets.note_card(canvas, room, self._trouble, "Cannot be used", theme.LOSS)
        elif self.rows()[self.focus].label == "Ghost" and self._chased in (Chase.OWN, Chase.NOBODY):
            note = "To race a friend, drop their ghost into the shared folder. The Library opens it."
            widgets.note_card(canvas, room, note)
        elif self._picker.circuit:
            profile, medals = self.shell.profile.value, self._medals
            layout, weather = self._picker.circuit.fingerprint, self._conditions.weather
            record = record_for(profile, layout, self._mode, profile.driving, weather)
            if medals and (medals.times or not medals.is_done):
                room = drawing.room_below(
                    drawing.draw_medal_card(canvas, medals.times, record.lap_s if record else None, room), room
                )
            drawing.draw_fact_card(canvas, self._times(record), room)

    def _times(self, record: Record | None) -> list[tuple[str, str]]:
        facts = [("Your best lap", wording.clock(record.lap_s if record else None))]
        if record:
            facts.append(("Sectors", "   ".join(f"{sector:.2f}" for sector in record.sectors_s)))
            facts.append(("Best sectors together", wording.clock(sum(record.sectors_s))))
        if self._friend:
            facts.append((f"Ghost, {car_name(self._friend.car)}", wording.clock(self._friend.lap_s)))
        return facts

    def _options(self) -> RaceOptions:
        car = self.shell.profile.value.car
        return RaceOptions(
            self._picker.name, self._mode, 1 + self._laps, rivals=0, car=car, conditions=self._conditions
        )

    def _start(self) -> None:
        shell, chased = self.shell, self._friend if isinstance(self._chased, Path) else self._chased
        assert self._picker.circuit
        assert chased
        loop = line_up(shell, self._picker.circuit, replace(self._options(), run_up=True))
        shell.show(OwnRace(shell, loop, chased=chased, way_back=[self]))
