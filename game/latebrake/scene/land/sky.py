"""What is too far away to get any nearer: sky, sun, clouds and mountains. It travels with the camera."""

import numpy as np

from latebrake.scene import palette
from latebrake.scene.land.terrain import blend, waves
from latebrake.scene.palette import Landscape
from latebrake.scene.render.mesh import Mesh, cells, floats, join, lathe, quads, triangles, without_slivers
from latebrake.track.circuit import Theme
from latebrake.track.geometry import Floats, ramp

DOME, CLOUDS, FAR_RANGE, NEAR_RANGE = 3600.0, 3000.0, 2400.0, 1500.0  # m away
PEAK_DEGREES = {Theme.MEADOW: 9.0, Theme.COAST: 7.5, Theme.DESERT: 9.0, Theme.ALPINE: 17.0, Theme.AUTUMN: 9.5}
PEAK_DEGREES |= {Theme.PRAIRIE: 2.5, Theme.CITY: 4.0, Theme.LAVENDER: 6.5, Theme.JUNGLE: 17.0}
PEAK_DEGREES |= {Theme.SNOW: 22.0, Theme.BLOSSOM: 17.0}
VOLCANOES = {Theme.JUNGLE: (95.0, 195.0, 340.0), Theme.BLOSSOM: (18.0,)}  # their bearings, in degrees
RIDGE_POINTS, DOME_SIDES = 84, 28


def sky_mesh(theme: Theme, seaward: Floats | None) -> Mesh:
    """It stops at the horizon, because a software renderer pays nearly as much for a hidden pixel as a seen one."""
    landscape = palette.LANDSCAPES[theme]
    sea = [] if seaward is None else [_open_sea(landscape)]
    near, far = _range(theme, NEAR_RANGE, 0.52, seaward), _range(theme, FAR_RANGE, 1.0, seaward)
    return join([*sea, near, far, _clouds(landscape), _sun(), _dome(landscape, far)])


def _sky_colour(landscape: Landscape, points: Floats) -> Floats:
    directions = points / np.linalg.norm(points, axis=-1, keepdims=True)
    bands = (landscape.horizon, landscape.midway, landscape.zenith)
    colours = blend(np.maximum(directions[..., 2] / 0.55, 0) ** 0.75, bands)
    glow = np.maximum(directions @ palette.TO_SUN, 0)[..., None] ** 5
    lit: Floats = colours + (palette.LAMP - colours) * 0.75 * glow
    return lit


def _dome(landscape: Landscape, mountains: Mesh) -> Mesh:
    """Its rim follows the lowest passes of the mountains, so that little of it is behind them."""
    x, y, z = mountains.corners.reshape(-1, 3).T
    runs = np.hypot(x, y)
    on_ridge = runs > 0.95 * FAR_RANGE
    bearings = np.arange(DOME_SIDES + 1) * 2 * np.pi / DOME_SIDES
    is_beside = np.cos(bearings[:, None] - np.arctan2(y, x)[on_ridge]) > np.cos(2.8 * np.pi / DOME_SIDES)
    rim = np.where(is_beside, np.arctan2(z, runs)[on_ridge], np.inf).min(axis=1) - 0.004
    heights = np.maximum(np.radians([0.5, 6, 12.6, 21, 33, 55, 90]), rim[:, None])
    across = np.cos(heights).round(6)
    grid = DOME * np.dstack([across * np.cos(bearings)[:, None], across * np.sin(bearings)[:, None], np.sin(heights)])
    return without_slivers(quads(cells(grid), cells(_sky_colour(landscape, grid))).flipped())


def _sun() -> Mesh:
    disc = lathe([(110, 0), (0, 0)], 20, palette.SUN).flipped().moved(z=CLOUDS + 200)
    return disc.turned(np.pi / 2 - palette.SUN_HEIGHT, 1).turned(palette.SUN_BEARING)


