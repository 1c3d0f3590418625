"""The cups: their events, standings and rewards."""

from dataclasses import dataclass
from functools import partial

from latebrake.career.cups import CareerEvent, Cup, cup_of, cups
from latebrake.career.medals import medal_for
from latebrake.career.profile import Finish
from latebrake.career.progress import cup_needed_for, is_on_podium, is_open, next_event
from latebrake.ui.career import drawing
from latebrake.ui.career.briefing import Briefing
from latebrake.ui.career.garage_menu import open_garage
from latebrake.ui.kit import theme, wording
from latebrake.ui.kit.box import Box
from latebrake.ui.kit.canvas import Align, Canvas
from latebrake.ui.kit.rows import Button, Choice, Row
from latebrake.ui.kit.theme import Colour
from latebrake.ui.menu import Menu


@dataclass
class EventRow(Button):
    finish: Finish | None = None

    def draw_value(self, canvas: Canvas, box: Box, colour: Colour) -> float:
        x = box.right - theme.M - 11
        if self.finish and (medal := medal_for(self.finish.place)):
            drawing.draw_medal(canvas, medal, x, box.y)
        elif self.finish:
            place = str(self.finish.place) if self.finish.order else wording.NO_TIME
            canvas.text(place, x, box.y, theme.TIME, colour, Align.CENTRE)
        canvas.disc(x, box.y, 12.5, theme.faded(colour, 0.35), outline=1.5)
        return canvas.text(self.value, x - theme.L, box.y, theme.CAPTION, colour, Align.RIGHT).left


class CareerMenu(Menu):
    """It opens on the next event to drive."""

    title = "Career"

    def open(self) -> None:
        super().open()
        profile = self.shell.profile.load()
        event = next_event(profile)
        self.cup = cup_of(event) if event else [cup for cup in cups() if not cup_needed_for(profile, cup)][-1]
        self.focus = 1 + self.cup.event.index(event) if event else 0
        medals = sum(bool(medal_for(finish.place)) for finish in profile.finishes.values())
        self.subtitle = f"{medals} of {sum(len(cup.event) for cup in cups())} medals"

    def rows(self) -> list[Row]:
        needed = cup_needed_for(self.shell.profile.value, self.cup)
        about = f"Reach the podium of the {needed.title} to enter." if needed else "Your best run of each event counts."
        return [
            Choice("Cup", {cup: cup.title for cup in cups()}, self.cup, self._turn_to, about=about),
            *(self._event_row(event, about if needed else "Finish the event above first.") for event in self.cup.event),
            Button("Garage", partial(open_garage, self.shell), drawing.car_name(self.shell.profile.value.car)),
        ]

    def _event_row(self, event: CareerEvent, why_locked: str) -> Row:
        profile = self.shell.profile.value
        enabled = is_open(profile, event)
        against = f"{event.difficulty} rivals" if event.kind.has_rivals else f"in a loaned {event.car.model.title()}"
        return EventRow(
            event.title,
            lambda: self.shell.push(Briefing(self.shell, event)),
            event.kind if enabled else "Locked",
            finish=profile.finishes.get(event.id),
            about=f"{event.circuit.title()}, {drawing.length_of(event)}, {against}." if enabled else why_locked,
            enabled=enabled,
        )

    def _turn_to(self, cup: Cup) -> None:
        self.cup = cup

    def draw_side(self, canvas: Canvas, room: Box) -> None:
        profile, cup = self.shell.profile.value, self.cup
        room = drawing.draw_wallet(canvas, profile.credits, drawing.card_column(room))
        room = drawing.room_below(drawing.draw_standings(canvas, profile, cup, room), room)
        trophy = profile.trophies.get(cup.id)
        facts = [("Your best", wording.ordinal(trophy)) if trophy else ("First prize", drawing.money(cup.prize))]
        following = cups()[cups().index(cup) + 1 :][:1]
        label = "Unlocked" if is_on_podium(profile, cup) else "A podium unlocks"
        facts += drawing.reward_facts(label, filter(None, (*following, *cup.unlocks_cars, cup.unlocks_paint)))
        drawing.draw_fact_card(canvas, facts, room)
