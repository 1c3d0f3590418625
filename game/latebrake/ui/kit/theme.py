"""The interface's colours, type and spacing. Sizes are in units, of which a window holds at least 960 × 540."""

from typing import NamedTuple

from latebrake.scene import palette

Colour = tuple[float, float, float, float]

LEAST_WIDTH, LEAST_HEIGHT = 960, 540

# The spacing scale.
XS, S, M, L, XL = 4, 8, 16, 24, 40
SLANT = 0.125  # of panels and bars: the lean of the italic type


def faded(colour: Colour, alpha: float) -> Colour:
    return (*colour[:3], alpha)


ACCENT: Colour = (*palette.ACCENT, 1.0)
INK: Colour = (0.045, 0.055, 0.1, 1.0)
WHITE: Colour = (0.98, 0.97, 0.94, 1.0)
MUTED: Colour = (0.68, 0.71, 0.78, 1.0)
DISABLED = faded(MUTED, 0.45)
PANEL = faded(INK, 0.9)
SCRIM = faded(INK, 0.965)  # behind a menu or a table
FAINT = faded(WHITE, 0.14)  # rules, and the empty part of a bar
# These two never carry a meaning alone: a sign or a word always goes with them.
GAIN: Colour = (0.3, 0.88, 0.8, 1.0)
LOSS: Colour = (1.0, 0.36, 0.3, 1.0)


class Style(NamedTuple):
    face: str
    size: float
    tracking: float = 0.0  # of the size, between letters
    capitals: bool = False
    tabular: bool = False  # figures of one width


HERO = Style("BlackItalic", 96, capitals=True)
FIGURE = Style("ExtraBoldItalic", 56, capitals=True, tabular=True)
TITLE = Style("ExtraBoldItalic", 40, 0.01, capitals=True)
HEADING = Style("BoldItalic", 26, 0.02, capitals=True, tabular=True)
LABEL = Style("SemiBold", 19, 0.04, capitals=True)
VALUE = Style("Medium", 19, 0.01)
BODY = Style("Medium", 17, 0.01)
TIME = Style("SemiBold", 17, 0.01, tabular=True)
NUMBER = Style("BoldItalic", 14)
CAPTION = Style("SemiBold", 14, 0.07, capitals=True)
