"""One career event, before the start: what is special about it, and which car to bring."""

from functools import partial

from latebrake.career.cups import CareerEvent, CarRule, Kind, cup_of
from latebrake.career.event_races import admitted_cars, car_for, event_circuit, event_plan
from latebrake.career.garage import choose_car, parts_to_buy
from latebrake.career.medals import medal_times
from latebrake.career.profile import Finish
from latebrake.driving.catalogue import built_in
from latebrake.loop import RaceLoop
from latebrake.ui.career import drawing, words
from latebrake.ui.career.garage_menu import open_garage
from latebrake.ui.career.own_race import OwnRace
from latebrake.ui.career.trial import Chase
from latebrake.ui.kit import theme, widgets, wording
from latebrake.ui.kit.box import Box
from latebrake.ui.kit.canvas import Canvas
from latebrake.ui.kit.rows import Button, Choice, Row
from latebrake.ui.loading import Step, show_loading
from latebrake.ui.menu import Menu
from latebrake.ui.screens import tables
from latebrake.ui.screens.circuit_card import draw_circuit_card
from latebrake.ui.shell import Shell

ABOUT_HEIGHT = 68  # three lines


class Briefing(Menu):
    def __init__(self, shell: Shell, event: CareerEvent) -> None:
        super().__init__(shell)
        self.event, self._circuit = event, event_circuit(event)
        self.title, self.subtitle = event.title, cup_of(event).title

    @property
    def _finish(self) -> Finish | None:
        return self.shell.profile.value.finishes.get(self.event.id)

    def rows(self) -> list[Row]:
        event, profile = self.event, self.shell.profile.value
        start = Button(f"Start {event.kind}", self._start, leads=True)
        if event.is_loaned:
            return [start]
        car, start.about = car_for(profile, event), self._advice()
        cars = {each.model: words.car_name(each) for each in admitted_cars(profile, event) or [car]}
        rule = f"Up to the {event.league} class may enter." if event.entry is CarRule.CLASS else "Any car may enter."
        return [
            start,
            Choice("Your car", cars, car.model, self._choose, about=rule),
            Button("Garage", partial(open_garage, self.shell, event), words.money(profile.credits), about=start.about),
        ]

    def _advice(self) -> str:
        """What stands between the player's car and the one that suits."""
        event, profile = self.event, self.shell.profile.value
        suited, owned = event.setup.design, profile.owned(event.car)
        if not owned:
            return f"The {suited.title} is on sale for {words.money(suited.price)}."
        if car_for(profile, event) != owned:
            return f"Your {suited.title} would suit this one."
        if lacking := parts_to_buy(owned, event):
            return f"The rivals have better {' and '.join(lacking[:2])} than you."
        return "You have the car for it."

    def _choose(self, model: str) -> None:
        self.shell.profile.update(partial(choose_car, model=model))

    def draw_title(self, canvas: Canvas) -> float:
        event, finish = self.event, self._finish
        left, width = theme.XL + theme.M, self.column_width - 2 * theme.M
        top = super().draw_title(canvas) - theme.S
        top = drawing.draw_tags(canvas, [event.mode, *words.specials_of(event)], left, top, theme.FAINT) + theme.S
        top = widgets.paragraph(canvas, event.about, Box(left, top, width, ABOUT_HEIGHT), colour=theme.WHITE) + theme.S
        facts = [
            ("Length", words.length_of(event)),
            (
                "Loaned car" if event.is_loaned else "Car that suits",
                words.with_parts(built_in(event.car).title, event.parts),
            ),
            ("First prize", "Won" if finish and finish.place == 1 else words.money(event.prize)),
        ]
        if finish and event.kind is not Kind.DRIFT:
            facts.append(("Your best", words.result_of(finish)))
        return tables.draw_facts(canvas, facts, Box(left, top, width, 0)) + theme.S

    def draw_side(self, canvas: Canvas, room: Box) -> None:
        event, finish = self.event, self._finish
        below = drawing.room_below(draw_circuit_card(canvas, self._circuit, room), drawing.card_column(room))
        if event.kind is Kind.TRIAL:
            drawing.draw_medal_card(canvas, medal_times()[event.id], finish.lap_s if finish else None, below)
        elif event.kind is Kind.DRIFT:
            drawing.draw_targets(canvas, self._circuit, event.laps, finish.score if finish else None, room)
        else:
            theirs = built_in(event.car).title if event.is_loaned else f"{event.league.title()} class"
            facts = [
                ("Rivals", wording.level(event.difficulty)),
                ("Their cars", words.with_parts(theirs, event.parts)),
                ("You start", f"{wording.ordinal(min(event.start_place, event.cars))} of {event.cars}"),
            ]
            drawing.draw_fact_card(canvas, facts, below)

    def _start(self) -> None:
        shell, event, circuit = self.shell, self.event, self._circuit
        show_loading(shell, circuit, Step.LINE)
        loop = RaceLoop(circuit, event_plan(event, circuit, car_for(shell.profile.load(), event)))
        shell.show(OwnRace(shell, loop, event, chased=Chase.NEXT_MEDAL, way_back=shell.screens[1:-1]))
