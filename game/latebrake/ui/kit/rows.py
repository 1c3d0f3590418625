"""The rows of a menu."""

from collections.abc import Callable, Mapping
from dataclasses import KW_ONLY, dataclass
from typing import Generic, TypeVar

from latebrake.arithmetic import clamp
from latebrake.ui.kit import theme, widgets
from latebrake.ui.kit.box import Box
from latebrake.ui.kit.canvas import Align, Canvas
from latebrake.ui.kit.theme import Colour

T = TypeVar("T")

VALUE_WIDTH = 212
SLIDER_STEPS = 10
READING_WIDTH = 104  # for a slider's words


def value_box(row: Box) -> Box:
    """The right-hand part of a row."""
    return Box(row.right - VALUE_WIDTH, row.top, VALUE_WIDTH, row.height)


@dataclass
class Row:
    label: str
    _: KW_ONLY
    about: str = ""  # a sentence, shown while the row has the focus
    enabled: bool = True
    leads: bool = False  # the way on from a page of choices: it stands out with or without the focus
    is_minor: bool = False  # quieter than the others

    def select(self) -> None:
        """Enter, or the pad's A."""

    def adjust(self, step: int) -> bool:
        """Left is −1 and right +1. Returns whether that means anything here."""
        return False

    def click(self, box: Box, x: float) -> None:
        self.select()

    def draw_value(self, canvas: Canvas, box: Box, colour: Colour) -> float:
        """Draw what stands to the right of the label, and return where that begins."""
        return box.right - theme.S


@dataclass
class Button(Row):
    action: Callable[[], object]
    value: str = ""  # a price, a medal, a count
    keys: tuple[str, ...] = ()

    def select(self) -> None:
        self.action()

    def draw_value(self, canvas: Canvas, box: Box, colour: Colour) -> float:
        left = box.right - theme.M
        if self.value:
            left = canvas.text(self.value, left, box.y, theme.TIME, colour, Align.RIGHT, box.width / 2).left
        return widgets.keycaps_from_right(canvas, self.keys, left, box.y, colour)


class Link(Button):
    """Opens another page, and looks like it."""

    def draw_value(self, canvas: Canvas, box: Box, colour: Colour) -> float:
        x = box.right - theme.M - theme.XS
        widgets.chevron(canvas, x, box.y, widgets.RIGHT, colour)
        return x - theme.S


@dataclass
class Choice(Row, Generic[T]):
    options: Mapping[T, str]  # each value, and its name
    chosen: T
    on_change: Callable[[T], object]

    def select(self) -> None:
        self.adjust(1)

    def adjust(self, step: int) -> bool:
        values = list(self.options)
        self.on_change(values[(values.index(self.chosen) + step) % len(values)])
        return True

    def click(self, box: Box, x: float) -> None:
        field = value_box(box)
        self.adjust(-1 if field.left <= x < field.x else 1)

    def draw_value(self, canvas: Canvas, box: Box, colour: Colour) -> float:
        field = value_box(box).inset(theme.M + theme.XS, 0)
        quiet = theme.faded(colour, colour[3] * 0.6)
        widgets.chevron(canvas, field.left, box.y, widgets.LEFT, quiet)
        widgets.chevron(canvas, field.right, box.y, widgets.RIGHT, quiet)
        canvas.text(self.options[self.chosen], field.x, box.y, theme.VALUE, colour, Align.CENTRE, field.width - theme.L)
        return field.left


@dataclass
class Slider(Row):
    share: float  # 0 to 1
    on_change: Callable[[float], object]
    steps: int = SLIDER_STEPS
    reading: str = ""  # by default, the share in hundredths

    def adjust(self, step: int) -> bool:
        self._set(self.share + step / self.steps)
        return True

    def click(self, box: Box, x: float) -> None:
        track = self._track(box)
        if x >= value_box(box).left:
            self._set((x - track.left) / track.width)

    def draw_value(self, canvas: Canvas, box: Box, colour: Colour) -> float:
        track = self._track(box)
        widgets.bar(canvas, track, self.share, colour, theme.faded(colour, 0.2))
        canvas.box(Box.around(track.left + self.share * track.width, box.y, 5, 16), colour, theme.SLANT)
        reading = self.reading or f"{100 * self.share:.0f}"
        canvas.text(reading, box.right - theme.M, box.y, theme.TIME, colour, Align.RIGHT)
        return track.left

    def _set(self, share: float) -> None:
        self.on_change(clamp(round(share * self.steps) / self.steps, 0.0, 1.0))

    def _track(self, box: Box) -> Box:
        beside = READING_WIDTH if self.reading else theme.XL
        return Box(value_box(box).left + theme.M, box.y - 3, VALUE_WIDTH - 2 * theme.M - beside, 6)
