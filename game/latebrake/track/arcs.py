"""Turns each point that has a radius into an arc between two straights."""

import math

import numpy as np

from latebrake.track.geometry import Floats, bends
from latebrake.track.waypoints import Column, LayoutError

ARC_STEP = math.radians(10)
SLACK = 0.05  # m by which two corners may overlap, since people round their figures
DIRECTION = slice(Column.EAST, Column.NORTH + 1)


def with_arcs(table: Floats) -> Floats:
    """Where the first point is a corner, the new table starts halfway down the straight after it."""
    radii = table[:, Column.RADIUS]
    lengths, curvature = bends(table)
    turns = curvature * (lengths + np.roll(lengths, 1)) / 2
    leaving = (np.roll(table, -1, axis=0) - table)[:, :2] / lengths[:, None]
    arriving = np.roll(leaving, 1, axis=0)
    reach = radii * np.tan(np.abs(turns) / 2)  # along each straight, from the point to the arc's end
    _refuse_overlaps(table, reach, lengths)

    # A plain point next to one corner is the other end of that corner's straight.
    is_before, is_after = np.roll(radii, -1) > 0, np.roll(radii, 1) > 0
    table = table.copy()
    table[:, DIRECTION] = leaving * (is_before & ~is_after)[:, None] + arriving * (is_after & ~is_before)[:, None]
    parts = [_arc(row, arriving[n], turns[n], reach[n]) if radii[n] else row[None] for n, row in enumerate(table)]
    if radii[0]:
        line = (parts[0][-1:] + parts[1][:1]) / 2
        kept = [Column.DIRT, Column.TUNNEL]
        line[0, kept], line[0, DIRECTION], line[0, Column.JUMP] = table[0, kept], leaving[0], 0.0
        parts.insert(1, line)
    sizes = np.array([len(part) for part in parts])
    rows, apexes = np.vstack(parts), sizes.cumsum() - 1 - sizes // 2
    if radii[0]:
        apexes = np.delete(apexes, 1)

    # The road climbs on through a corner, and has the point's height at its apex.
    steps = np.hypot(*(np.roll(rows, -1, axis=0) - rows)[:, :2].T)
    along = steps.cumsum() - steps
    rows[:, 2] = np.interp(along, along[apexes], table[:, 2], period=steps.sum())
    return np.roll(rows, -sizes[0] if radii[0] else 0, axis=0)


def _arc(point: Floats, arriving: Floats, turn: float, reach: float) -> Floats:
    """An odd number of rows, so that one is at the apex."""
    radius = math.copysign(point[Column.RADIUS], turn)
    half = math.ceil(abs(turn) / ARC_STEP / 2) if reach > SLACK * 4 else 0
    headings = math.atan2(arriving[1], arriving[0]) + np.linspace(0, turn, 2 * half + 1)
    rows = np.tile(point, (len(headings), 1))
    rows[:, DIRECTION] = np.column_stack([np.cos(headings), np.sin(headings)])
    rows[:, :2] += radius * (rows[:, DIRECTION] - arriving)[:, ::-1] * (1, -1) - reach * arriving
    rows[np.arange(len(rows)) != half, Column.JUMP] = 0.0
    return rows


def _refuse_overlaps(table: Floats, reach: Floats, lengths: Floats) -> None:
    needed = reach + np.roll(reach, -1)
    if (is_short := needed > lengths + SLACK).any():
        leg = int(is_short.argmax())
        ends = leg, (leg + 1) % len(table)
        x, y, radius = table[max(ends, key=reach.__getitem__), [0, 1, Column.RADIUS]].tolist()
        need = f"needs {needed[leg]:,.0f} m of a straight of {lengths[leg]:,.0f} m"
        cause = need if needed[leg] < 100 * lengths[leg] else "turns right back; make a hairpin of two corners"
        raise LayoutError(
            f"a radius of {radius:g} m does not fit at x = {x:g}, y = {y:g}: the turning there {cause}", (x, y)
        )
