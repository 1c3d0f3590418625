"""Corners that are about as tight as a car can turn at full lock, or tighter."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from latebrake.rival.least_curvature import SHORTNESS, least_curvature
from latebrake.track.geometry import Floats, bends, smooth_floor
from latebrake.track.road import Road

TURNING_RADIUS = 9.0  # m that every car can turn in
ABREAST_RADIUS = 13.0  # m of the widest line, under which two cars cannot both make the turn
HAIRPIN_M = 14.0  # each side of the tightest part
NOSE_ROOM = 1.2  # m more from the inside, which a car at full lock cuts across
SLACK = 0.5  # m each side of the one line
WIDENING, MAX_WIDENINGS = 0.6, 12  # m at a time
SHORTENINGS = (0.7, 0.7, 0.5, 0.5, 0.0)

Bounds = tuple[Floats, Floats]  # the rightmost and leftmost offsets, by station


def turnable_line(road: Road, bounds: Bounds, radius: float = TURNING_RADIUS) -> Floats:
    """The line of least curvature, made longer wherever the short way is tighter than `radius`."""
    shortness = np.full(road.count, SHORTNESS)
    line = least_curvature(road, *bounds, shortness)
    for kept in SHORTENINGS:
        if not (is_tight := np.abs(_curvature(road, line)) * radius > 1).any():
            break
        shortness *= 1 - (1 - kept) * _around(road, is_tight)
        line = least_curvature(road, *bounds, shortness)
    return line


class Hairpins(NamedTuple):
    """Where there is no room for two cars, all keep to one line, which swings out over the run-off if it must."""

    line: Floats
    shares: Floats  # by station, how far they keep to it: from 0 to 1

    @classmethod
    def find(cls, road: Road, edges: Bounds, barriers: Bounds) -> "Hairpins":
        (right, left), line = edges, np.zeros(road.count)
        if np.abs(road.curvature).max() * ABREAST_RADIUS > 1:
            line = least_curvature(road, right, left, 0.0)
        curvature = _curvature(road, line)
        lefts, rights = (_around(road, side * curvature * ABREAST_RADIUS > 1) for side in (1, -1))
        shares, room = np.maximum(lefts, rights), np.minimum(NOSE_ROOM, (left - right) / 3)
        right, left = right + room * rights, left - room * lefts
        for _ in range(MAX_WIDENINGS if shares.any() else 0):
            line = least_curvature(road, right, left, SHORTNESS * (1 - shares))
            tightness = _curvature(road, line) * TURNING_RADIUS
            if np.abs(tightness).max() <= 1:
                break
            right = np.maximum(right - WIDENING * _around(road, tightness > 1), barriers[0])
            left = np.minimum(left + WIDENING * _around(road, tightness < -1), barriers[1])
        return cls(line, shares)

    def narrowed(self, bounds: Bounds, barriers: Bounds, spare: float) -> Bounds:
        """`bounds`, closed in to within `spare` metres of the one line."""
        (right, left), line = bounds, self.line
        rightmost = np.minimum(np.maximum(line - spare, barriers[0]), line) - SLACK
        leftmost = np.maximum(np.minimum(line + spare, barriers[1]), line) + SLACK
        return right + self.shares * (rightmost - right), left + self.shares * (leftmost - left)


def _curvature(road: Road, line: Floats) -> Floats:
    return bends(road.beside(line))[1]


def _around(road: Road, stations: NDArray[np.bool_]) -> Floats:
    """1 at those stations and near them, easing away to 0."""
    reach = round(HAIRPIN_M / road.spacing)
    shares = 1.0 - smooth_floor(smooth_floor(np.where(stations, 0.0, 1.0), reach), reach)
    return np.where(shares > 1e-6, shares, 0.0)
