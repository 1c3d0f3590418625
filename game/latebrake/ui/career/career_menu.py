"""The cups: their events, standings and rewards."""

from dataclasses import dataclass
from functools import partial

from latebrake.career.cups import CareerEvent, Cup, all_events, cup_of, cups, rewards_of
from latebrake.career.medals import medal_for
from latebrake.career.profile import Finish
from latebrake.career.progress import has_rewards, is_champion, is_unlocked, medals_won, next_event
from latebrake.input.bindings import Nav
from latebrake.sound.mixer import Cue
from latebrake.ui.career import cup_strip, drawing, words
from latebrake.ui.career.briefing import Briefing
from latebrake.ui.career.emblems import draw_medal, draw_padlock
from latebrake.ui.career.ending import Ending
from latebrake.ui.career.garage_menu import open_garage
from latebrake.ui.career.standings_card import draw_standings
from latebrake.ui.kit import theme, wording
from latebrake.ui.kit.box import Box
from latebrake.ui.kit.canvas import Align, Canvas
from latebrake.ui.kit.rows import Button, Choice, Row
from latebrake.ui.kit.theme import Colour
from latebrake.ui.menu import Menu
from latebrake.ui.page import Hint


@dataclass
class EventRow(Button):
    finish: Finish | None = None

    def draw_value(self, canvas: Canvas, box: Box, colour: Colour) -> float:
        x = box.right - theme.M - 11
        if not self.enabled:
            draw_padlock(canvas, x, box.y, theme.MUTED)
        elif self.finish and (medal := medal_for(self.finish.place)):
            draw_medal(canvas, medal, x, box.y)
        elif self.finish:
            place = str(self.finish.place) if self.finish.order else wording.NO_TIME
            canvas.text(place, x, box.y, theme.TIME, colour, Align.CENTRE)
        canvas.disc(x, box.y, 12.5, theme.faded(colour, 0.35), outline=1.5)
        return canvas.text(self.value, x - theme.L, box.y, theme.CAPTION, colour, Align.RIGHT).left


class CareerMenu(Menu):
    """It opens on the next event to drive. Left and right turn to another cup from any row."""

    title = "Career"
    _last_cup: Cup | None = None

    def open(self) -> None:
        """After a race, it stays with the same cup while that has an event to try."""
        super().open()
        profile = self.shell.profile.load()
        untried = [each for each in self._last_cup.event if each.id not in profile.finishes] if self._last_cup else []
        event = untried[0] if untried else next_event(profile)
        self.cup = cup_of(event) if event else cups()[-1]
        self.focus = 1 + self.cup.event.index(event) if event else 0
        self.subtitle = "Champion  ·  " * is_champion(profile)
        self.subtitle += f"{len(medals_won(profile))} of {len(all_events())} medals"

    def rows(self) -> list[Row]:
        shell, profile = self.shell, self.shell.profile.value
        why_locked = "" if is_unlocked(profile, self.cup) else words.how_to_open(profile, self.cup)
        about = why_locked or self.cup.about
        rows: list[Row] = [Choice("Cup", {cup: cup.title for cup in cups()}, self.cup, self._turn_to, about=about)]
        rows += [self._event_row(event, why_locked) for event in self.cup.event]
        if self.cup is cups()[-1] and is_champion(profile):
            rows.append(Button("See the ending", lambda: shell.show(Ending(shell, shell.screens[1:]))))
        return [*rows, Button("Garage", partial(open_garage, shell), words.car_name(profile.car))]

    def _event_row(self, event: CareerEvent, why_locked: str) -> Row:
        outline = f"{event.circuit.title()} in {event.mode.title()}, {words.length_of(event)}."
        if specials := words.specials_of(event):
            outline += f" {', '.join(specials).capitalize()}."
        return EventRow(
            event.title,
            partial(self._brief, event),
            event.kind,
            finish=self.shell.profile.value.finishes.get(event.id),
            about=why_locked or outline,
            enabled=not why_locked,
        )

    def _brief(self, event: CareerEvent) -> None:
        self._last_cup = self.cup
        self.shell.push(Briefing(self.shell, event))

    def _turn_to(self, cup: Cup) -> None:
        self.cup, self.focus = cup, min(self.focus, len(cup.event))

    def navigate(self, step: Nav) -> None:
        if step in (Nav.LEFT, Nav.RIGHT):
            self.rows()[0].adjust(1 if step is Nav.RIGHT else -1)
            self.shell.mixer.play(Cue.MOVE)
            self.refresh()
        else:
            super().navigate(step)

    def hints(self, focused: Row) -> list[Hint]:
        hints = super().hints(focused)
        return hints if isinstance(focused, Choice) else [Hint(self.keys_for(Nav.LEFT, Nav.RIGHT), "Cup"), *hints]

    def draw_title(self, canvas: Canvas) -> float:
        room = Box(theme.XL + theme.S, super().draw_title(canvas) - theme.XS, self.column_width - theme.M, 0)
        tiles = cup_strip.draw_cup_strip(canvas, self.shell.profile.value, self.cup, room)
        self.hotspots += [(tile, partial(self._turn_to, cup)) for tile, cup in tiles]
        return room.top + cup_strip.HEIGHT + theme.S

    def draw_side(self, canvas: Canvas, room: Box) -> None:
        profile, cup = self.shell.profile.value, self.cup
        room = drawing.draw_wallet(canvas, profile.credits, drawing.card_column(room))
        room = drawing.room_below(draw_standings(canvas, profile, cup, room), room)
        trophy = profile.trophies.get(cup.id)
        facts = [("Your best", wording.ordinal(trophy)) if trophy else ("First prize", words.money(cup.prize))]
        label = "Unlocked" if has_rewards(profile, cup) else f"{words.place_to_unlock(cup)} unlocks"
        facts += words.reward_facts(label, rewards_of(cup))
        if not rewards_of(cup) and (locked := next((each for each in cups() if not is_unlocked(profile, each)), None)):
            facts.append((locked.title, f"opens at {locked.medals} medals"))
        drawing.draw_fact_card(canvas, facts, room)
