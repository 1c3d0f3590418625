"""What is too far away to get any nearer: sky, sun, clouds and mountains. It travels with the camera."""

import numpy as np

from latebrake.scene import palette
from latebrake.scene.land.terrain import blend, waves
from latebrake.scene.render.ambience import Ambience
from latebrake.scene.render.mesh import Mesh, cells, floats, join, lathe, quads, triangles, without_slivers
from latebrake.track.circuit import Theme
from latebrake.track.geometry import Floats, pointing, ramp

DOME, STARS, CLOUDS, FAR_RANGE, NEAR_RANGE = 3600.0, 3350.0, 3000.0, 2400.0, 1500.0  # m away
PEAK_DEGREES = {Theme.MEADOW: 9.0, Theme.COAST: 7.5, Theme.DESERT: 9.0, Theme.ALPINE: 17.0, Theme.AUTUMN: 9.5}
PEAK_DEGREES |= {Theme.PRAIRIE: 2.5, Theme.CITY: 4.0, Theme.LAVENDER: 6.5, Theme.JUNGLE: 17.0}
PEAK_DEGREES |= {Theme.SNOW: 22.0, Theme.BLOSSOM: 17.0}
VOLCANOES = {Theme.JUNGLE: (95.0, 195.0, 340.0), Theme.BLOSSOM: (18.0,)}  # their bearings, in degrees
RIDGE_POINTS, DOME_SIDES = 84, 28


def sky_mesh(theme: Theme, ambience: Ambience, seaward: Floats | None, *, has_clouds: bool = True) -> Mesh:
    """It stops at the horizon, because a software renderer pays nearly as much for a hidden pixel as a seen one."""
    sea = [] if seaward is None else [_open_sea(ambience)]
    near, far = _range(theme, ambience, NEAR_RANGE, 0.52, seaward), _range(theme, ambience, FAR_RANGE, 1.0, seaward)
    clouds = [_clouds(ambience)] if has_clouds else []  # `high` paints its own
    return join([*sea, near, far, *clouds, _sun(ambience.mood.disc), _stars(ambience), _dome(ambience, far)])


def _sky_colour(ambience: Ambience, points: Floats) -> Floats:
    landscape = ambience.landscape
    directions = points / np.linalg.norm(points, axis=-1, keepdims=True)
    bands = (landscape.horizon, landscape.midway, landscape.zenith)
    colours = blend(np.maximum(directions[..., 2] / 0.55, 0) ** 0.75, bands)
    glow = np.maximum(directions @ palette.TO_SUN, 0)[..., None] ** 5
    lit: Floats = colours + (ambience.mood.glow - colours) * 0.75 * glow
    return lit


def _dome(ambience: Ambience, mountains: Mesh) -> Mesh:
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
    return without_slivers(quads(cells(grid), cells(_sky_colour(ambience, grid))).flipped())


def _sun(radius: float) -> Mesh:
    """Or the moon."""
    disc = lathe([(radius, 0), (0, 0)], 20, palette.SUN).flipped().moved(z=CLOUDS + 200)
    return disc.turned(np.pi / 2 - palette.SUN_HEIGHT, 1).turned(palette.SUN_BEARING)


def _stars(ambience: Ambience) -> Mesh:
    random, count = np.random.default_rng(13), ambience.mood.stars
    bearings, heights = random.uniform(0, 2 * np.pi, (count, 1)), 0.08 + random.random((count, 1)) ** 1.5
    brightness = random.uniform(0.15, 1, (count, 1)) ** 2 * np.minimum(4 * heights, 1)
    size = 0.0014 + 0.0008 * brightness  # rad: a few pixels, or it would flicker
    bearings, heights = bearings + size * (-1, 0, 1, 0) / np.cos(heights), heights + size * (0, 1, 0, -1)
    corners = STARS * np.dstack(
        [np.cos(heights) * np.cos(bearings), np.cos(heights) * np.sin(bearings), np.sin(heights)]
    )
    behind = _sky_colour(ambience, corners)
    return quads(corners, behind + (palette.SUN - behind) * (0.1 + 0.8 * brightness[..., None])).two_sided()


def _clouds(ambience: Ambience) -> Mesh:
    """Rows of domes on a flat base, which melts into the sky."""
    random, clouds = np.random.default_rng(11), []
    arc = np.linspace(0, np.pi, 8)
    dome = np.column_stack([0 * arc, np.cos(arc), np.sin(arc)])
    fan = np.stack([0 * dome[1:], dome[1:], dome[:-1]], axis=1)
    for number in range(15):
        size, height = random.uniform(70, 150) * ambience.mood.cloud_size, random.uniform(430, 1150)
        puffs = [(0, 1.0), (-1.15, 0.62), (1.2, 0.72), (-2.0, 0.3), (2.25, 0.36)]
        corners = np.vstack([fan * (1, 1.3 * r, r * random.uniform(0.6, 0.9)) + (0, y, 0) for y, r in puffs]) * size
        cloud = triangles(corners, 0).moved(CLOUDS - 12 * number, 0, height).turned(number * 2.4 + 0.35)
        behind = _sky_colour(ambience, cloud.corners.mean(axis=(0, 1), dtype=float))
        base = behind + 0.65 / ambience.mood.cloud_size**2 * (ambience.landscape.horizon - behind)
        clouds.append(cloud.painted(base + (ambience.mood.cloud - base) * corners[..., 2:] / size))
    return join(clouds)


def _range(theme: Theme, ambience: Ambience, distance: float, stature: float, seaward: Floats | None) -> Mesh:
    """A ring of faceted mountains that rise out of the haze."""
    landscape, mood, random = ambience.landscape, ambience.mood, np.random.default_rng(round(distance))
    angles = (
        (np.arange(RIDGE_POINTS)[:, None] + random.uniform(-0.3, 0.3, (RIDGE_POINTS, 4))) * 2 * np.pi / RIDGE_POINTS
    )
    outwards = np.dstack([np.cos(angles), np.sin(angles)])
    ridge = np.clip(waves(outwards[:, -1] * distance, distance * 0.8, round(distance)), 0.1, 1) * 0.8 + 0.12
    ridge += random.uniform(-0.1, 0.1, RIDGE_POINTS) * stature
    if theme is Theme.DESERT:
        ridge = 0.16 + 0.1 * ridge + 0.45 * (ridge > 0.56)  # mesas
    if theme in VOLCANOES:
        away = np.abs(np.angle(pointing(angles[:, -1:] - np.radians(VOLCANOES[theme])))).min(axis=1)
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
    colours = colours * (np.add(mood.skylight, 0.14 * (1 - mood.lamps)) + np.multiply(mood.sunlight, 0.75) * sunlit)
    haze = (0.2 * stature + 0.42 * ramp(altitude, 0.55, -0.1) + 0.38 * (altitude < -1e-3))[..., None]
    haze += mood.mist * (1 - haze)
    return slopes.painted(colours[:, None] * (1 - haze) + haze * landscape.horizon)


def _open_sea(ambience: Ambience) -> Mesh:
    mood, horizon = ambience.mood, np.array(ambience.landscape.horizon)
    light = np.add(mood.skylight, mood.sunlight) / np.add(palette.SKYLIGHT, palette.SUNLIGHT)
    colour = horizon + 0.55 * (1 - mood.mist) * (light * palette.SEA[1] - horizon)
    return lathe([(900, -30), (900, -1)], 16, colour).flipped()
