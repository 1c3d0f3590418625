"""Turns a file's points into a smooth road with run-off, or says why they make no circuit."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from latebrake.track.arcs import DIRECTION, with_arcs
from latebrake.track.geometry import Floats, bends, shorter_way, smooth_floor, smooth_loop
from latebrake.track.road import Road
from latebrake.track.waypoints import MAX_WIDTH, MIN_CLEARANCE, Column, LayoutError, Waypoint

SPACING = 2.5  # m between stations
MIN_POINTS = 4
SAME_PLACE = 0.05  # m
DEFAULT_WIDTH = 12.0  # m
MIN_LENGTH, MAX_LENGTH = 200.0, 100_000.0  # m
MAX_SLOPE = 0.25
MAX_TWIST = 0.025  # of change in the bank's gradient for each metre along
FAR_FROM_ORIGIN = 10_000.0  # m; the engine's single precision needs a circuit near its origin
BRIDGE_CLEARANCE = 6.0  # m between two levels of road
HEIGHT_BLUR_M, BANK_BLUR_M = 14.0, 8.0
RAMP_SLOPE = 0.13  # of each side of a jump
WALLED_RUN_OFF = 1.5  # m, in a tunnel and on steep banking
INNER_RUN_OFF, OUTER_RUN_OFF = 3.5, 13.0  # m: narrow where a cut could pay, deep where cars run wide
LEAST_RUN_OFF, MOST_RUN_OFF = 1.0, 25.0  # m that a file may ask for
PIT_RUN_OFF = 7.5  # m, round the lap line
SEARCH_RADIUS = 2 * (MAX_WIDTH / 2 + OUTER_RUN_OFF)  # beyond it, two stretches cannot crowd each other
CROSSING = "the road crosses itself on one level"

Objector = Callable[[Road, NDArray[np.bool_], str], None]  # hears of each check: its faulty stations, and the fault


def _refuse_at(road: Road, faulty: NDArray[np.bool_], fault: str) -> None:
    if faulty.any():
        station = int(faulty.argmax())
        x, y, _ = road.points[station].tolist()
        place = f"near x = {x:.0f}, y = {y:.0f}, {station * road.spacing:.0f} m into the lap"
        raise LayoutError(f"{fault} {place}", (x, y))


def build_road(waypoints: list[Waypoint], refuse_at: Objector = _refuse_at, run_off: float = OUTER_RUN_OFF) -> Road:
    """`run_off` is its depth on the outside of a corner.

    With a `refuse_at` that does not raise, every check is made, and the road may be one that cannot be driven.
    """
    table = np.array([waypoint.row() for waypoint in waypoints], dtype=float).reshape(-1, Column.NORTH + 1)
    table = distinct(table)
    if len(table) < MIN_POINTS:
        raise LayoutError(f"a circuit needs at least {MIN_POINTS} different points, and this has {len(table)}")
    if table[:, Column.RADIUS].any():
        table = distinct(with_arcs(table))
    length = bends(table)[0].sum()
    if not MIN_LENGTH <= length <= MAX_LENGTH:
        raise LayoutError(
            f"the circuit is {length:,.0f} m long; it must be from {MIN_LENGTH:.0f} m "
            f"to {MAX_LENGTH / 1000:.0f} km (coordinates are in metres)"
        )
    if np.abs(table[0, :3]).max() > FAR_FROM_ORIGIN:
        table[:, :3] -= table[0, :3].copy()
    stations, laps = _resample(table)
    points = stations[:, :3]
    points[:, 2] = smooth_loop(points[:, 2], HEIGHT_BLUR_M / SPACING)
    ramps = _ramps(len(points), laps, table[:, Column.JUMP])
    points[:, 2] += ramps
    right, left = (smooth_loop(stations[:, column], 2.0) for column in (Column.RIGHT, Column.LEFT))
    banks = np.tan(np.radians(smooth_loop(stations[:, Column.BANK], BANK_BLUR_M / SPACING)))
    dirt, tunnels = stations[:, Column.DIRT] > 0.5, stations[:, Column.TUNNEL] > 0.5
    bare = Road(points, (-right, left), (-right, left), dirt, banks, tunnels, ramps)
    refuse_at(bare, np.abs(np.roll(banks, -1) - banks) > MAX_TWIST * SPACING, "the bank changes too suddenly")
    refuse_at(bare, tunnels & (ramps > 0.1), "there is a jump in a tunnel")
    refuse_at(bare, np.abs(bare.slopes) > MAX_SLOPE, f"the road is steeper than {MAX_SLOPE:.0%}")
    right_room, left_room = _room_beside(bare, refuse_at)
    refuse_at(
        bare,
        np.minimum(right_room, left_room) < MIN_CLEARANCE,
        f"the road turns too tightly (a radius under {MIN_CLEARANCE:g} m)",
    )
    right, right_barrier = _fit(bare, right, right_room, run_off, 1)
    left, left_barrier = _fit(bare, left, left_room, run_off, -1)
    return bare.between((-right, left), (-right_barrier, left_barrier))


def curve_through(waypoints: list[Waypoint]) -> Floats:
    """Evenly spaced rows of x, y, z, right and left, along the curve that a road through these points follows."""
    stations, _ = _resample(distinct(np.array([waypoint.row() for waypoint in waypoints], dtype=float)))
    return stations[:, : Column.DIRT]


def distinct(table: Floats) -> Floats:
    """Without the points that only repeat the next, as a closing one does. Of a dense run, one a metre stays."""
    steps = np.hypot(*(table - np.roll(table, -1, axis=0))[:, :2].T)
    is_apart, along = steps > SAME_PLACE, steps.cumsum()
    into_run = along - np.maximum.accumulate(np.where(is_apart, along, 0.0))
    kept: Floats = table[is_apart | (np.floor(into_run) > np.floor(np.maximum(into_run - steps, 0.0)))]
    return kept


def _ramps(count: int, laps: Floats, heights: Floats) -> Floats:
    """What jumps at these shares of the lap add to each station. Both sides are alike, for racing in reverse."""
    ramps = np.zeros(count)
    for share, height in zip(laps[heights > 0], heights[heights > 0], strict=True):
        away = np.abs(shorter_way(np.arange(count) - round(share * count), count)) * SPACING
        ramps = np.maximum(ramps, height + RAMP_SLOPE * (0.7 * SPACING - away))  # the blur takes off the tip
    return smooth_loop(ramps, 1.0)


def _resample(table: Floats) -> tuple[Floats, Floats]:
    """An even number of evenly spaced rows along a curve through the points, and each point's share of the lap."""
    chords = np.roll(table, -1, axis=0) - table
    lengths = np.hypot(chords[:, 0], chords[:, 1])[:, None]
    # Each point's direction leans to its longer neighbour, so a straight stays straight into a corner.
    leaning = chords[:, :2] * lengths
    directions = leaning + np.roll(leaning, 1, axis=0)
    directions /= np.maximum(np.hypot(*directions.T), 1e-9)[:, None]
    directions = np.where(table[:, DIRECTION].any(axis=1, keepdims=True), table[:, DIRECTION], directions)

    pieces = np.ceil(lengths[:, 0] * 2).astype(int)
    at = np.repeat(np.arange(len(table)), pieces)
    t = ((np.arange(len(at)) - (pieces.cumsum() - pieces)[at]) / pieces[at])[:, None]
    fine = table[at] + chords[at] * t
    for column in (Column.DIRT, Column.TUNNEL):
        fine[:, column] = table[at, column]
    leaving = (directions * lengths - chords[:, :2])[at]
    arriving = (np.roll(directions, -1, axis=0) * lengths - chords[:, :2])[at]
    fine[:, :2] += t * (1 - t) * ((1 - t) * leaving - t * arriving)

    along = np.r_[0, np.hypot(*(np.roll(fine, -1, axis=0) - fine)[:, :2].T).cumsum()]
    wanted = np.linspace(0, along[-1], 2 * round(along[-1] / SPACING / 2), endpoint=False)
    columns = [np.interp(wanted, along[:-1], column, period=along[-1]) for column in fine.T[: Column.RADIUS]]
    return np.column_stack(columns), along[pieces.cumsum() - pieces] / along[-1]


