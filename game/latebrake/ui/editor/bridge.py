"""Lifts one road over another where they cross."""

from dataclasses import replace

import numpy as np

from latebrake.track.centre_line import BRIDGE_CLEARANCE, INNER_RUN_OFF
from latebrake.track.geometry import Floats
from latebrake.ui.editor.layout import Layout
from latebrake.ui.editor.sketch import Place, Sketch

HEADROOM = BRIDGE_CLEARANCE + 2.0  # m; the game rounds off a crest
RAMP_SLOPE = 0.08
DECK = 30.0  # m to each side of the crossing
NEAR_ENOUGH = 45.0  # m from the deck's end, within which a point that is there already will do


def bridged(layout: Layout, at: Place) -> Sketch:
    """Of the two ways to do it, the one that leaves fewer problems, and then the one that keeps the start level."""
    road = layout.road
    assert road
    one, _ = layout.nearest_station(at)
    is_elsewhere = np.abs(road.gaps_from(one)) > 3 * (road.left_edge[one] - road.right_edge[one])
    other = int(np.where(is_elsewhere, np.hypot(*(road.points[:, :2] - at).T), np.inf).argmin())
    under, over = sorted(
        (one, other), key=lambda station: (round(road.points[station, 2]), abs(road.gaps_from(0)[station]))
    )
    ways = [_lifted(layout, over, under), _lifted(layout, under, over)]
    return min(ways, key=lambda sketch: len(Layout(sketch).problems))


def _lifted(layout: Layout, over: int, under: int) -> Sketch:
    road = layout.road
    assert road
    both = [over, under]
    leans = np.abs(road.banks[both]) * (road.left_edge[both] + INNER_RUN_OFF)
    top = float(road.points[under, 2] + HEADROOM + leans.sum())
    # Points hold the deck up and the lower road down, so add any that are missing.
    sketch, gaps = layout.sketch, [road.gaps_from(station)[layout.stations] for station in both]
    ends = [
        (station + side * round(DECK / road.spacing)) % road.count
        for station, gap in zip(both, gaps, strict=True)
        for side in (-1, 1)
        if not ((side * gap > 0) & (side * gap < DECK + NEAR_ENOUGH)).any()
    ]
    stations = layout.stations.tolist()
    for station in sorted(ends, key=lambda station: (station - stations[0]) % road.count, reverse=True):
        index, point = layout.point_on_road(station)
        sketch = sketch.inserted(index, point)
        stations.insert(index, station)

    from_deck, from_below = (_beyond_neighbours(road.gaps_from(station)[stations]) for station in both)
    ramp = np.maximum(
        from_deck * RAMP_SLOPE / (top - road.points[under, 2]), from_deck / (from_deck + from_below + 1e-9)
    )
    heights = top - ramp * (top - road.points[under, 2])
    points = (
        replace(point, z=max(point.z, round(height, 1))) if share < 0.99 else point
        for point, height, share in zip(sketch.points, heights.tolist(), ramp, strict=True)
    )
    return replace(sketch, points=tuple(points))


def _beyond_neighbours(gaps: Floats) -> Floats:
    """How far each point is along the road, past the nearest one on its side of a place."""
    ahead, behind = gaps[gaps > 0].min(initial=np.inf), -gaps[gaps <= 0].max(initial=-np.inf)
    beyond: Floats = np.where(gaps > 0, gaps - ahead, -gaps - behind)
    return beyond
