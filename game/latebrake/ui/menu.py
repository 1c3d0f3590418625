"""A page with a title, a column of rows and room for something beside them."""

from collections.abc import Sequence
from functools import partial

from latebrake.input.bindings import Nav
from latebrake.sound.mixer import Cue
from latebrake.ui.kit import theme, widgets
from latebrake.ui.kit.box import Box
from latebrake.ui.kit.canvas import Canvas
from latebrake.ui.kit.rows import Choice, Row, Slider
from latebrake.ui.page import FOOTER_HEIGHT, Hint, Page

ROW_HEIGHT = 44
ABOUT_HEIGHT = 54
MOST_SIDE_WIDTH = 600
MOST_LEAN = 45  # of the panel's edge, so that a tall window keeps room beside it


class Menu(Page):
    """Write `rows`, which is asked again after every action, and `draw_side` if there is more to show."""

    title = ""
    subtitle = ""  # a small line above the title
    column_width = 380
    back_label = "Back"  # empty if there is no way back
    focus = 0  # the row

    _row_boxes: Sequence[Box] = ()
    _dragged: tuple[Slider, Box] | None = None

    def rows(self) -> list[Row]:
        raise NotImplementedError

    def draw_side(self, canvas: Canvas, room: Box) -> None:
        """`room` is at least 380 × 460 with the usual column."""

    def is_idle(self) -> bool:
        return True

    def back(self) -> None:
        self.shell.pop()

    def draw(self, canvas: Canvas) -> None:
        area, rows = canvas.area, self.rows()
        self.focus = min(self.focus, len(rows) - 1)
        lean = min(theme.SLANT * area.height / 2, MOST_LEAN)
        edge = theme.XL + self.column_width + theme.M + lean
        canvas.box(Box(-2 * lean, -2, edge + 2 * lean, area.height + 4), theme.SCRIM, 2 * lean / area.height)
        top = self.draw_title(canvas)
        bottom = area.bottom - FOOTER_HEIGHT - ABOUT_HEIGHT * any(row.about for row in rows)
        self._row_boxes = boxes = self.lay_out(rows, Box(theme.XL, top, self.column_width, bottom - top))
        for index, (row, box) in enumerate(zip(rows, boxes, strict=True)):
            draw_row(canvas, row, box, index == self.focus)
        about = Box(theme.XL + theme.M, boxes[-1].bottom + theme.S, self.column_width - theme.M, ABOUT_HEIGHT)
        widgets.paragraph(canvas, rows[self.focus].about, about)
        self.draw_hints(canvas, self.hints(rows[self.focus]))
        width = min(area.right - theme.L - (edge + lean + theme.S), MOST_SIDE_WIDTH)
        self.draw_side(canvas, Box(area.right - theme.L - width, theme.L, width, area.height - 2 * theme.L))

    def draw_title(self, canvas: Canvas) -> float:
        """Returns where the rows may begin."""
        left, fit = theme.XL + theme.M, self.column_width
        canvas.text(self.subtitle, left, theme.XL - theme.XS, theme.CAPTION, theme.ACCENT, fit=fit)
        return canvas.text(self.title, left, theme.XL + theme.L, theme.TITLE, fit=fit).bottom + theme.L

    def hints(self, focused: Row) -> list[Hint]:
        if not focused.enabled:
            hints = []
        elif isinstance(focused, Choice | Slider):
            hints = [Hint(self.keys_for(Nav.LEFT, Nav.RIGHT), "Change")]
        else:
            hints = [Hint(self.keys_for(Nav.SELECT), "Select")]
        # Any other way back has a row of its own, so a finger needs no second button.
        if self.back_label == Menu.back_label or (self.back_label and self.keys_for(Nav.BACK)):
            hints.append(Hint(self.keys_for(Nav.BACK), self.back_label, partial(self.navigate, Nav.BACK)))
        return hints

    def lay_out(self, rows: list[Row], room: Box) -> list[Box]:
        """A box for each row. They shrink to fit, up to about thirteen."""
        height = min(room.height / len(rows), ROW_HEIGHT)
        return [room._replace(top=room.top + number * height, height=height) for number in range(len(rows))]

    def navigate(self, step: Nav) -> None:
        rows = self.rows()
        self.focus = min(self.focus, len(rows) - 1)
        row = rows[self.focus]
        self.refresh()
        if step in (Nav.UP, Nav.DOWN):
            self.focus_on((self.focus + (1 if step is Nav.DOWN else -1)) % len(rows))
        elif step is Nav.BACK and self.back_label:
            self.shell.mixer.play(Cue.BACK)
            self.back()
        elif step is Nav.SELECT and row.enabled:
            self.shell.mixer.play(Cue.CONFIRM)
            row.select()
        elif step in (Nav.LEFT, Nav.RIGHT) and row.enabled and row.adjust(1 if step is Nav.RIGHT else -1):
            self.shell.mixer.play(Cue.MOVE)

    def hover(self, x: float, y: float) -> None:
        for index, box in enumerate(self._row_boxes):
            if box.contains(x, y) and index != self.focus:
                self.focus_on(index)
        if self._dragged and self.shell.devices.pointer_down:
            slider, box = self._dragged
            slider.click(box, x)
            self.refresh()

    def click(self, x: float, y: float) -> None:
        self._dragged = None
        for index, (box, row) in enumerate(zip(self._row_boxes, self.rows(), strict=False)):
            if box.contains(x, y):
                self.focus = index
                self.refresh()
                if row.enabled:
                    self._dragged = (row, box) if isinstance(row, Slider) else None
                    self.shell.mixer.play(Cue.CONFIRM)
                    row.click(box, x)
                return
        super().click(x, y)

    def focus_on(self, index: int) -> None:
        self.focus = index
        self.shell.mixer.play(Cue.MOVE)
        self.refresh()


def draw_row(canvas: Canvas, row: Row, box: Box, focused: bool) -> None:
    if focused:
        widgets.panel(canvas, box.inset(0, 2), theme.ACCENT if row.enabled else theme.FAINT)
    elif row.leads and row.enabled:
        canvas.box(box.inset(0, 2), theme.ACCENT, theme.SLANT, radius=2, outline=1.5)
    at_rest = theme.ACCENT if row.leads else theme.MUTED if row.is_minor else theme.WHITE
    colour = theme.DISABLED if not row.enabled else theme.INK if focused else at_rest
    left = box.left + theme.M
    canvas.text(row.label, left, box.y, theme.LABEL, colour, fit=row.draw_value(canvas, box, colour) - left - theme.S)