def _room_beside(road: Road, refuse_at: Objector) -> tuple[Floats, Floats]:
    """To the right and left of each station, how far the ground is nearer to it than to any other."""
    tightness = np.full((2, road.count), 1 / SEARCH_RADIUS)
    widths = road.left_edge - road.right_edge
    leans = np.abs(road.banks) * (widths / 2 + INNER_RUN_OFF)  # a banked road's sides take headroom
    for here, near in neighbourhoods(road.points):
        east, north, up = (road.points[near, axis] - road.points[here, axis, None] for axis in range(3))
        squares = np.maximum(east**2 + north**2, 1e-9)
        apart = np.abs(shorter_way(near - here[:, None], road.count)) * road.spacing
        width = (widths[near] + widths[here, None]) / 2
        same_level = np.abs(up) < BRIDGE_CLEARANCE + leans[near] + leans[here, None]
        crossed = same_level & (apart > 4 * width) & (squares < (0.6 * width) ** 2)
        if crossed.any():
            closest = np.unravel_index(np.where(crossed, squares, np.inf).argmin(), squares.shape)[0]
            refuse_at(road, np.arange(road.count) == here[closest], CROSSING)
        # The curvature of the circle that touches the road here and passes through the other station.
        circle = same_level * 2 * (east * road.normals[here, :1] + north * road.normals[here, 1:]) / squares
        tightness[:, here] = np.maximum(tightness[:, here], [-circle.min(axis=1), circle.max(axis=1)])
    return 1 / tightness[0], 1 / tightness[1]


