"""Shown when a cup is first completed, and when the place in it gets better."""

from latebrake.career.awards import Award
from latebrake.career.cups import CareerEvent, cup_of
from latebrake.career.medals import medal_for
from latebrake.sound.music import Piece
from latebrake.ui.career import drawing, words
from latebrake.ui.career.emblems import MEDAL_COLOURS, draw_trophy
from latebrake.ui.career.standings_card import draw_standings
from latebrake.ui.kit import theme, widgets, wording
from latebrake.ui.kit.box import Box
from latebrake.ui.kit.canvas import Canvas
from latebrake.ui.kit.rows import Button, Row
from latebrake.ui.menu import Menu
from latebrake.ui.screens import tables
from latebrake.ui.shell import Shell

RETRY = "The podium takes a top-three place. Race any event again: only your best run counts."


class CupResult(Menu):
    column_width = 340
    back_label = "Continue"

    def __init__(self, shell: Shell, event: CareerEvent, awards: list[Award]) -> None:
        super().__init__(shell)
        self._cup = cup_of(event)
        self._place = shell.profile.value.trophies[self._cup.id]
        self._unlocked = [reward for award in awards for reward in award.unlocked]

    def rows(self) -> list[Row]:
        return [Button("Continue", self.back)]

    def music(self) -> Piece:
        return Piece.PODIUM if medal_for(self._place) else Piece.MENU

    def draw_title(self, canvas: Canvas) -> float:
        left, medal = theme.XL + theme.M, medal_for(self._place)
        canvas.text(self._cup.title, left, theme.XL - theme.XS, theme.CAPTION, theme.ACCENT)
        place = canvas.text(wording.ordinal(self._place), left - theme.XS, 2 * theme.XL + theme.S, theme.HERO)
        room = Box(left, place.bottom + theme.L, self.column_width - 2 * theme.M, 4 * theme.L)
        if not medal:
            return widgets.paragraph(canvas, RETRY, room) + theme.L
        draw_trophy(canvas, room.right - 44, place.y, MEDAL_COLOURS[medal])
        facts = [("Trophy", medal.title()), *words.reward_facts("Unlocked", self._unlocked)]
        return tables.draw_facts(canvas, facts, room) + theme.L

    def draw_side(self, canvas: Canvas, room: Box) -> None:
        profile = self.shell.profile.value
        room = drawing.draw_wallet(canvas, profile.credits, drawing.card_column(room))
        draw_standings(canvas, profile, self._cup, room)
