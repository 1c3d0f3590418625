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
FLOODLAMP = rgb(0xFFFDF5)
PANE = rgb(0x232C4B)
CHEVRON, BRAKING_BOARD = rgb(0xFFC61B), rgb(0xF2EEE5)
HALO = rgb(0xF0E0C4)
TAIL_GLOW = rgb(0xFF2418)
ISLAND = _several(0x1E9C8C, 0xE4E8DC)
BARK = rgb(0x6B4A36)
SHADOW, SHADOW_OPACITY = rgb(0x060C2C), 0.38
CONTACT = rgb(0x050716)  # where no sky gets in
SMOKE = rgb(0xE4E0DE)
FUMES = rgb(0xB8B6B6)
SOOT = rgb(0x2C2A2C)
BARE_METAL = rgb(0x9A9CA2)
CRACKED_GLASS = rgb(0x9DB4C4)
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
    Paint.GOLD: rgb(0xC99A2E),
}
STRIPES = dict.fromkeys(Paint, WHITE) | {Paint.YELLOW: INK, Paint.WHITE: RED, Paint.BLACK: ACCENT, Paint.GOLD: INK}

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
    Theme.PRAIRIE: Landscape(
        zenith=rgb(0x1F6FD8), midway=rgb(0x7EC0F4), horizon=rgb(0xF4F0DC),
        mountains=rgb(0xA8B0B8), summits=rgb(0xB8BCC0),
        ground=_several(0xD8AE34, 0xF0CC4C, 0xF6E078), verge=rgb(0x4FA83C), dirt=rgb(0xC8A070), rock=rgb(0xE0B448),
        foliage=_several(0x3F8A3C, 0x5FA23A), barrier=BLUE,
    ),
    Theme.CITY: Landscape(
        zenith=rgb(0x4A5CB0), midway=rgb(0xC0B0DC), horizon=rgb(0xF8C8B0),
        mountains=rgb(0x8C84AC), summits=rgb(0x9C94B8),
        ground=_several(0x94929C, 0xA29FA6, 0xAEAAAC), verge=rgb(0xA8A4A8), dirt=rgb(0xC4B8A8), rock=rgb(0x8C8890),
        foliage=_several(0x3F8A4C, 0x5FA24A), barrier=ACCENT,
    ),
    Theme.LAVENDER: Landscape(
        zenith=rgb(0x3C7CDC), midway=rgb(0xB0CCF8), horizon=rgb(0xFCECD4),
        mountains=rgb(0x7C78BC), summits=rgb(0xA098D4),
        ground=_several(0x6C4CB8, 0x9470D4, 0x8460C8, 0xC8BC68), verge=rgb(0x8CB450), dirt=rgb(0xEAD8B0),
        rock=rgb(0xC8B898), foliage=_several(0x24583C, 0x306844, 0x487848), barrier=rgb(0x8448E0),
    ),
    Theme.JUNGLE: Landscape(
        zenith=rgb(0x4C8C9C), midway=rgb(0xA4CCC0), horizon=rgb(0xD8E8C4),
        mountains=rgb(0x2C6858), summits=rgb(0x4C5C58),
        ground=_several(0x1C6434, 0x2C7C34, 0x4C9434), verge=rgb(0x3C8C38), dirt=rgb(0xB85830), rock=rgb(0x6C7C64),
        foliage=_several(0x14683C, 0x28903C, 0x58B030, 0x0F5840), barrier=BARK,
    ),
    Theme.SNOW: Landscape(
        zenith=rgb(0x1C48A8), midway=rgb(0x6CA0E8), horizon=rgb(0xD4E4F8),
        mountains=rgb(0xA4B8E0), summits=rgb(0xFFFFFE),
        ground=_several(0xCCDCF8, 0xE4ECFC, 0xF4F6FE), verge=rgb(0xE6EEFC), dirt=rgb(0xA8ACBC), rock=rgb(0x747C98),
        foliage=_several(0x1C4C48, 0x285C54), barrier=RED,
    ),
    Theme.BLOSSOM: Landscape(
        zenith=rgb(0x48A0E0), midway=rgb(0xA8DCF0), horizon=rgb(0xFCE4E8),
        mountains=rgb(0x6880C0), summits=rgb(0xFFF8FC),
        ground=_several(0x58AC64, 0x80C46C, 0xB0D480), verge=rgb(0x70BC64), dirt=rgb(0xDCD4CC), rock=rgb(0x9098A0),
        foliage=_several(0xF8A8C8, 0xFCC8DC, 0xF080B0, 0xFCE0EC), barrier=rgb(0xE8508C),
    ),
}  # fmt: skip
SEA = _several(0x58D0C8, 0x1C86B8)  # shallow, deep
HOUSES = _several(0xF4E6CC, 0xF2B85C, 0xE8846A, 0x8CC4D4, 0xF2EEE4)
ROOF = rgb(0xC4583A)
FACADES = _several(0xC4644C, 0xE8D4B0, 0x8CA0BC, 0xDC9C5C, 0xF2EEE4, 0x9C6C6C, 0x6CA8A4)
WINDOWS = rgb(0x34507C)
LAVENDER = rgb(0x8858DC)
STRAW = rgb(0xE8C050)
TIMBER = rgb(0x9C5C34)
MOSSY_STONE = rgb(0xA8A880)
VERMILION = rgb(0xE83C20)
SLATE = rgb(0x3C4860)
# What shines after sunset, and how. Each has a colour that nothing else has, by which it is found.
SWITCHED_ON = {
    CHEVRON: ACCENT,
    BRAKING_BOARD: WHITE,
    LAMP: LAMP,
    FLOODLAMP: FLOODLAMP,
    PANE: rgb(0xFFC870),
    WINDOW: rgb(0xD8BC84),
    WINDOWS: rgb(0xD8B474),
    GLASS: rgb(0xE8C888),
}
