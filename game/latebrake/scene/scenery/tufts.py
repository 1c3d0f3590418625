"""Where `high` grows grass and flowers: short on the verges, and long by the barriers and beyond them."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from latebrake.scene.land.survey import square_keys
from latebrake.scene.land.terrain import blend, ground_tones, waves
from latebrake.scene.palette import LAVENDER, Colour, rgb
from latebrake.scene.render.fine_textures import Picture
from latebrake.scene.render.geoms import Rows
from latebrake.scene.render.mesh import Mesh
from latebrake.scene.scenery.builder import SceneryBuilder
from latebrake.scene.scenery.crowns import CLUMP
from latebrake.track.circuit import Theme
from latebrake.track.geometry import Floats, ramp
from latebrake.track.road import Road
from latebrake.track.solids import Block, BlockKind
from latebrake.track.verges import verge_of

PATCH = 5.0  # m along a side
FIELD_DEPTH = 32.0  # m beyond the barriers
MOWN, FRINGE, WILD = 0.26, 0.5, 0.8  # m of height
FRINGE_WIDTH, CLEAR_OF_ROAD = 0.7, 0.45  # m
LOGO_RADIUS = 16.0  # m


class Meadow(NamedTuple):
    thickness: float
    flowering: float  # the share of tufts, in the thick of a drift
    petals: tuple[Colour, Colour] = (rgb(0xFFFDF0), rgb(0xFFD838))
    straw: Colour | None = None  # by default a tuft has the colour of its ground


MEADOWS = {
    Theme.MEADOW: Meadow(1.0, 0.5),
    Theme.COAST: Meadow(0.9, 0.4, (rgb(0xFFFDF0), rgb(0xFF7898))),
    Theme.DESERT: Meadow(0.13, 0.1, (rgb(0xFFD838), rgb(0xF06A48)), rgb(0xB0A058)),
    Theme.ALPINE: Meadow(1.0, 0.45, (rgb(0xFFFDF0), rgb(0x7888FF))),
    Theme.AUTUMN: Meadow(1.0, 0.3, (rgb(0xF08828), rgb(0xD84028))),
    Theme.PRAIRIE: Meadow(1.0, 0.25, (rgb(0xF03828), rgb(0xFFF4C0))),
    Theme.CITY: Meadow(0.0, 0.0),
    Theme.LAVENDER: Meadow(1.0, 0.8, (rgb(0xA078F0), rgb(0xC8A8FF))),
    Theme.JUNGLE: Meadow(1.0, 0.2, (rgb(0xFF5838), rgb(0xFFC828))),
    Theme.SNOW: Meadow(0.09, 0.0, straw=rgb(0xB8A888)),
    Theme.BLOSSOM: Meadow(1.0, 0.55, (rgb(0xFFC8E0), rgb(0xFFFDF8))),
}


def tufts_of(builder: SceneryBuilder) -> Rows:
    """Call it last, when all other ground is taken."""
    circuit, meadow = builder.circuit, MEADOWS[builder.circuit.theme]
    mown = [patches for road in circuit.ribbons for side in (-1, 1) for patches in _verge(builder, road, side)]
    mown += [_lawn(builder, block) for block in circuit.blocks if block.kind is BlockKind.GROUND]
    patches = np.concatenate([*mown, _fields(builder), *builder.beds])
    places = patches["place"][:, :2].astype(float)
    patches["place"][:, 3] *= 0.7 + 0.6 * waves(places, 45, 8)
    patches["first"][:, 3] *= meadow.thickness
    patches["second"][:, 3] = meadow.flowering * ramp(waves(places, 60, 9), 0.35, 0.75)
    if meadow.straw:
        patches["tint"][:, :3] = meadow.straw
    is_bare = patches["first"][:, 3] < 0.01
    for logo in circuit.scenery.logos:
        is_bare |= np.hypot(*(places - logo[:2]).T) < LOGO_RADIUS
    for apron in circuit.ground.patches:
        is_bare |= np.hypot(*(places - apron.centre[:2]).T) < np.hypot(apron.length, apron.width) / 2 + PATCH
    return patches[~is_bare]


def _patches(middles: Floats, along: Floats, across: Floats, height: float, colours: ArrayLike) -> Rows:
    """Small tufts stand closer than large ones."""
    patches = np.zeros(len(middles), CLUMP)
    area = np.linalg.norm(np.cross(along, across), axis=1)
    patches["place"][:, :3], patches["place"][:, 3] = middles, height
    patches["first"] = np.column_stack([along, np.minimum(area / PATCH**2 * (WILD / height), 1)])
    patches["second"][:, :3] = across
    patches["tint"][:, :3], patches["tint"][:, 3] = colours, Picture.GRASS
    return patches


def lavender_in_bloom(rows: Mesh, places: Floats, headings: Floats, sizes: Floats) -> Rows:
    """Stalks that stand out of each bed of it."""
    length, width, height = np.ptp(rows.corners.reshape(-1, 3).clip((-np.inf, -np.inf, 0)), axis=0)
    along = np.column_stack([np.cos(headings), np.sin(headings), 0 * headings]) * sizes[:, None]
    across = along[:, [1, 0, 2]] * (-1, 1, 0)
    middles = places + np.outer(sizes, (0, 0, 0.45 * height))
    beds = [
        _patches(middles + end * length * along, 0.42 * length * along, 0.85 * width * across, WILD, LAVENDER)
        for end in (-0.21, 0.21)
    ]
    return np.concatenate(beds)


def _verge(builder: SceneryBuilder, road: Road, side: int) -> Iterator[Rows]:
    lane = builder.circuit.pit_lane
    verge, barrier = verge_of(road, side, lane), road.barrier(side)
    is_bare = verge.is_paved | road.tunnels | (road.ramps > 0)
    if lane and lane.side == side:
        is_bare[lane.stations] = True
    step = max(round(PATCH / road.spacing), 1)
    starts = np.arange(0, road.count, step)
    ends = (starts + step) % road.count
    is_grown = ~(is_bare[starts] | is_bare[ends])

    def strip(inner: Floats, outer: Floats, height: float, is_wanted: np.typing.NDArray[np.bool_]) -> Rows:
        chosen = is_grown & is_wanted[starts] & is_wanted[ends]
        a, b, c, d = (road.beside(line[at], at) for line in (inner, outer) for at in (starts[chosen], ends[chosen]))
        along, across = (b - a + d - c) / 2, (c - a + d - b) / 2
        return _patches((a + b + c + d) / 4, along, across, height, builder.landscape.verge)

    edge = road.edge(side) + side * CLEAR_OF_ROAD
    width = side * (verge.gravel - edge)
    for begins in np.arange(0, width.max(), PATCH):
        yield strip(edge + side * begins, edge + side * np.minimum(begins + PATCH, width), MOWN, width > begins + 0.2)
    yield strip(barrier - side * FRINGE_WIDTH, barrier - side * 0.15, FRINGE, side * (barrier - edge) > FRINGE_WIDTH)


def _lawn(builder: SceneryBuilder, block: Block) -> Rows:
    side = PATCH / 2
    (x, y, z), (length, width, height) = block.centre, block.size
    middles = _squares_by_the_road(builder.circuit.road, side)
    is_grown = (np.abs(middles - (x, y)) < (length / 2 - side / 2, width / 2 - side / 2)).all(axis=1)
    for other in builder.circuit.blocks:
        if other.kind is BlockKind.ROAD:
            reach = np.array(other.size[:2]) / 2 + side / 2 + CLEAR_OF_ROAD
            is_grown &= (np.abs(middles - other.centre[:2]) > reach).any(axis=1)
    level = np.ones((is_grown.sum(), 1))
    places = np.hstack([middles[is_grown], level * (z + height / 2)])
    return _patches(places, level * (side, 0, 0), level * (0, side, 0), MOWN, builder.landscape.verge)


def _fields(builder: SceneryBuilder) -> Rows:
    middles = _squares_by_the_road(builder.circuit.road, PATCH)
    middles = middles[builder.is_free(middles, 0.7 * PATCH)]
    planes = builder.terrain.plane_at(middles)
    is_gentle = np.hypot(planes[:, 1], planes[:, 2]) < 0.55  # what is steeper is rock
    middles, (heights, east, north) = middles[is_gentle], planes[is_gentle].T
    along, across = (
        np.outer(rise, (0, 0, PATCH)) + edge for rise, edge in ((east, (PATCH, 0, 0)), (north, (0, PATCH, 0)))
    )
    colours = blend(ground_tones(middles), builder.landscape.ground)
    patches = _patches(np.column_stack([middles, heights]), along, across, WILD, colours)
    patches["place"][:, 3] *= 0.3 + 0.7 * ramp(builder.survey.nearest(middles)[0], FIELD_DEPTH, FIELD_DEPTH / 2)
    return patches


def _squares_by_the_road(road: Road, side: float) -> Floats:
    """The middles of a grid's squares, as far out as the fields go."""
    shares = np.linspace(0, 1, round(2 * (np.max(road.left_barrier - road.right_barrier) + 2 * FIELD_DEPTH) / side))
    right, left = road.right_barrier - FIELD_DEPTH, road.left_barrier + FIELD_DEPTH
    points = np.vstack([road.beside(right + share * (left - right))[:, :2] for share in shares])
    _, firsts = np.unique(square_keys(points, side), return_index=True)
    middles: Floats = (np.floor(points[firsts] / side) + 0.5) * side
    return middles
