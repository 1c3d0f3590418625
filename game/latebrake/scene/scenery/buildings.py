"""A seaside house, and the buildings of a city's streets. Each faces +Y, and its walls take a tint."""

import numpy as np

from latebrake.scene import palette
from latebrake.scene.palette import Colour
from latebrake.scene.render.mesh import Mesh, box, join, panel, quads, triangles
from latebrake.scene.scenery.lettering import standing_text
from latebrake.scene.scenery.props import TINTED

FRONT, DEPTH, STOREY = 18.0, 13.0, 3.5  # m, in a street
PROUD = 0.08  # m by which a window stands out from its wall
SHOPS = ("HATS", "TEA", "HOTEL", "FILM")


def _window(width: float, height: float, glass: Colour, is_fine: bool) -> Mesh:
    """It stands on the origin. A fine one has a frame, glazing bars and a sill."""
    pane = panel(width, height, glass)
    if not is_fine:
        return pane
    frame = panel(width + 0.3, height + 0.3, palette.WHITE).moved(0, -PROUD / 2, -0.15)
    bars = panel(0.09, height, palette.WHITE) + panel(width, 0.09, palette.WHITE).moved(z=0.62 * height)
    sill = box(width + 0.5, 0.4, 0.16, palette.WHITE, underside=True).moved(z=-0.2)
    return join([bars.moved(y=PROUD / 2), pane, frame, sill])


def house_shell() -> Mesh:
    gable = triangles([(4.5, -3.2, 5.5), (4.5, 3.2, 5.5), (4.5, 0, 7.6)], TINTED)
    roof = quads([(4.9, 3.7, 5.2), (-4.9, 3.7, 5.2), (-4.9, 0, 7.7), (4.9, 0, 7.7)], palette.ROOF).mirrored()
    return box(9, 6.4, 8.5, TINTED).moved(z=-3)[2:] + roof + gable + gable.turned(np.pi)


def house(is_fine: bool) -> Mesh:
    window = _window(1.0, 1.3, palette.PANE, is_fine)
    if is_fine:
        window += panel(0.45, 1.45, palette.TEAL).copies([(x, 0, -0.07) for x in (-0.9, 0.9)])
    front = window.copies([(x, 3.2 + PROUD, z) for x in (-2.8, 0, 2.8) for z in (1.0, 3.4) if x or z > 2])
    end = window.copies([(4.5 + PROUD, y, 3.4) for y in (-1.3, 1.3)], -np.pi / 2)
    door = panel(1.2, 3.3, palette.BARK).moved(0, 3.2 + PROUD, -1)
    chimney = box(0.9, 0.9, 2.2, TINTED)[2:].moved(2.4, -0.9, 6.4)
    return join([front, end, end.turned(np.pi), door, chimney, house_shell()])


def street_building(storeys: int, shop: int, is_fine: bool) -> Mesh:
    """What lies on a wall comes before it, so that fewer pixels are painted twice."""
    top, window = STOREY * (storeys + 0.4), _window(1.9, 1.9, palette.WINDOWS, is_fine)
    sills = [STOREY * floor + 1.6 for floor in range(1, storeys)]
    front = window.copies([(x, DEPTH / 2 + PROUD, z) for x in (-6.3, -2.1, 2.1, 6.3) for z in sills])
    end = window.copies([(FRONT / 2 + PROUD, y, z) for y in (-3, 3) for z in sills], -np.pi / 2)
    cornice = box(FRONT + 0.9, DEPTH + 0.9, 0.6, palette.CONCRETE, underside=True).moved(z=top)
    walls = box(FRONT, DEPTH, top + 4, TINTED)[2:].moved(z=-4)
    return join([_shop_front(shop, is_fine).moved(y=DEPTH / 2), front, end, end.turned(np.pi), cornice, walls])


def _shop_front(shop: int, is_fine: bool) -> Mesh:
    colour = palette.CLOTHES[1 + shop]
    windows = _window(2.9, 2.1, palette.WINDOWS, is_fine).copies([(x, PROUD, 0.6) for x in (-6.4, -3, 3, 6.4)])
    door = panel(1.9, 3.7, palette.BARK).moved(0, PROUD, -1)
    blind = quads([(8, 1.7, 2.7), (-8, 1.7, 2.7), (-8, 0, 3.6), (8, 0, 3.6)], colour).two_sided()
    fascia = panel(16, 1.1, np.multiply(colour, 0.55)).moved(0, PROUD, 3.6)
    name = standing_text(SHOPS[shop], 0.7, palette.LAMP).moved(0, 2 * PROUD, 4.15)
    return join([blind, windows, door, name, fascia])
