"""Medals, trophies and the padlock."""

from latebrake.career.medals import Medal
from latebrake.ui.kit import theme
from latebrake.ui.kit.box import Box
from latebrake.ui.kit.canvas import Align, Canvas
from latebrake.ui.kit.theme import Colour

MEDAL_COLOURS: dict[Medal, Colour] = {
    Medal.GOLD: theme.ACCENT,
    Medal.SILVER: (0.8, 0.84, 0.9, 1.0),
    Medal.BRONZE: (0.82, 0.5, 0.28, 1.0),
}


def draw_medal(canvas: Canvas, medal: Medal, x: float, y: float, radius: float = 11) -> None:
    """It bears its place, so that the colour is not the only sign."""
    canvas.disc(x, y, radius + 1.5, theme.INK)
    canvas.disc(x, y, radius, MEDAL_COLOURS[medal])
    canvas.text(str(list(Medal).index(medal) + 1), x, y, theme.TIME, theme.INK, Align.CENTRE)


def draw_trophy(canvas: Canvas, x: float, y: float, colour: Colour, height: float = 70) -> None:
    unit = height / 70
    for side in (-1, 1):
        canvas.disc(x + side * 26 * unit, y - 16 * unit, 13 * unit, colour, outline=4 * unit)
    canvas.disc(x, y - 12 * unit, 24 * unit, colour)
    for down, width, depth in ((-24, 48, 24), (18, 8, 20), (30, 36, 8)):  # the bowl's rim, the stem and the foot
        canvas.box(Box.around(x, y + down * unit, width * unit, depth * unit), colour)


def draw_padlock(canvas: Canvas, x: float, y: float, colour: Colour) -> None:
    canvas.disc(x, y - 3, 4.5, colour, outline=1.6)
    canvas.box(Box.around(x, y + 2.5, 12, 9), colour, radius=1.5)
