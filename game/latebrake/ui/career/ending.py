"""The end of the career: the champion's car in its new paint, and what it took."""

import math
import random
from collections.abc import Sequence
from functools import partial

from latebrake.career.cups import all_events, cups
from latebrake.career.garage import paint_car
from latebrake.career.medals import Medal
from latebrake.career.progress import medals_won
from latebrake.driving.catalogue import car_names
from latebrake.sound.music import Piece
from latebrake.ui.career import words
from latebrake.ui.career.emblems import MEDAL_COLOURS, draw_trophy
from latebrake.ui.career.showroom_menu import Look, ShowroomMenu
from latebrake.ui.kit import theme, widgets
from latebrake.ui.kit.box import Box
from latebrake.ui.kit.canvas import Canvas
from latebrake.ui.kit.rows import Button, Row
from latebrake.ui.page import PAGE_LAYER
from latebrake.ui.screen import Screen
from latebrake.ui.screens import tables
from latebrake.ui.shell import Shell

THANKS = "From two laps of the quay to the top step. Every event stays open, for the golds that are still to win."
THANKS_WITH_EVERY_GOLD = "From two laps of the quay to the top step, and gold all the way. Nobody brakes later."
CONFETTI = 110
CONFETTI_COLOURS = (theme.ACCENT, theme.ACCENT, theme.WHITE, MEDAL_COLOURS[Medal.BRONZE])


class Ending(ShowroomMenu):
    column_width = 350
    back_label = "Continue"

    def __init__(self, shell: Shell, way_back: Sequence[Screen]) -> None:
        super().__init__(shell, way_back)
        self._prize_paint = cups()[-1].unlocks_paint or shell.profile.value.car.paint
        self._seconds = 0.0

    def open(self) -> None:
        super().open()
        self._confetti = Canvas(self.shell.plane, PAGE_LAYER - 1)

    def close(self) -> None:
        self._confetti.destroy()
        super().close()

    def music(self) -> Piece:
        return Piece.PODIUM

    def look(self) -> Look:
        return self.shell.profile.value.car.design.body, self._prize_paint

    def frame(self, dt: float) -> None:
        self._seconds += dt
        with self._confetti.painting():
            _draw_confetti(self._confetti, self._seconds)
        super().frame(dt)

    def rows(self) -> list[Row]:
        car, paint = self.shell.profile.value.car, self._prize_paint
        repaint = partial(self.shell.profile.update, partial(paint_car, model=car.model, paint=paint))
        is_painted = car.paint is paint
        label = f"Your {car.design.title} is {paint}" if is_painted else f"Paint your {car.design.title} {paint}"
        return [Button("Continue", self.back), Button(label, repaint, enabled=not is_painted)]

    def draw_title(self, canvas: Canvas) -> float:
        profile, left, width = self.shell.profile.value, theme.XL + theme.M, self.column_width - 2 * theme.M
        medals, events = list(medals_won(profile).values()), len(all_events())
        golds = medals.count(Medal.GOLD)
        canvas.text(f"Winner of the {cups()[-1].title}", left, theme.XL - theme.XS, theme.CAPTION, theme.ACCENT)
        title = canvas.text("Champion", left, 2 * theme.XL - theme.XS, theme.FIGURE)
        draw_trophy(canvas, left + width - 34, title.y - theme.S, theme.ACCENT, height=60)
        room = Box(left, title.bottom + theme.L, width, 3 * theme.L)
        top = widgets.paragraph(canvas, THANKS if golds < events else THANKS_WITH_EVERY_GOLD, room, colour=theme.WHITE)
        facts = [
            ("Cups won", f"{sum(profile.trophies.get(cup.id) == 1 for cup in cups())} of {len(cups())}"),
            ("Medals", f"{len(medals)} of {events}"),
            ("Golds", f"{golds} of {events}"),
            ("Cars", f"{len(profile.cars)} of {len(car_names())}"),
            ("Champion's prize", words.money(cups()[-1].prize)),
            *words.reward_facts("Unlocked", [self._prize_paint]),
        ]
        return tables.draw_facts(canvas, facts, room._replace(top=top + theme.M)) + theme.L


def _draw_confetti(canvas: Canvas, seconds: float) -> None:
    area, dice = canvas.area, random.Random(0)
    for _ in range(CONFETTI):
        across, start, speed, turn = dice.random(), dice.random(), dice.uniform(0.09, 0.17), dice.uniform(2, 5)
        angle = turn * (seconds + 9)
        x, y = across * area.width + 12 * math.sin(angle / 2), ((start + speed * seconds) % 1.04 - 0.02) * area.height
        end = x + 7 * math.cos(angle), y + 7 * math.sin(angle)
        canvas.line((x, y), end, 1.5 + 2.5 * abs(math.sin(1.3 * angle)), dice.choice(CONFETTI_COLOURS))
