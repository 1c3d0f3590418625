"""Things that people put beside a circuit. Each faces +Y, where the road is; pure grey takes a tint."""

from functools import lru_cache

import numpy as np

from latebrake.scene import palette
from latebrake.scene.palette import Colour
from latebrake.scene.render.mesh import Mesh, beam, box, cells, join, lathe, panel, quads, triangles
from latebrake.scene.scenery.lettering import standing_text

TINTED = (1.0, 1.0, 1.0)
BRANDS = (  # words, board, ink
    ("LATEBRAKE", palette.NAVY, palette.ACCENT),
    ("NITRO", palette.BLUE, palette.WHITE),
    ("FLAT OUT", palette.ACCENT, palette.INK),
    ("GRIP", palette.TEAL, palette.WHITE),
)


def pole(height: float, radius: float = 0.07) -> Mesh:
    """It goes on into the ground, for where that falls away."""
    return lathe([(radius, -1.5), (radius * 0.7, height)], 3, palette.STEEL)


@lru_cache(maxsize=32)
def sign(text: str, width: float, height: float, board: Colour, ink: Colour) -> Mesh:
    """A board that stands on the origin."""
    words = standing_text(text, 1.0, ink)
    size = min(0.62 * height, 0.84 * width / float(np.ptp(words.corners[..., 0])))
    return box(width, 0.12, height, board) + words.scaled(size, 1, size).moved(0, 0.1, height / 2)


def hoarding(text: str, board: Colour, ink: Colour) -> Mesh:
    return sign(text, 7.3, 1.6, board, ink).moved(0, -0.3, 0.9)


def braking_board(metres: int) -> Mesh:
    board = sign(str(metres), 2.6, 1.6, palette.BRAKING_BOARD, palette.INK)
    is_face = board.normals()[:, 1] > 0.5  # which alone shines after sunset
    words, colour, ink = BRANDS[-1]  # trackside cameras see its back
    advert = sign(words, 2.6, 1.6, colour, ink).turned(np.pi).moved(y=-0.12)
    return (board[is_face] + board[~is_face].painted(palette.WHITE) + advert).moved(z=1.7) + pole(1.7, 0.1)


def jump_board() -> Mesh:
    return sign("JUMP", 4.2, 1.8, palette.ACCENT, palette.INK).moved(z=2.6) + pole(2.6, 0.1)


def tyre_wall() -> Mesh:
    stack = lathe([(0.48, -0.2), (0.48, 1.0), (0.48, 1.28), (0, 1.2)], 6, [palette.RUBBER, TINTED, palette.TRIM])
    tints = [palette.RED, palette.WHITE] * 4
    return stack.copies([(0.9 * along - 3.15, -0.9, 0) for along in range(8)], tints=tints)


def plain_tyre_wall() -> Mesh:
    stack = box(0.9, 0.84, 1.48, palette.RUBBER).moved(0, -0.9, -0.2)
    top = quads([(0.45, -0.46, 1.0), (-0.45, -0.46, 1.0), (-0.45, -0.7, 1.3), (0.45, -0.7, 1.3)], TINTED)
    tints = [palette.RED, palette.WHITE] * 4
    return stack.scaled(8, 1, 1) + top.copies([(0.9 * along - 3.15, 0, 0) for along in range(8)], tints=tints)


def light_mast() -> Mesh:
    lamp = panel(0.8, 0.55, palette.FLOODLAMP)
    lamps = lamp.copies([(x, 0.2, z) for x in (-1.0, 0, 1.0) for z in (0.14, 0.86)])
    head = box(3.2, 0.3, 1.55, palette.NAVY, underside=True) + lamps
    return pole(13.2, 0.26) + head.turned(-0.35, 0).moved(0, 0.1, 13.0)


def fence_post() -> Mesh:
    """It leans out over the barrier, and so is the nearest thing to a passing car."""
    knee = [(0.05, -0.22, 2.65), (-0.05, -0.38, 2.75)]
    return triangles([(0, -0.3, -0.6), *knee, (0, 0.45, 3.5), *knee[::-1]], palette.WHITE).two_sided()


def flag() -> Mesh:
    """A tall banner, side on to the road so that drivers see its face."""
    cloth = [
        [(0.12 * (row % 2) * out, -out * (1.05 - 0.1 * row), 5.6 - 1.1 * row) for out in (0, 1)] for row in range(4)
    ]
    return pole(5.7, 0.06) + quads(cells(cloth), TINTED).two_sided()


