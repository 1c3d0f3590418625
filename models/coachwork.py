"""How a car's shell is shaped. Metres; the nose is +X and the ground is Z = 0. Parts are one half, then mirrored."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from latebrake.driving.specs import HALF_TRACK, WHEEL_PLACES, WHEEL_RADIUS, WHEELBASE
from latebrake.scene.cars.model import SURFACES
from latebrake.scene.palette import Colour
from latebrake.scene.render.mesh import Array, Mesh, box, cells, floats, join, lathe, quads, triangles, without_slivers

PAINT, STRIPE, GLASS, TRIM, METAL, TYRE, PLATE, HEADLIGHT, TAILLIGHT = (surface.colour for surface in SURFACES.values())
ARCH_RADIUS = WHEEL_RADIUS + 0.065
ARCH_ANGLES = np.radians([0, 32, 70, 110, 148, 180])
TYRE_HALF_WIDTH = 0.145
STANCE = 0.035  # how far the tyres stand proud, so that they show from behind


class Rib(NamedTuple):
    """A cut across the body."""

    x: float
    half_width: float
    floor: float
    shoulder: float
    deck: float  # the height of its middle


class Hoop(NamedTuple):
    """A cut across the cabin, and what fills the side and the top from here to the next."""

    x: float
    foot: float  # half widths
    top: float
    height: float
    side: Colour = GLASS
    roof: Colour = PAINT


@dataclass(frozen=True)
class Design:
    ribs: Sequence[Rib]  # tail first
    hoops: Sequence[Hoop]
    stripe: tuple[float, float]  # from and to, out from the middle
    outline: Mesh  # parts that show from far away: wings, bumpers, lights
    details: Mesh
    spokes: int = 5
    rims: Colour = METAL
    one_sided: Mesh = field(default_factory=lambda: join([]))  # not mirrored


def slab(x: tuple[float, float], y: tuple[float, float], z: tuple[float, float], colour: Colour) -> Mesh:
    return box(x[1] - x[0], y[1] - y[0], z[1] - z[0], colour).moved(sum(x) / 2, sum(y) / 2, z[0])


def face(x: float, corners: Sequence[tuple[float, float]], colour: Colour) -> Mesh:
    """A flat shape on the nose or the tail, from (y, z) corners that run outwards and then up."""
    shape = _fan(floats([(x, y, z) for y, z in corners]), colour)
    return shape if x > 0 else shape.flipped()


def plate(x: float, y: tuple[float, float], z: tuple[float, float], colour: Colour) -> Mesh:
    return face(x, [(y[0], z[0]), (y[1], z[0]), (y[1], z[1]), (y[0], z[1])], colour)


def disc(x: float, y: float, z: float, radius: float, colour: Colour) -> Mesh:
    angles = np.arange(8) * np.pi / 4 + np.pi / 8
    return face(x, [(y + radius * np.cos(angle), z + radius * np.sin(angle)) for angle in angles], colour)


def fin(outline: Sequence[tuple[float, float]], y: tuple[float, float], colour: Colour) -> Mesh:
    """A side view of (x, z) corners, anticlockwise with the nose to the right, pulled across the car."""
    inner, outer = (floats([(x, side, z) for x, z in outline]) for side in y)
    skin = quads(cells([np.vstack([ring, ring[:1]]) for ring in (inner, outer)]), colour)
    return skin + _fan(inner, colour) + _fan(outer, colour).flipped()


def wing(x: float, z: float, half_span: float, chord: float, colour: Colour, tips: Colour) -> Mesh:
    """`x` and `z` are its trailing edge."""
    blade = fin([(x, z - 0.035), (x + chord * 0.6, z - 0.1), (x + chord, z - 0.06), (x, z)], (0, half_span), colour)
    tip = [(x - 0.02, z - 0.13), (x + chord, z - 0.15), (x + chord + 0.02, z - 0.03), (x - 0.04, z + 0.04)]
    return blade + fin(tip, (half_span, half_span + 0.035), tips)


def exhaust(y: float, z: float) -> Mesh:
    pipe = lathe([(0.062, 0), (0.062, 0.14), (0.045, 0.14), (0, 0.13)], 6, [METAL, METAL, TYRE])
    return pipe.turned(-np.pi / 2, 1).moved(-1.83, y, z)


def door_mirror(x: float, y: float, z: float) -> Mesh:
    return fin([(x, z), (x + 0.1, z), (x + 0.06, z + 0.09), (x, z + 0.1)], (y, y + 0.19), PAINT)


def decal(outline: Sequence[tuple[float, float]], y: float, colour: Colour) -> Mesh:
    """A flat shape on the flank, from (x, z) corners as for a fin."""
    return _fan(floats([(x, y, z) for x, z in outline]), colour).flipped()


def lamp(x: float, y: float, z: float, radius: float, depth: float, housing: Colour) -> Mesh:
    """A round headlight, whose housing runs back from `x`."""
    profile = [(0.5 * radius, -depth), (radius, -0.3 * depth), (radius, 0), (0.82 * radius, 0.005), (0, 0.02)]
    return lathe(profile, 8, [housing, housing, METAL, HEADLIGHT]).turned(np.pi / 2, 1).moved(x, y, z)


def driver(x: float, y: float, z: float) -> Mesh:
    """Shoulders at `z`, and a helmet with its visor."""
    profile = [(0.08, 0), (0.135, 0.06), (0.145, 0.12), (0.135, 0.19), (0.085, 0.26), (0, 0.28)]
    helmet = lathe(profile, 8, STRIPE)
    ahead, _, up = helmet.corners.mean(axis=1).T
    is_visor = (ahead > 0.06) & (up > 0.12) & (up < 0.19)
    shoulders = lathe([(0.24, -0.14), (0.21, -0.02), (0, 0.03)], 6, TYRE).scaled(0.6, 1, 1)
    return join([helmet[~is_visor], helmet[is_visor].painted(GLASS), shoulders]).moved(x, y, z)


def _fan(corners: Array, colour: Colour) -> Mesh:
    return triangles([(corners[0], corners[at], corners[at + 1]) for at in range(1, len(corners) - 1)], colour)


def shell(design: Design, *, detailed: bool) -> Mesh:
    """Half of the body and the cabin."""
    hoops = [hoop for hoop in design.hoops if detailed or hoop.side != TRIM]
    return without_slivers(_body(design, detailed) + _cabin(design, hoops))


def _body(design: Design, detailed: bool) -> Mesh:
    ribs = np.array(design.ribs)
    axles = np.array([[-WHEELBASE / 2], [WHEELBASE / 2]])
    arch_x = np.sort((axles + ARCH_RADIUS * np.cos(ARCH_ANGLES)).ravel())
    x = np.union1d(ribs[:, 0], arch_x) if detailed else ribs[:, 0]
    width, floor, shoulder, deck = (np.interp(x, ribs[:, 0], column) for column in ribs.T[1:])
    rise = np.interp(x, arch_x, np.tile(np.sin(ARCH_ANGLES), 2)) * detailed
    edge = np.where(rise > 1e-6, WHEEL_RADIUS + ARCH_RADIUS * rise, floor)
    sill = np.maximum(floor + 0.1, edge + 0.03)
    waist = np.maximum(shoulder - 0.13, sill)
    inner, outer = design.stripe
    section = [
        (width - 0.02, edge),
        (width, sill),
        (width, waist),
        (width - 0.09, np.maximum(shoulder, waist + 0.03)),
        (width - 0.3, np.maximum(shoulder + 0.015, deck - 0.025)),
        (outer, deck),
        (inner, deck + 0.005),
        (0, deck + 0.005),
    ]
    grid = np.stack([np.stack(np.broadcast_arrays(x, y, z), axis=-1) for y, z in section], axis=1)
    bands = floats([TRIM, PAINT, PAINT, PAINT, PAINT, STRIPE, PAINT])
    if not detailed:
        grid, bands = grid[:, [0, 2, 3, 5, 6, 7]], bands[2:]
    skin = quads(cells(grid), bands[:, None]).flipped()
    hoop_x, hoop_foot = np.transpose([hoop[:2] for hoop in design.hoops])
    roofed = np.interp(skin.corners[..., 0], hoop_x, hoop_foot, left=-1, right=-1) > skin.corners[..., 1] + 0.05
    skin = skin[np.flatnonzero(~roofed.all(axis=1))]
    tail, nose = (_fan(floats([(end[0, 0], 0, end[0, 2]), *end]), PAINT) for end in (grid[0], grid[-1]))
    wheel_wells = slab((-1.55, 1.55), (0, HALF_TRACK - 0.17), (0.2, 0.45), TRIM)
    lining = quads(cells(grid[:, 0, None] * floats([(1, 1, 1), (1, 0.6, 1), (1, 0.6, 0.5)])), TRIM)
    return join([skin, tail.flipped(), nose, wheel_wells, lining if detailed else lining[:0]])


def _cabin(design: Design, hoops: Sequence[Hoop]) -> Mesh:
    ribs = np.array(design.ribs)
    inner, outer = design.stripe
    rows = []
    for x, foot, top, height, _, _ in hoops:
        base = min(np.interp(x, ribs[:, 0], ribs[:, 3]), np.interp(x, ribs[:, 0], ribs[:, 4])) - 0.01
        eaves = max(height - 0.085, base)
        section = [(foot, base), (top + 0.05, eaves), (top - 0.03, height - 0.025), (outer, height), (inner, height)]
        rows.append([(x, y, z) for y, z in [*section, (0, height)]])
    colours = [
        (hoop.side, PAINT, hoop.roof, STRIPE if hoop.roof == PAINT else hoop.roof, hoop.roof) for hoop in hoops[:-1]
    ]
    return quads(cells(rows), floats(colours)[:, :, None]).flipped()


def wheel(spokes: int, rims: Colour) -> Mesh:
    """A left wheel, about its own middle."""
    radius, half = WHEEL_RADIUS, TYRE_HALF_WIDTH
    profile = [
        (0, -half),
        (radius, -half),
        (radius, half - 0.04),
        (0.245, half),
        (0.21, half - 0.005),
        (0, half - 0.05),
    ]
    spoke = quads([(0, -0.045, half), (0.225, -0.025, half), (0.225, 0.025, half), (0, 0.045, half)], rims)
    star = spoke.copies(np.zeros((spokes, 3)), np.arange(spokes) * 2 * np.pi / spokes)
    return (lathe(profile, 12, [TYRE, TYRE, TYRE, rims, TRIM]) + star).moved(z=STANCE).turned(-np.pi / 2, 0)


def far_wheels(rims: Colour) -> Mesh:
    half = TYRE_HALF_WIDTH
    profile = [(WHEEL_RADIUS, -half), (WHEEL_RADIUS, half), (0.19, half + 0.01), (0, half + 0.01)]
    plain = lathe(profile, 7, [TYRE, TYRE, rims]).turned(-np.pi / 2, 0)
    return plain.copies([(x, y + STANCE, WHEEL_RADIUS) for x, y in WHEEL_PLACES if y > 0])


def silhouette(design: Design) -> Mesh:
    """A few faces with the car's outline, to cast its shadow on the `low` tier."""
    tail, nose = design.ribs[0], design.ribs[-1]
    body = [(-1.5, 0), (1.5, 0), (nose.x, nose.shoulder), (1.3, 0.8), (tail.x, tail.shoulder)]
    cabin = [(hoop.x, hoop.height) for hoop in (*design.hoops[:-3:-1], *design.hoops[1::-1])]
    return fin(body, (-0.92, 0.92), TRIM) + fin(cabin, (-0.62, 0.62), TRIM)
