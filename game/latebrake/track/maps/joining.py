"""Finds the circuit among a map's lines: beside a pit lane, in pieces, or as the two edges of the road."""

import re
from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from latebrake.track.geometry import Floats
from latebrake.track.maps.laps import one_lap
from latebrake.track.maps.lines import LEFT, RIGHT, Line, distances, plan_of, rows_at, with_plan
from latebrake.track.waypoints import MAX_WIDTH, MIN_WIDTH, LayoutError

PIT = re.compile(r"(?i)\b(pit\b|pits\b|pit_?lane|box\b|boxes\b|boxengasse|stands\b|paddock)")
JOINS_M = (0.5, 25.0)  # between the ends of two pieces: sharing a point, or drawn by hand
MOST_TRIES = 3000  # of pieces, in the search for a loop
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
    raise troubles[0]


def _perimeter(rows: Floats) -> float:
    return float(distances(np.vstack([rows, rows[:1]]))[-1])


def _candidates(lines: list[Line]) -> Iterator[tuple[Line, str]]:
    pieces = [line for line in lines if _gap(line) > JOINS_M[0]]
    loops = (_loop_of(pieces, join, may_turn) for join in JOINS_M for may_turn in (False, True))
    if loop := next(filter(None, loops), None):
        names = {line.name for line in loop}
        rows = np.vstack([*(line.rows for line in loop), loop[0].rows[:1]])
        yield Line(rows, names.pop() if len(names) == 1 else ""), f"joined {len(loop)} lines into a lap"
    for line in lines[:LONGEST_LINES]:
        if not any(np.shares_memory(line.rows, piece.rows) for piece in loop or ()) or _gap(line) < JOINS_M[-1]:
            yield line, ""


def _gap(line: Line) -> float:
    first, last = plan_of(line.rows[[0, -1]])
    return float(abs(last - first))


def _loop_of(pieces: list[Line], join: float, may_turn: bool) -> list[Line]:
    """The longest loop of two or more pieces, end to start. With `may_turn`, some were drawn backwards."""
    ways = pieces + [Line(piece.rows[::-1], piece.name) for piece in pieces] * may_turn
    if len(pieces) < 2:
        return []
    starts, ends = (plan_of(np.array([way.rows[at] for way in ways])) for at in (0, -1))
    lengths = [distances(way.rows)[-1] for way in ways]
    best: list[int] = []
    chains = [[first] for first in reversed(range(min(len(pieces), LONGEST_LINES)))]
    for _ in range(MOST_TRIES):
        if not chains:
            break
        chain = chains.pop()
        if abs(ends[chain[-1]] - starts[chain[0]]) <= join and len(chain) > 1:
            best = max(best, chain, key=lambda loop: round(sum(lengths[way] for way in loop)))
            continue
        used = {way % len(pieces) for way in chain}
        gaps = np.abs(starts - ends[chain[-1]])
        nearest = [way for way in np.flatnonzero(gaps <= join).tolist() if way % len(pieces) not in used]
        chains += [[*chain, way] for way in sorted(nearest, key=lambda way: gaps[way])[3::-1]]
    return [ways[way] for way in best]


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