def neighbourhoods(points: Floats) -> list[tuple[NDArray[np.intp], NDArray[np.intp]]]:
    """The stations of each square of a grid, with those of the nine squares round it."""
    squares: dict[tuple[int, int], list[int]] = {}
    for station, (column, row) in enumerate((points[:, :2] // SEARCH_RADIUS).astype(int).tolist()):
        squares.setdefault((column, row), []).append(station)
    if max(map(len, squares.values())) * SPACING > 20 * SEARCH_RADIUS:
        raise LayoutError("the road crosses itself over and over; the points must be in driving order, one lap")
    around = [(east, north) for east in (-1, 0, 1) for north in (-1, 0, 1)]
    return [
        (
            np.array(own),
            np.array([s for east, north in around for s in squares.get((column + east, row + north), ())]),
        )
        for (column, row), own in squares.items()
    ]


def _fit(road: Road, width: Floats, room: Floats, deepest: float, outside_of: int) -> tuple[Floats, Floats]:
    """One side's road width and barrier distance, both within the room that there is."""
    corner = np.clip(outside_of * smooth_loop(road.curvature, 8.0) * 90, 0, 1)
    least = min(deepest, INNER_RUN_OFF + max(deepest - OUTER_RUN_OFF, 0.0))
    run_off = least + (deepest - least) * smooth_loop(np.roll(corner, 4), 8.0)
    from_line = np.minimum(np.arange(road.count), np.arange(road.count, 0, -1)) * road.spacing
    run_off = np.maximum(run_off, min(PIT_RUN_OFF, deepest) * np.clip((130 - from_line) / 60, 0, 1))
    if road.tunnels.any() or road.banks.any():
        is_walled = road.tunnels | (outside_of * road.banks > 0.15)
        run_off = np.minimum(run_off, smooth_floor(np.where(is_walled, WALLED_RUN_OFF, deepest), 10))
    barrier = smooth_floor(np.minimum(np.minimum(width + run_off, SEARCH_RADIUS / 2), 0.92 * room - 0.4), 4)
    return np.minimum(width, barrier - 0.5), barrier
