"""Every colour of the game, as it appears on screen under the sun on level ground."""

import math
from dataclasses import dataclass

from latebrake.driving.design import Paint
from latebrake.track.circuit import Theme

Colour = tuple[float, float, float]


def rgb(code: int) -> Colour:
    return (code >> 16) / 255, (code >> 8 & 255) / 255, (code & 255) / 255


def _several(*codes: int) -> tuple[Colour, ...]:
    return tuple(map(rgb, codes))


ACCENT = rgb(0xFFC61A)  # the interface, and whatever in the world says "drive here"
INK = rgb(0x161A26)
WHITE = rgb(0xF2EEE4)
RED = rgb(0xDC3A32)
BLUE = rgb(0x2563C4)
TEAL = rgb(0x16A8A0)
NAVY = rgb(0x232C4A)
ASPHALT = rgb(0x55545E)
CONCRETE = rgb(0xC4BDB2)
APRON = rgb(0x9A9698)
WINDOW = rgb(0x3C5C84)
GO = rgb(0x46E08C)
STEEL = rgb(0x8B93A1)
RUBBER = rgb(0x303036)
GLASS = rgb(0x1B2638)
TRIM = rgb(0x1C1D24)
CHROME = rgb(0xD2D6DC)
HEADLIGHT = rgb(0xFFF6D0)
TAILLIGHT = rgb(0xB8161E)
TURNTABLE = rgb(0x565E78)
LAMP = rgb(0xFFF2C4)
SUN = rgb(0xFFFDF4)
ISLAND = _several(0x1E9C8C, 0xE4E8DC)
BARK = rgb(0x6B4A36)
SHADOW, SHADOW_OPACITY = rgb(0x060C2C), 0.38
SMOKE = rgb(0xE4E0DE)
SPARK = rgb(0xFFD070)
BRAKE_LIGHT = rgb(0xFF5A3C)
FLAME = _several(0x3A8CFF, 0x8CD8FF, 0xF4FCFF)
GHOST = rgb(0x9FE8FF)
LINE_GO, LINE_BRAKE = rgb(0x6FDCFF), rgb(0xFF2A1E)
SKIN = _several(0xF0C8A0, 0xD09A6E, 0x8E5E40)
CLOTHES = _several(0xF2EEE4, 0xDC3A32, 0xFFC61A, 0x2563C4, 0xFF7A1A, 0x232C4A, 0x16A8A0, 0xF27CB0)

PAINTS = {
    Paint.ORANGE: rgb(0xF56A14),
    Paint.BLUE: rgb(0x1E6BE6),
    Paint.YELLOW: rgb(0xF5C518),
    Paint.GREEN: rgb(0x3DB83A),
    Paint.PINK: rgb(0xF25CA8),
    Paint.WHITE: rgb(0xE8E8E6),
    Paint.VIOLET: rgb(0x8448E0),
    Paint.TEAL: rgb(0x12BDB4),
    Paint.RED: rgb(0xD81E28),
    Paint.BLACK: rgb(0x2A2C34),
}
STRIPES = dict.fromkeys(Paint, WHITE) | {Paint.YELLOW: INK, Paint.WHITE: RED, Paint.BLACK: ACCENT}

# A late-afternoon sun in the south-west: behind the right shoulder on every built-in grid.
SUN_BEARING, SUN_HEIGHT = math.radians(-122), math.radians(29)
TO_SUN = (
    math.cos(SUN_BEARING) * math.cos(SUN_HEIGHT),
    math.sin(SUN_BEARING) * math.cos(SUN_HEIGHT),
    math.sin(SUN_HEIGHT),
)
SUNLIGHT = (0.58, 0.47, 0.22)  # added to the skylight, by the square root of how squarely a face meets the sun
SKYLIGHT = (0.63, 0.66, 0.79)


@dataclass(frozen=True, slots=True)
class Landscape:
    """The colours of a theme."""

    zenith: Colour
    midway: Colour
    horizon: Colour  # the haze too
    mountains: Colour
    summits: Colour
    ground: tuple[Colour, ...]  # from hollows to tops
    verge: Colour
    dirt: Colour
    rock: Colour
    foliage: tuple[Colour, ...]
    barrier: Colour


LANDSCAPES = {
    Theme.MEADOW: Landscape(
        zenith=rgb(0x3F86D6), midway=rgb(0xA2D0F0), horizon=rgb(0xF8E2C0),
        mountains=rgb(0x5078B4), summits=rgb(0x7C98CC),
        ground=_several(0x5C963C, 0x7FAC42, 0xB4BE50), verge=rgb(0x74A842), dirt=rgb(0xD2B078), rock=rgb(0x9A968C),
        foliage=_several(0x3F8A3C, 0x5FA23A, 0x8DB83E, 0x2F7448), barrier=RED,
    ),
    Theme.COAST: Landscape(
        zenith=rgb(0x2488DC), midway=rgb(0x78CCF6), horizon=rgb(0xDDF0EE),
        mountains=rgb(0x5C94B4), summits=rgb(0x8FB8C8),
        ground=_several(0x6FA850, 0x9CBA58, 0xCCC474), verge=rgb(0x86B454), dirt=rgb(0xEED9A4), rock=rgb(0xC8BCA4),
        foliage=_several(0x2F8F4C, 0x4FA848, 0x2A7A58), barrier=BLUE,
    ),
    Theme.DESERT: Landscape(
        zenith=rgb(0x3A86CC), midway=rgb(0xAAD4E0), horizon=rgb(0xFCD6A4),
        mountains=rgb(0xB8705C), summits=rgb(0xD8865A),
        ground=_several(0xD89858, 0xE6B26C, 0xF0C888), verge=rgb(0xE2B070), dirt=rgb(0xB8743F), rock=rgb(0xC0603A),
        foliage=_several(0x4F8A50, 0x6A9650, 0x8A9A56), barrier=TEAL,
    ),
    Theme.ALPINE: Landscape(
        zenith=rgb(0x2F66C4), midway=rgb(0x88B6F0), horizon=rgb(0xE6E6F0),
        mountains=rgb(0x5A6C9C), summits=rgb(0xFFF8F4),
        ground=_several(0x4A8450, 0x6E9C58, 0xA0AC78), verge=rgb(0x669A52), dirt=rgb(0xB4AA9C), rock=rgb(0x8C8E9A),
        foliage=_several(0x1F5E48, 0x2C7250, 0x3F8250), barrier=rgb(0xF56A14),
    ),
    Theme.AUTUMN: Landscape(
        zenith=rgb(0x6A7CD4), midway=rgb(0xE6BCCC), horizon=rgb(0xFCD8B0),
        mountains=rgb(0x94708C), summits=rgb(0xB88C94),
        ground=_several(0x8C9440, 0xB4A444, 0xD09C48), verge=rgb(0x9AA044), dirt=rgb(0xC49C6C), rock=rgb(0x94867C),
        foliage=_several(0xD8482A, 0xEE8226, 0xF2B630, 0xB03430, 0xE86A24), barrier=NAVY,
    ),
}  # fmt: skip
SEA = _several(0x58D0C8, 0x1C86B8)  # shallow, deep
HOUSES = _several(0xF4E6CC, 0xF2B85C, 0xE8846A, 0x8CC4D4, 0xF2EEE4)
ROOF = rgb(0xC4583A)