def tent() -> Mesh:
    canopy = lathe([(3.1, 2.1), (3.1, 2.5), (0, 4.1)], 4, [palette.WHITE, TINTED]).two_sided()
    return canopy + pole(2.2).copies([(x, y, 0) for x in (-2.1, 2.1) for y in (-2.1, 2.1)])


def sailing_boat() -> Mesh:
    hull = lathe([(0.7, -0.2), (1.1, 0.8), (0, 0.8)], 6, [TINTED, palette.WHITE]).turned(np.pi / 6).scaled(3.8, 1.2, 1)
    sails = [(0.4, 0, 1.4), (0.4, 0, 11), (-3.6, 0.7, 1.6), (0.7, 0, 1.3), (4.0, 0, 1.0), (0.6, 0, 9.4)]
    return hull + triangles(sails, palette.SUN).two_sided()


def lighthouse() -> Mesh:
    tower = [(7, -7), (4.5, 1.5), (2.7, 1.5), (2.4, 6), (2.15, 10.5), (1.9, 15), (1.7, 19), (2.6, 19.6), (1.3, 19.8)]
    bands = [palette.CONCRETE] * 2 + [palette.WHITE, palette.RED] * 2 + [palette.NAVY] * 2 + [palette.LAMP, palette.RED]
    return lathe([*tower, (1.3, 22), (0, 24)], 8, bands)


def balloon(gores: Colour) -> Mesh:
    envelope = lathe([(1.2, 3), (5.4, 8.5), (7.2, 13), (6.6, 17), (3.8, 20), (0, 21)], 10, gores)
    bearing = np.arctan2(*envelope.corners.mean(axis=1)[:, 1::-1].T)
    is_white = np.rint(bearing * 5 / np.pi)[:, None, None] % 2
    return envelope.painted(np.where(is_white, palette.WHITE, gores)) + box(1.6, 1.6, 1.3, palette.BARK, underside=True)


def control_tower() -> Mesh:
    decks = [(3.4, -1), (3.4, 7), (5.2, 7.8), (5.2, 8.7), (5.7, 10.8), (6.6, 10.8), (6.6, 11.4), (0, 12.2)]
    colours = [
        palette.WHITE,
        palette.CONCRETE,
        palette.RED,
        palette.GLASS,
        palette.CONCRETE,
        palette.WHITE,
        palette.RED,
    ]
    return lathe(decks, 8, colours) + flag().copies([(0, 0, 10.5)], tints=palette.ACCENT)


def stand_roof(length: float, colour: Colour) -> Mesh:
    """For a grandstand whose base is centred on the origin."""
    bays = round(length / 4)
    x = np.linspace(-length / 2 - 0.5, length / 2 + 0.5, bays + 1)
    sheet = [[(along, y, z) for y, z in ((-4.6, 7.4), (0, 8.5), (4.2, 8.7), (4.3, 8.1))] for along in x]
    stripes = np.where(np.arange(bays)[:, None, None, None] % 2, palette.WHITE, colour)
    frame = beam((0, -4.2, -1), (0, -4.2, 7.5), 0.3, palette.NAVY) + beam(
        (0, -4.2, 5.6), (0, 3, 8.5), 0.2, palette.NAVY
    )
    frames = frame.copies([(along, 0, 0) for along in np.linspace(-length / 2, length / 2, 5)])
    back = box(length, 0.2, 6.4, palette.CONCRETE).moved(0, -4.2, -1)
    sunlit_from_behind = quads(cells(sheet), stripes * (1.6, 1.28, 1.16)).flipped()
    return join([quads(cells(sheet), stripes), sunlit_from_behind, frames, back])


def gantry_tower(height: float) -> Mesh:
    """A lattice that stands on the origin."""
    legs = [beam((x, y, -1), (x, y, height), 0.14, palette.WHITE) for x in (-0.4, 0.4) for y in (-0.4, 0.4)]
    rungs = np.arange(0, height - 1, 1.3).tolist()
    braces = join(
        beam((0.4, (-1) ** n * 0.4, z), (0.4, (-1) ** n * -0.4, z + 1.3), 0.08, palette.WHITE)
        for n, z in enumerate(rungs)
    )
    return join([*legs, braces, braces.turned(np.pi)])
