"""The page over a frozen lesson: what to do before an attempt, and how it went after one."""

from collections.abc import Callable

from latebrake.career.instructors import Verdict
from latebrake.career.lessons import Lesson
from latebrake.input.bindings import Action
from latebrake.input.devices import Press
from latebrake.ui.career import drawing
from latebrake.ui.kit import theme, widgets
from latebrake.ui.kit.box import Box
from latebrake.ui.kit.canvas import Align, Canvas
from latebrake.ui.kit.rows import Button, Row
from latebrake.ui.menu import Menu
from latebrake.ui.screens.race_host import RaceHost


class LessonPage(Menu):
    column_width = 320
    back_label = "Leave"

    def __init__(
        self, host: RaceHost, lesson: Lesson, verdict: Verdict | None, go_on: Callable[[], object] | None
    ) -> None:
        super().__init__(host.shell)
        self._host, self._lesson, self._verdict, self._go_on = host, lesson, verdict, go_on
        self.title, self.subtitle = (verdict.words, lesson.title) if verdict else (lesson.title, "Lesson")

    def rows(self) -> list[Row]:
        leave = Button("All lessons", self.back)
        if not self._verdict:
            return [Button("Go", self._drive, leads=True), leave]
        again = Button("Try again", self._drive, keys=self.shell.keys_for(Action.RESTART))
        if not self._verdict.is_pass:
            return [again, leave]
        return [Button("Next lesson", self._go_on, leads=True), again, leave] if self._go_on else [leave, again]

    def draw_title(self, canvas: Canvas) -> float:
        words = self._verdict.advice if self._verdict else self._lesson.task
        room = Box(theme.XL + theme.M, super().draw_title(canvas) - theme.S, self.column_width - theme.M, 120)
        return widgets.paragraph(canvas, words, room, theme.VALUE, theme.WHITE) + theme.L

    def draw_side(self, canvas: Canvas, room: Box) -> None:
        if not (self._verdict and self._verdict.is_pass):
            draw_steps(canvas, self._lesson, room)

    def press(self, press: Press) -> None:
        if not press.nav and self.shell.is_bound(press, Action.RESTART):
            self._drive()
        else:
            super().press(press)

    def back(self) -> None:
        self._host.leave()

    def _drive(self) -> None:
        self.shell.pop()
        self._host.restart()


def draw_steps(canvas: Canvas, lesson: Lesson, room: Box) -> None:
    """On a card at the top right of the room."""
    room, pitch = drawing.card_column(room), theme.BODY.size * widgets.LINE_SPACING
    width = room.width - 2 * theme.L - theme.XL
    heights = [len(widgets.wrap(canvas, step, width)) * pitch + theme.M for step in lesson.steps]
    inside = widgets.card(canvas, room._replace(height=sum(heights) + theme.L + theme.S))
    top = inside.top + theme.S
    for number, (step, height) in enumerate(zip(lesson.steps, heights, strict=True), 1):
        canvas.disc(inside.left + 11, top + pitch / 2, 11, theme.ACCENT)
        canvas.text(str(number), inside.left + 11, top + pitch / 2, theme.TIME, theme.INK, Align.CENTRE)
        widgets.paragraph(canvas, step, Box(inside.left + theme.XL, top, width, height), colour=theme.WHITE)
        top += height
