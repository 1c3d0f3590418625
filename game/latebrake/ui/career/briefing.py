"""One career event, before the start."""

from functools import partial

from latebrake.career.cups import CareerEvent, Kind, cup_of
from latebrake.career.event_races import event_options
from latebrake.career.medals import medal_times
from latebrake.race.conditions import DRY_DAY
from latebrake.track.catalogue import load_circuit
from latebrake.ui.career import drawing
from latebrake.ui.career.drift_facts import draw_targets
from latebrake.ui.career.garage_menu import open_garage
from latebrake.ui.career.own_race import OwnRace
from latebrake.ui.career.trial import Chase
from latebrake.ui.kit import theme, wording
from latebrake.ui.kit.box import Box
from latebrake.ui.kit.canvas import Canvas
from latebrake.ui.kit.rows import Button, Row
from latebrake.ui.loading import line_up
from latebrake.ui.menu import Menu
from latebrake.ui.screens import tables
from latebrake.ui.screens.circuit_card import draw_circuit_card
from latebrake.ui.shell import Shell


class Briefing(Menu):
    def __init__(self, shell: Shell, event: CareerEvent) -> None:
        super().__init__(shell)
        self.event, self._circuit = event, load_circuit(event.circuit)
        self.title, self.subtitle = event.title, cup_of(event).title

    def rows(self) -> list[Row]:
        rows: list[Row] = [Button(f"Start {self.event.kind}", self._start, leads=True)]
        if self.event.kind.has_rivals:
            rows.append(Button("Garage", partial(open_garage, self.shell)))
        return rows

    def draw_title(self, canvas: Canvas) -> float:
        event, profile = self.event, self.shell.profile.value
        finish = profile.finishes.get(event.id)
        facts = [("Mode", event.mode.title()), ("Length", drawing.length_of(event))]
        if event.conditions != DRY_DAY:
            facts.append(("Conditions", event.conditions.title))
        if event.kind.has_rivals:
            facts += [("Rivals", event.difficulty.title()), ("Their chassis", drawing.car_name(event.car))]
            facts += [("Your car", drawing.car_name(profile.car)), ("You start", wording.ordinal(event.start_place))]
        else:
            facts.append(("Loaned car", drawing.car_name(event.car)))
        facts.append(("First prize", "Won" if finish and finish.place == 1 else drawing.money(event.prize)))
        if finish and event.kind is not Kind.DRIFT:
            facts.append(("Your best", wording.clock(finish.lap_s) if finish.lap_s else wording.ordinal(finish.place)))
        top = super().draw_title(canvas)
        return (
            tables.draw_facts(canvas, facts, Box(theme.XL + theme.M, top, self.column_width - 2 * theme.M, 0)) + theme.L
        )

    def draw_side(self, canvas: Canvas, room: Box) -> None:
        card = draw_circuit_card(canvas, self._circuit, room)
        if self.event.kind is Kind.TRIAL:
            finish = self.shell.profile.value.finishes.get(self.event.id)
            below = drawing.room_below(card, drawing.card_column(room))
            drawing.draw_medal_card(canvas, medal_times()[self.event.id], finish.lap_s if finish else None, below)
        elif self.event.kind is Kind.DRIFT:
            finish = self.shell.profile.value.finishes.get(self.event.id)
            draw_targets(canvas, self._circuit, self.event.laps, finish.score if finish else None, room)

    def _start(self) -> None:
        shell = self.shell
        loop = line_up(shell, self._circuit, event_options(self.event, shell.profile.load().car))
        shell.show(OwnRace(shell, loop, self.event, chased=Chase.NEXT_MEDAL, way_back=shell.screens[1:-1]))
