"""A tunnel's lining, lamps and portals, and the ridge that it runs through."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from latebrake.scene import palette
from latebrake.scene.land.terrain import blend, waves
from latebrake.scene.render.mesh import Array, Mesh, cells, floats, quads, without_slivers
from latebrake.scene.scenery.builder import SceneryBuilder
from latebrake.scene.scenery.layers import Layer
from latebrake.track.geometry import Floats, ramp
from latebrake.track.road import Road

# Half of the lining, from the foot of a wall up: shares of the way out to the wall, and heights.
LINING = ((1.0, -0.1), (1.0, 1.1), (1.0, 4.3), (0.82, 5.0), (0.72, 5.15), (0.0, 5.6))
LINING_COLOURS = ((1.0, 0.86, 0.56), (0.72, 0.54, 0.34), (0.5, 0.37, 0.25), (0.4, 0.3, 0.22), (0.26, 0.21, 0.18))
LAMP_BAND, LAMP_EVERY = 3, 4  # among the lining's faces; stations
FINE_LAMPLIGHT = 1.35  # on `high`, whose shade is deeper
PORTAL_HEIGHT = 8.5
SPREADS = (3.0, 8.0, 16.0, 28.0, 44.0)  # m that the ridge may reach out from a wall
FLANK = ((1.0, 0.0), (0.7, 0.3), (0.4, 0.62), (0.15, 0.86), (0.0, 0.96))  # shares of its spread and of its height
RIDGE_STATIONS = 4


def draw_tunnels(builder: SceneryBuilder, road: Road) -> None:
    order = np.roll(np.arange(road.count), -int(road.tunnels.argmin()))
    for run in np.split(order, np.flatnonzero(np.diff(road.tunnels[order])) + 1):
        if road.tunnels[run[0]]:
            stations = np.append(run, (run[-1] + 1) % road.count)
            for side in (-1, 1):
                _half(builder, road, stations, side)


def lamplit(builder: SceneryBuilder, colours: ArrayLike) -> Array:
    """Brighter on `high`, as far as they can be without changing hue."""
    lit = floats(colours)
    return lit / np.maximum(lit.max(axis=-1, keepdims=True), 1 / FINE_LAMPLIGHT) if builder.is_fine else lit


def _half(builder: SceneryBuilder, road: Road, stations: NDArray[np.intp], side: int) -> None:
    def facing_in(mesh: Mesh) -> Mesh:
        return without_slivers(mesh if side > 0 else mesh.flipped())

    wall = road.barrier(side)[stations]
    lining = np.stack([road.beside(share * wall, stations) + np.array([0, 0, up]) for share, up in LINING], axis=1)
    rings = np.arange(len(stations) - 1)
    glow = floats([1.0, 0.9, 0.78, 0.9])[rings % 4, None, None, None]
    faces, is_lamp = cells(lining), (rings % LAMP_EVERY == 0)[:, None] & (np.arange(len(LINING) - 1) == LAMP_BAND)
    colours = glow * lamplit(builder, floats(LINING_COLOURS)[:, None])
    builder.add(Layer.LANDMARKS, facing_in(quads(faces[~is_lamp], colours[~is_lamp])), 0.0)
    builder.add(Layer.LAMPS, facing_in(quads(faces[is_lamp], palette.LAMP)), 0.0)
    builder.tunnel_lamps.append(faces[is_lamp].mean(axis=1, dtype=float))

    rows = np.unique(np.r_[np.arange(0, len(stations), RIDGE_STATIONS), len(stations) - 1])
    ridge = _ridge(builder, road, stations[rows], side, np.minimum(rows, rows[-1] - rows) * road.spacing)
    slopes = facing_in(quads(cells(ridge), 0)).flipped()
    landscape = builder.landscape
    ground = blend(waves(slopes.corners.mean(axis=1, dtype=float), 60, 4), landscape.ground)
    ground += (landscape.rock - ground) * ramp(slopes.normals()[:, 2:].astype(float), 0.82, 0.68)
    builder.add(Layer.LANDMARKS, slopes.painted(ground[:, None]))
    builder.take(ridge[:, 2:4].reshape(-1, 3), 9.0)
    if not road.tunnels.all():
        for end in (0, -1):
            builder.add(Layer.LANDMARKS, _portal(lining[end], ridge[end], landscape).two_sided())


def _ridge(builder: SceneryBuilder, road: Road, stations: NDArray[np.intp], side: int, depths: Floats) -> Floats:
    """(stations, points, 3), from its foot up to its crest. `depths` are metres from the nearer portal."""
    wall, spread = road.barrier(side)[stations], np.full(len(stations), SPREADS[0])
    for wider in SPREADS[1:]:
        has_room = builder.survey.nearest(road.beside(wall + side * wider, stations))[0] > 0.85 * wider
        spread = np.where(has_room & (spread >= 0.35 * wider), wider, spread)
    inside = ramp(depths, 0, 40)
    spread *= 0.55 + 0.45 * inside
    lean = np.abs(road.banks[stations] * wall)
    height = PORTAL_HEIGHT + 2 * lean + inside * spread * (0.3 + 0.5 * waves(road.points[stations], 70, 5))
    lines = [road.beside(wall + side * (0.6 + out * spread), stations) for out, _ in FLANK] + [road.points[stations]]
    ridge, levels = np.stack(lines, axis=1), road.points[stations, 2]
    foot = np.minimum(builder.terrain.plane_at(ridge[:, 0])[:, 0] - 1, levels - lean)
    ridge[..., 2] = levels[:, None]
    ceiling = builder.survey.under_higher_road(ridge.reshape(-1, 3), 14.0).reshape(ridge.shape[:2])
    ridge[..., 2] = np.minimum(levels[:, None] + np.outer(height, [up for _, up in FLANK] + [1.0]), ceiling)
    ridge[:, 0, 2] = foot
    return ridge


def _portal(mouth: Floats, ridge: Floats, landscape: palette.Landscape) -> Mesh:
    """A striped surround, and rock out to the ridge's outline."""
    surround = mouth + (mouth - (mouth[-1] - np.array([0, 0, 5.7]))) * 0.14
    surround[:, 2] = np.minimum(surround[:, 2], ridge[-1, 2])
    stripes = np.where(np.arange(len(mouth) - 1)[:, None, None, None] % 2, palette.WHITE, landscape.barrier)
    rock = quads(cells(np.stack([surround, ridge], axis=1)), landscape.rock)
    return without_slivers(quads(cells(np.stack([mouth, surround], axis=1)), stripes) + rock)
