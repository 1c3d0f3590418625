"""Trees and rocks, in groves that thin out away from the road."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from latebrake.scene import palette
from latebrake.scene.land.survey import SQUARE
from latebrake.scene.land.terrain import waves
from latebrake.scene.render.fine_textures import Picture
from latebrake.scene.render.mesh import Mesh, beam, floats, join, lathe, triangles
from latebrake.scene.scenery.builder import SceneryBuilder
from latebrake.scene.scenery.crowns import CORE_GIRTH, CORE_SHADE, crowns_of
from latebrake.scene.scenery.layers import Layer
from latebrake.scene.scenery.tufts import lavender_in_bloom
from latebrake.track.circuit import Theme
from latebrake.track.geometry import Floats, ramp

PLAIN_BEYOND = 42.0  # m from the barriers; there a plant has a third of the faces
AREA_EACH_NEAR, AREA_EACH_FAR = 135.0, 750.0  # m² in the thick of a grove
PALM_TOP = (1.0, 0.0, 7.0)


def _trunk(height: float, radius: float = 0.3) -> Mesh:
    return lathe([(radius, -0.6), (radius * 0.6, height)], 3, palette.BARK)


def _lump(profile: list[tuple[float, float]], sides: int) -> Mesh:
    """Grey, to take a tint: darker below, and with each ring twisted so that the facets are triangles."""
    solid = lathe(profile, sides, (1, 1, 1))
    heights = [height for _, height in profile]
    x, y, z = solid.corners.transpose(2, 0, 1)
    twist = -np.interp(z, heights, np.arange(len(heights))) * np.pi / sides
    solid.corners[..., :2] = np.dstack([x * np.cos(twist) - y * np.sin(twist), x * np.sin(twist) + y * np.cos(twist)])
    return solid.painted(np.interp(z, (heights[0], heights[-1]), (0.68, 1.12))[..., None])


def _broadleaf() -> Mesh:
    return _trunk(2.6) + _lump([(0, 1.7), (2.7, 3.1), (3.0, 5.3), (1.7, 7.1), (0, 7.6)], 5)


def _poplar() -> Mesh:
    return _trunk(1.8) + _lump([(0, 1.0), (1.5, 2.8), (1.35, 6.6), (0, 10.5)], 5)


def _fir() -> Mesh:
    tiers = [_lump([(radius, foot), (0, foot + 4.4)], 6) for radius, foot in ((2.7, 1.3), (2.1, 3.7), (1.45, 6.0))]
    return _trunk(2.0) + join(tiers)


def _palm_stem() -> Mesh:
    return beam((0, 0, -0.5), (0.3, 0, 3.5), 0.34, palette.BARK) + beam((0.3, 0, 3.4), PALM_TOP, 0.27, palette.BARK)


def _palm() -> Mesh:
    spine = [(0, 0, 0), (1.6, -0.6, 0.55), (1.6, 0.6, 0.55), (1.6, -0.6, 0.55), (3.3, 0, -0.8), (1.6, 0.6, 0.55)]
    return _palm_stem() + triangles(spine, 1).two_sided().copies(np.tile(PALM_TOP, (7, 1)), np.arange(7) * 0.9)


def _feathered_palm() -> Mesh:
    """For `high`: its fronds have leaflets, and a younger ring stands above them."""
    along = np.linspace(0, 1, 8)
    rib = np.column_stack([3.3 * along, 0 * along, along * (3.0 - 3.8 * along)])
    tips = rib[1:] + np.outer(np.sin(0.5 + 2.4 * along[1:]), (0.25, 0.8, -0.35))
    frond = triangles(np.stack([rib[:-1], rib[1:], tips], axis=1), floats([0.95, 1.0, 1.3])[:, None])
    frond = frond.mirrored().two_sided()
    old, young = frond, frond.turned(-0.55, 1).scaled(0.75, 0.75, 0.75)
    rings = [ring.copies(np.tile(PALM_TOP, (n, 1)), np.arange(n) * 2 * np.pi / n) for ring, n in ((old, 7), (young, 4))]
    return _palm_stem() + join(rings)


def _cactus() -> Mesh:
    def limb(radius: float, foot: float, top: float) -> Mesh:
        return lathe([(radius, foot), (radius, top), (0, top + radius)], 4, (1, 1, 1))

    arms = limb(0.24, 1.9, 3.5).moved(0.9) + limb(0.24, 1.5, 2.7).moved(-0.9)
    return limb(0.36, -0.4, 4.4) + arms + beam((-1, 0, 1.55), (1, 0, 2.05), 0.36, (1, 1, 1))


def _boulder() -> Mesh:
    return _lump([(1.9, -0.6), (1.5, 1.0), (0, 1.6)], 5).scaled(1.3, 0.9, 1)


def _bush() -> Mesh:
    return _lump([(1.2, -0.3), (1.4, 1.0), (0, 1.8)], 5)


def _butte() -> Mesh:
    return _lump([(7, -3), (3.8, 2.5), (3.2, 8), (0, 8.3)], 5).scaled(1.4, 1, 1)


def _far_broadleaf() -> Mesh:
    return _lump([(2.4, -0.8), (3.3, 4.2), (0, 7.0)], 4)


def _far_fir() -> Mesh:
    return _lump([(3.0, -0.8), (0, 10.5)], 5)


def _snowy_fir() -> Mesh:
    tiers = ((2.7, 1.3), (2.1, 3.7), (1.45, 6.0))
    shades = [(0.85, 0.85, 0.85), palette.WHITE]
    return _trunk(2.0) + join(lathe([(r, z), (0.7 * r, z + 1.3), (0, z + 4.4)], 5, shades) for r, z in tiers)


def _far_snowy_fir() -> Mesh:
    return lathe([(3.0, -0.8), (1.5, 4.8), (0, 10.5)], 4, [(0.85, 0.85, 0.85), palette.WHITE])


def _cypress() -> Mesh:
    return _lump([(0.8, -0.5), (1.3, 3.0), (0, 13.0)], 5)


def _lavender() -> Mesh:
    row = lathe([(1.0, -0.6), (0.85, 0.6), (0, 1.1)], 4, palette.LAVENDER).scaled(4.2, 1, 1)
    return row.copies([(0, y, 0) for y in (-2, 0, 2)])


def _bale() -> Mesh:
    return lathe([(0, -0.8), (1, -0.8), (1, 0.8), (0, 0.8)], 7, palette.STRAW).turned(np.pi / 2, 0).moved(z=0.8)


def _canopy_tree() -> Mesh:
    return _trunk(11, 0.55) + _lump([(0, 9.0), (4.6, 10.8), (3.6, 13.2), (0, 14.2)], 5)


def _cherry() -> Mesh:
    return _trunk(2.8, 0.36) + _lump([(0, 2.0), (3.7, 3.2), (3.1, 5.2), (0, 6.3)], 6)


class Plant(NamedTuple):
    model: Callable[[], Mesh]
    share: float  # of the places in a grove
    is_rock: bool = False


NEAR = {
    Theme.MEADOW: (Plant(_broadleaf, 0.42), Plant(_poplar, 0.18), Plant(_fir, 0.22), Plant(_bush, 0.18)),
    Theme.COAST: (Plant(_palm, 0.36), Plant(_poplar, 0.08), Plant(_bush, 0.2), Plant(_boulder, 0.05, True)),
    Theme.DESERT: (Plant(_cactus, 0.2), Plant(_bush, 0.1), Plant(_boulder, 0.2, True)),
    Theme.ALPINE: (Plant(_fir, 0.85), Plant(_boulder, 0.15, True)),
    Theme.AUTUMN: (Plant(_broadleaf, 0.62), Plant(_poplar, 0.26), Plant(_bush, 0.12)),
    Theme.PRAIRIE: (Plant(_bale, 0.16), Plant(_poplar, 0.03)),
    Theme.CITY: (Plant(_broadleaf, 0.3),),
    Theme.LAVENDER: (Plant(_lavender, 0.7), Plant(_cypress, 0.3)),
    Theme.JUNGLE: (Plant(_canopy_tree, 0.35), Plant(_palm, 0.3), Plant(_bush, 0.2), Plant(_broadleaf, 0.15)),
    Theme.SNOW: (Plant(_snowy_fir, 0.55), Plant(_boulder, 0.15, True)),
    Theme.BLOSSOM: (Plant(_cherry, 0.85), Plant(_boulder, 0.05, True)),
}
FAR = {
    Theme.MEADOW: (Plant(_far_broadleaf, 0.45), Plant(_far_fir, 0.45)),
    Theme.COAST: (Plant(_far_broadleaf, 0.45), Plant(_far_fir, 0.15)),
    Theme.DESERT: (Plant(_butte, 0.07, True), Plant(_boulder, 0.15, True)),
    Theme.ALPINE: (Plant(_far_fir, 1.0),),
    Theme.AUTUMN: (Plant(_far_broadleaf, 0.85), Plant(_far_fir, 0.15)),
    Theme.PRAIRIE: (Plant(_bale, 0.1), Plant(_far_broadleaf, 0.03)),
    Theme.CITY: (),
    Theme.LAVENDER: (Plant(_cypress, 0.35),),
    Theme.JUNGLE: (Plant(_far_broadleaf, 1.0),),
    Theme.SNOW: (Plant(_far_snowy_fir, 0.55),),
    Theme.BLOSSOM: (Plant(_far_broadleaf, 0.7),),
}
LEAVES = dict.fromkeys((_broadleaf, _poplar, _bush, _far_broadleaf, _canopy_tree, _cherry), Picture.LEAVES)
LEAVES |= dict.fromkeys((_fir, _far_fir, _cypress), Picture.NEEDLES)
LEAVES |= dict.fromkeys((_snowy_fir, _far_snowy_fir), Picture.SNOWY_NEEDLES)
OPENNESS = dict.fromkeys(Theme, 0.3) | {Theme.JUNGLE: -0.3, Theme.BLOSSOM: 0.15}  # how far apart the near groves are


def plant_flora(builder: SceneryBuilder) -> None:
    corners, theme = builder.terrain.corners, builder.circuit.theme
    by_the_road = corners[builder.survey.nearest(corners + SQUARE / 2)[0] < SQUARE * 0.75]
    near = _groves(builder, by_the_road, AREA_EACH_NEAR, 150, OPENNESS[theme])
    near = near[builder.survey.nearest(near)[0] < PLAIN_BEYOND]
    _plant(builder, NEAR[theme], near[builder.is_free(near, 5.5)], 1.0)
    far = _groves(builder, corners, AREA_EACH_FAR, 330, 0.45)
    _plant(builder, FAR[theme], far[builder.is_free(far, PLAIN_BEYOND)], 1.4)


def _groves(builder: SceneryBuilder, squares: Floats, area_each: float, wavelength: float, openness: float) -> Floats:
    count = round(SQUARE**2 / area_each)
    groves = []
    for some in np.array_split(squares, len(squares) // 50 + 1):
        places = (some[:, None] + builder.random.random((len(some), count, 2)) * SQUARE).reshape(-1, 2)
        thickness = 0.04 + ramp(waves(places, wavelength, 6), openness, openness + 0.25)
        groves.append(places[builder.random.random(len(places)) < thickness])
    return np.vstack(groves)


def _plant(builder: SceneryBuilder, plants: tuple[Plant, ...], places: Floats, size: float) -> None:
    random, landscape = builder.random, builder.landscape
    kinds = np.searchsorted(np.cumsum([plant.share for plant in plants]), random.random(len(places)))
    for kind, plant in enumerate(plants):
        chosen = builder.on_land(places[kinds == kind])
        count = len(chosen)
        tints = random.choice([landscape.rock] if plant.is_rock else landscape.foliage, count)
        tints *= random.uniform(0.9, 1.08, (count, 1))
        sizes = size * random.uniform(0.8, 1.4, count)
        model, headings = plant.model(), random.random(count) * 2 * np.pi
        if builder.is_fine and plant.model is _lavender:
            builder.beds.append(lavender_in_bloom(model, chosen, headings, sizes))
        if builder.is_fine and plant.model in LEAVES:
            builder.crowns.append(crowns_of(model, LEAVES[plant.model], chosen, sizes, tints))
            model, tints = model.scaled(CORE_GIRTH, CORE_GIRTH, 1), tints * CORE_SHADE
        near, plain = (_feathered_palm(), model) if builder.is_fine and plant.model is _palm else (model, None)
        builder.scatter(Layer.LANDMARKS, near, chosen, headings, sizes, tints, plain=plain)
