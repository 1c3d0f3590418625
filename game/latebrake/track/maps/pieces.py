"""Joins lines end to end into a loop, as a map that has a circuit in pieces needs."""

import numpy as np

from latebrake.track.maps.lines import Line, Plan, distances, plan_of

JOINS_M = (0.5, 25.0)  # between the ends of two pieces: sharing a point, or drawn by hand
FIRST_PIECES = 8  # the longest, from which a search begins
MOST_TRIES = 3000  # of pieces, in one search
MOST_BRANCHES = 4  # that are followed from one end
MOST_MEETING = 32  # pieces that are looked at from one end


def loop_among(pieces: list[Line]) -> list[Line]:
    """The longest piece comes first in `pieces`. A tidy loop is preferred, but not a roundabout to a circuit."""
    if len(pieces) < 2:
        return []
    backwards = [Line(piece.rows[::-1], piece.name) for piece in pieces]
    searches = [_Search(ways, len(pieces), join) for join in JOINS_M for ways in (pieces, pieces + backwards)]
    loops = [search.longest_loop() for search in searches]
    lengths = [sum(distances(piece.rows)[-1] for piece in loop) for loop in loops]
    return next(loop for loop, length in zip(loops, lengths, strict=True) if length >= max(lengths) / 2)


class _Search:
    """A way is a piece in one direction, and those of one piece are `pieces` apart."""

    def __init__(self, ways: list[Line], pieces: int, join: float) -> None:
        self._ways, self._pieces, self._join = ways, pieces, join
        self._starts, self._ends = (plan_of(np.array([way.rows[at] for way in ways])) for at in (0, -1))
        self._onward = [
            [after for after in near if after % pieces != way % pieces]
            for way, near in enumerate(_nearest_first(self._starts, self._ends, join))
        ]

    def longest_loop(self) -> list[Line]:
        """Of two or more pieces."""
        alive = self._without_dead_ends()
        lengths = {way: float(distances(self._ways[way].rows)[-1]) for way in alive}
        best: list[int] = []
        best_length = 0
        chains = [[first] for first in sorted(way for way in alive if way < self._pieces)[:FIRST_PIECES][::-1]]
        for _ in range(MOST_TRIES):
            if not chains:
                break
            chain = chains.pop()
            if abs(self._ends[chain[-1]] - self._starts[chain[0]]) <= self._join and len(chain) > 1:
                if (length := round(sum(lengths[way] for way in chain))) > best_length:
                    best, best_length = chain, length
                continue
            used = {way % self._pieces for way in chain}
            onward = [way for way in self._onward[chain[-1]] if way in alive and way % self._pieces not in used]
            chains += [[*chain, way] for way in onward[:MOST_BRANCHES][::-1]]
        return [self._ways[way] for way in best]

    def _without_dead_ends(self) -> set[int]:
        """The streets round a circuit are often longer than its pieces, but most lead from nowhere or to nowhere."""
        alive = set(range(len(self._ways)))
        while True:
            reached = {after for way in alive for after in self._onward[way]}
            left = {way for way in alive & reached if not alive.isdisjoint(self._onward[way])}
            if left == alive:
                return alive
            alive = left


def _nearest_first(starts: Plan, ends: Plan, within: float) -> list[list[int]]:
    """For each end, the starts that are near it."""
    eastwards = np.argsort(starts.real, kind="stable")
    firsts, lasts = (np.searchsorted(starts.real[eastwards], ends.real + side * (within + 1)) for side in (-1, 1))
    found = []
    for end, first, last in zip(ends, firsts, lasts, strict=True):
        near = np.sort(eastwards[first:last])
        gaps = np.abs(starts[near] - end)
        found.append(
            near[np.argsort(gaps, kind="stable")[: min(np.count_nonzero(gaps <= within), MOST_MEETING)]].tolist()
        )
    return found