def _clouds(landscape: Landscape) -> Mesh:
    """Rows of domes on a flat base, which melts into the sky."""
    random, clouds = np.random.default_rng(11), []
    arc = np.linspace(0, np.pi, 8)
    dome = np.column_stack([0 * arc, np.cos(arc), np.sin(arc)])
    fan = np.stack([0 * dome[1:], dome[1:], dome[:-1]], axis=1)
    for number in range(15):
        size, height = random.uniform(70, 150), random.uniform(430, 1150)
        puffs = [(0, 1.0), (-1.15, 0.62), (1.2, 0.72), (-2.0, 0.3), (2.25, 0.36)]
        corners = np.vstack([fan * (1, 1.3 * r, r * random.uniform(0.6, 0.9)) + (0, y, 0) for y, r in puffs]) * size
        cloud = triangles(corners, 0).moved(CLOUDS - 12 * number, 0, height).turned(number * 2.4 + 0.35)
        behind = _sky_colour(landscape, cloud.corners.mean(axis=(0, 1), dtype=float))
        base = 0.35 * behind + 0.65 * np.array(landscape.horizon)
        clouds.append(cloud.painted(base + (palette.SUN - base) * corners[..., 2:] / size))
    return join(clouds)


def _range(theme: Theme, distance: float, stature: float, seaward: Floats | None) -> Mesh:
    """A ring of faceted mountains that rise out of the haze."""
    landscape, random = palette.LANDSCAPES[theme], np.random.default_rng(round(distance))
    angles = (
        (np.arange(RIDGE_POINTS)[:, None] + random.uniform(-0.3, 0.3, (RIDGE_POINTS, 4))) * 2 * np.pi / RIDGE_POINTS
    )
    outwards = np.dstack([np.cos(angles), np.sin(angles)])
    ridge = np.clip(waves(outwards[:, -1] * distance, distance * 0.8, round(distance)), 0.1, 1) * 0.8 + 0.12
    ridge += random.uniform(-0.1, 0.1, RIDGE_POINTS) * stature
    if theme is Theme.DESERT:
        ridge = 0.16 + 0.1 * ridge + 0.45 * (ridge > 0.56)  # mesas
    if theme in VOLCANOES:
        away = np.abs(np.angle(np.exp(1j * (angles[:, -1:] - np.radians(VOLCANOES[theme]))))).min(axis=1)
        ridge = np.maximum(0.4 * ridge, np.minimum(1.25 * np.exp(-away / 0.3), 1.0) * (stature == 1))
    if seaward is not None:
        ridge *= ramp(outwards[:, -1] @ seaward, 0.3, -0.3)
    tallest = distance * np.tan(np.radians(PEAK_DEGREES[theme])) * stature
    heights = ridge[:, None] * tallest * (random.uniform(-0.12, 0.12, angles.shape) * (0, 0, 1, 0) + (0, 0, 0.6, 1))
    heights[:, 0] = -0.02 * distance * (stature < 1)
    radii = distance * (floats([0.72, 0.76, 0.88, 1.0]) + random.uniform(-0.03, 0.03, angles.shape))
    grid = np.dstack([outwards * radii[..., None], heights])
    slopes = quads(cells(np.vstack([grid, grid[:1]])), 0).flipped()

    altitude = slopes.corners[..., 2].astype(float) / tallest
    rock = np.array(landscape.mountains)
    if stature < 1:
        rock = 0.7 * rock + 0.3 * np.array(landscape.ground[0])
    is_summit = (altitude.mean(axis=1) > 0.45) & (stature == 1)
    colours = np.where(is_summit[:, None], landscape.summits, rock)
    sunlit = np.clip(slopes.normals() @ floats(palette.TO_SUN), 0, 1)[:, None]
    colours = colours * (np.add(palette.SKYLIGHT, 0.14) + np.multiply(palette.SUNLIGHT, 0.75) * sunlit)
    haze = (0.2 * stature + 0.42 * ramp(altitude, 0.55, -0.1) + 0.38 * (altitude < -1e-3))[..., None]
    return slopes.painted(colours[:, None] * (1 - haze) + haze * landscape.horizon)


def _open_sea(landscape: Landscape) -> Mesh:
    colour = 0.55 * np.array(palette.SEA[1]) + 0.45 * np.array(landscape.horizon)
    return lathe([(900, -30), (900, -1)], 16, colour).flipped()
