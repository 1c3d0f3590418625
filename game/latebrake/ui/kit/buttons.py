"""Buttons outside a menu's rows: drawn at once, and remembered for the pointer."""

from collections.abc import Callable
from typing import NamedTuple

from latebrake.ui.kit import theme, widgets
from latebrake.ui.kit.box import Box
from latebrake.ui.kit.canvas import Align, Canvas
from latebrake.ui.kit.theme import Colour

BUTTON_HEIGHT = 38
PLATE = (0.16, 0.17, 0.22, 1.0)
HOVERED = (0.26, 0.27, 0.33, 1.0)

Action = Callable[[], object]


class Control(NamedTuple):
    box: Box
    action: Action | None  # None while it cannot be used
    repeats: bool = False  # while it is held


class Controls:
    """`covered` is all that hides what is behind, so that a press there never reaches it."""

    def __init__(self, canvas: Canvas, pointer: tuple[float, float] | None) -> None:
        self.canvas, self.pointer = canvas, pointer
        self.covered: list[Box] = []
        self._all: list[Control] = []

    def under(self, x: float, y: float) -> Control | None:
        return next((control for control in self._all if control.box.inset(-2).contains(x, y)), None)

    def covers(self, x: float, y: float) -> bool:
        return any(box.contains(x, y) for box in self.covered)

    def is_hovered(self, box: Box) -> bool:
        return bool(self.pointer and box.inset(-2).contains(*self.pointer))

    def add(self, box: Box, action: Action | None, repeats: bool = False) -> None:
        self._all.append(Control(box, action, repeats))
        self.covered.append(box)

    def plate(self, box: Box, action: Action | None, is_lit: bool = False, repeats: bool = False) -> Colour:
        """A button with nothing on it yet. Returns the colour for that."""
        self.add(box, action, repeats)
        if action is None:
            widgets.panel(self.canvas, box, theme.faded(PLATE, 0.5))
            return theme.DISABLED
        at_rest, hovered = (theme.ACCENT, theme.WHITE) if is_lit else (PLATE, HOVERED)
        widgets.panel(self.canvas, box, hovered if self.is_hovered(box) else at_rest)
        return theme.INK if is_lit else theme.WHITE

    def width_of(self, label: str, keys: tuple[str, ...] = ()) -> float:
        caps = sum(widgets.keycap_width(self.canvas, key) + theme.S for key in keys)
        return self.canvas.width_of(label, theme.LABEL) + caps + 2 * theme.M - theme.XS

    def button(
        self, label: str, box: Box, action: Action | None, keys: tuple[str, ...] = (), is_lit: bool = False
    ) -> Box:
        colour = self.plate(box, action, is_lit)
        if keys:
            self.canvas.text(label, box.left + theme.M - 2, box.y, theme.LABEL, colour)
            widgets.keycaps_from_right(self.canvas, keys, box.right - 12, box.y, colour)
        else:
            self.canvas.text(label, box.x, box.y, theme.LABEL, colour, Align.CENTRE, box.width - theme.S)
        return box

    def button_at(
        self,
        label: str,
        x: float,
        y: float,
        action: Action | None,
        keys: tuple[str, ...] = (),
        is_lit: bool = False,
        align: Align = Align.LEFT,
    ) -> Box:
        """As wide as its label."""
        width = self.width_of(label, keys)
        box = Box(x - width * align, y - BUTTON_HEIGHT / 2, width, BUTTON_HEIGHT)
        return self.button(label, box, action, keys, is_lit)
