"""Chooses the circuit among a map's lines: beside a pit lane, in pieces, or as the two edges of the road."""

import re
from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from latebrake.track.geometry import Floats
from latebrake.track.maps.laps import one_lap
from latebrake.track.maps.lines import LEFT, RIGHT, Line, distances, gap_of, plan_of, rows_at, with_plan
from latebrake.track.maps.pieces import JOINS_M, loop_among
from latebrake.track.waypoints import MAX_WIDTH, MIN_WIDTH, LayoutError

PIT = re.compile(r"(?i)\b(pit\b|pits\b|pit_?lane|box\b|boxes\b|boxengasse|stands\b|paddock)")
LONGEST_LINES = 8  # that are tried as laps by themselves
EDGE_STEP = 5.0  # m


def lap_among(lines: list[Line]) -> tuple[Line, list[str]]:
    """The longest lap that there is, and what was done to get it. An outline may be only the site's fence."""
    lines = sorted(lines, key=lambda line: -distances(line.rows)[-1])
    roads = [line for line in lines if not PIT.search(line.name)] or lines
    paths, outlines = ([line for line in roads if line.is_outline is kind] for kind in (False, True))
    troubles: list[LayoutError] = []
    for candidates in (_candidates(paths), _between_edges(outlines), _candidates(outlines)):
        laps = []
        for line, how in candidates:
            try:
                rows, changes = one_lap(line.rows)
            except LayoutError as error:
                troubles.append(error)
            else:
                chosen = [how or f"took the longest lap among {len(lines)} lines"] * (len(lines) > 1)
                laps.append((Line(rows, line.name), chosen + changes))
        if laps:
            # Of laps as good as alike, the first: a whole line before a joined one.
            return max(laps, key=lambda lap: round(20 * np.log(_perimeter(lap[0].rows))))
    if len(lines) > 1:
        raise LayoutError(f"none of its {len(lines):,} lines makes a lap, alone or joined; at best, {troubles[0]}")
    raise troubles[0]


def _perimeter(rows: Floats) -> float:
    return float(distances(np.vstack([rows, rows[:1]]))[-1])


def _candidates(lines: list[Line]) -> Iterator[tuple[Line, str]]:
    pieces = [line for line in lines if gap_of(line.rows) > JOINS_M[0]]
    if loop := loop_among(pieces):
        names = {line.name for line in loop}
        rows = np.vstack([*(line.rows for line in loop), loop[0].rows[:1]])
        yield Line(rows, names.pop() if len(names) == 1 else ""), f"joined {len(loop)} lines into a lap"
    for line in lines[:LONGEST_LINES]:
        if not any(np.shares_memory(line.rows, piece.rows) for piece in loop or ()) or gap_of(line.rows) < JOINS_M[-1]:
            yield line, ""


def _between_edges(outlines: list[Line]) -> Iterator[tuple[Line, str]]:
    """An area with a hole, a road's width inside it all the way round, is the road itself."""
    for outer, inner in pairwise(outlines[:2]):
        if (length := distances(outer.rows)[-1]) > 3000 * EDGE_STEP:
            return
        rows = rows_at(outer.rows, np.arange(0, length, EDGE_STEP))
        edge = plan_of(rows_at(inner.rows, np.arange(0, distances(inner.rows)[-1] + 1, 1.0)))
        across = np.array([edge[np.abs(edge - place).argmin()] - place for place in plan_of(rows)])
        if len(across) and np.percentile(np.abs(across), 90) <= MAX_WIDTH:
            rows = with_plan(rows, plan_of(rows) + across / 2)
            rows[:, RIGHT] = rows[:, LEFT] = np.clip(np.abs(across), MIN_WIDTH, MAX_WIDTH) / 2
            yield Line(np.vstack([rows, rows[:1]]), outer.name), "took the middle between the road's two edges"
