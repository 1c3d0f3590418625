"""Finds a few points whose road follows a dense line: a surveyed circuit's, or a stroke of the hand."""

import math

import numpy as np

from latebrake.track.centre_line import SPACING
from latebrake.track.geometry import Floats, bends, smooth_loop
from latebrake.track.road import Road
from latebrake.track.waypoints import MAX_WIDTH, MIN_WIDTH, Waypoint
from latebrake.ui.editor.layout import Layout
from latebrake.ui.editor.sketch import FIRST_POINT, Place, Sketch

TOLERANCE = 1.0  # m to the side, in height or in half the width
DEGREES_TO_A_METRE = 3.0  # of bank that is as wrong as a metre is
SEED_TURN, SEED_GAP = math.radians(45), 400.0  # the most between two of the first points; m
SEED_SAG = 25.0  # tolerances: a gap squared, times the curvature, stays under this
GRADING = 0.35  # m by which the gaps may grow for each metre along
GRID_STRETCH = 50.0  # m to each side of the lap line
LEAST_SEEDS = 6
MOST_ROUNDS = 10
LEAST_LEG = 4  # stations; a shorter one is not split
HAND_SHAKE = 2.5  # tolerances over which a stroke is smoothed


def trace_road(road: Road) -> tuple[Waypoint, ...]:
    """Along the middle of the road."""
    line = road.beside((road.left_edge + road.right_edge) / 2)
    halves = np.clip(road.left_edge - road.right_edge, MIN_WIDTH, MAX_WIDTH) / 2
    return _trace(Road(line, (-halves, halves), (-halves, halves), road.dirt, road.banks, road.tunnels), TOLERANCE)


def trace_stroke(stroke: list[Place], tolerance: float) -> tuple[Waypoint, ...]:
    """Its ends are joined, what the hand drew past its start is dropped, and the lap line goes on a straight."""
    places = np.array(stroke)
    along = np.r_[0, np.hypot(*np.diff(places, axis=0).T).cumsum()]
    last_part = np.flatnonzero(along > 0.8 * along[-1])
    places = places[: last_part[np.hypot(*(places[last_part] - places[0]).T).argmin()] + 1]
    steps = np.hypot(*(np.roll(places, -1, axis=0) - places).T)
    wanted = np.linspace(0, steps.sum(), max(round(steps.sum() / SPACING), 4 * LEAST_SEEDS), endpoint=False)
    even = (np.interp(wanted, steps.cumsum() - steps, axis, period=steps.sum()) for axis in places.T)
    sigma = min(HAND_SHAKE * tolerance / SPACING, len(wanted) / 30)
    line = np.column_stack([*(smooth_loop(axis, sigma) for axis in even), 0 * wanted])
    line = np.roll(line, -_best_start(line), axis=0)
    halves = np.full(len(line), FIRST_POINT.right)
    with np.errstate(all="ignore"):  # a stroke may double back on itself
        return _trace(Road(line, (-halves, halves), (-halves, halves)), tolerance, mends=False)


def _trace(target: Road, tolerance: float, mends: bool = True) -> tuple[Waypoint, ...]:
    """Split each leg that strays or, with `mends`, that the game refuses, until none does."""
    chosen = _seeds(target, tolerance)
    for _ in range(MOST_ROUNDS):
        layout = Layout(Sketch(points=tuple(_point(target, station) for station in chosen)))
        errors = _errors(target, layout, mends) / tolerance
        more = []
        for start, end in zip(chosen, [*chosen[1:], target.count], strict=True):
            if end - start >= LEAST_LEG and errors[start:end].max() > 1:
                margin = (end - start) // 3  # even legs make the smoothest road
                more.append(start + margin + int(errors[start + margin : end - margin].argmax()))
        if not more:
            break
        chosen = sorted(chosen + more)
    return tuple(_point(target, station) for station in chosen)


def _seeds(target: Road, tolerance: float) -> list[int]:
    """Closer in bends. The gaps change gradually, since the game's curve kinks between a long leg and a short one."""
    steps, curvature = bends(target.points)
    bend = np.abs(smooth_loop(np.nan_to_num(curvature), 2.0)) + 1e-9
    gaps = np.minimum(np.minimum(SEED_TURN / bend, np.sqrt(SEED_SAG * tolerance / bend)), SEED_GAP)
    gaps, growth = np.tile(gaps, 3), GRADING * target.spacing * np.arange(3 * target.count)
    onwards, back = np.minimum.accumulate(gaps - growth) + growth, np.minimum.accumulate((gaps + growth)[::-1])[::-1]
    need = (steps / np.minimum(onwards, back - growth)[target.count : 2 * target.count]).cumsum()
    marks = np.linspace(0, need[-1], max(math.ceil(need[-1]), LEAST_SEEDS), endpoint=False)
    changes = (target.dirt != np.roll(target.dirt, 1)) | (target.tunnels != np.roll(target.tunnels, 1))
    return sorted({*np.searchsorted(need, marks).tolist(), *np.flatnonzero(changes).tolist()})


def _best_start(line: Floats) -> int:
    """The straightest place for a grid, away from any crossing."""
    cost = smooth_loop(np.abs(bends(line)[1]), min(GRID_STRETCH / SPACING / 2, len(line) / 8))
    stations = np.arange(len(line))
    for station in np.argsort(cost)[::4].tolist():
        along = np.abs((stations - station + len(line) // 2) % len(line) - len(line) // 2) * SPACING
        if not ((along > 3 * GRID_STRETCH) & (np.hypot(*(line - line[station])[:, :2].T) < GRID_STRETCH)).any():
            return int(station)
    return int(cost.argmin())


def _point(target: Road, station: int) -> Waypoint:
    x, y, z = target.points[station].round(1).tolist()
    half, bank = round(2 * float(target.left_edge[station]), 1) / 2, math.degrees(math.atan(target.banks[station]))
    return Waypoint(x, y, z, half, half, bool(target.dirt[station]), round(bank, 1), bool(target.tunnels[station]))


def _errors(target: Road, layout: Layout, mends: bool) -> Floats:
    """By how many metres the layout misses each station of the target."""
    road = layout.road
    if road is None:
        return np.full(target.count, 2 * TOLERANCE * mends)  # so few points cut the lap under the least length
    station, found = 0, []
    for x, y, _ in target.points.tolist():
        station, _, offset = road.locate(x, y, station)
        found.append((station, offset))
    stations, offsets = np.array([station for station, _ in found]), np.array([offset for _, offset in found])
    misses = [
        offsets,
        road.points[stations, 2] - target.points[:, 2],
        (road.left_edge - road.right_edge)[stations] / 2 - target.left_edge,
        np.degrees(np.arctan(road.banks[stations]) - np.arctan(target.banks)) / DEGREES_TO_A_METRE,
    ]
    errors: Floats = np.abs(misses if mends else misses[:1]).max(axis=0) + mends * TOLERANCE * layout.faulty[stations]
    return errors
