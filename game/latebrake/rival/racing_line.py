"""The line of least curvature within the road and through the gates."""

from functools import lru_cache

import numpy as np

from latebrake.rival.hairpins import Bounds, Hairpins, turnable_line
from latebrake.storage.cache import Arrays, cached
from latebrake.track.circuit import Circuit
from latebrake.track.geometry import Floats
from latebrake.track.road import Road

EDGE_MARGIN = 0.9  # m from a car's middle to the road's edge: half its width
NO_MARGIN = 0.4  # m: two wheels are beyond the kerb
POST_MARGIN = 1.9  # m to a gate's post, with room for being leant on
BARRIER_MARGIN = 2.4  # m
FUNNEL_SLOPE = 0.7


def racing_line(circuit: Circuit, edge_margin: float = EDGE_MARGIN) -> Floats:
    """Offsets by station."""
    return _racing_line(circuit, edge_margin)


@lru_cache(maxsize=2)
def _racing_line(circuit: Circuit, edge_margin: float) -> Floats:
    def work_out() -> Arrays:
        return {"offsets": turnable_line(circuit.road, corridor(circuit, edge_margin))}

    return cached("racing-line", [circuit.exact_layout, edge_margin], work_out)["offsets"]


def corridor(circuit: Circuit, edge_margin: float = EDGE_MARGIN) -> Bounds:
    """The offsets at each station that keep a car on the road and between the posts, and get it round a hairpin."""
    spare = max(EDGE_MARGIN - edge_margin, 0.0)
    return hairpins_of(circuit).narrowed(_edges(circuit, edge_margin), _edges(circuit, -np.inf), spare)


@lru_cache(maxsize=1)
def hairpins_of(circuit: Circuit) -> Hairpins:
    def work_out() -> Arrays:
        return Hairpins.find(circuit.road, _edges(circuit, EDGE_MARGIN), _edges(circuit, -np.inf))._asdict()

    return Hairpins(**cached("hairpins", [circuit.exact_layout], work_out))


@lru_cache(maxsize=4)
def _edges(circuit: Circuit, edge_margin: float) -> Bounds:
    road = circuit.road
    right = np.maximum(road.right_edge + edge_margin, road.right_barrier + BARRIER_MARGIN)
    left = np.minimum(road.left_edge - edge_margin, road.left_barrier - BARRIER_MARGIN)
    for gate, distance in zip(circuit.gates, circuit.course.distances, strict=True):
        (station, _, rightmost), (other, _, leftmost) = (
            road.locate(x, y, road.station_at(distance)) for x, y, _ in gate.posts()
        )
        if rightmost > road.right_edge[station]:
            right = np.maximum(right, rightmost + POST_MARGIN - funnel(road, station))
        if leftmost < road.left_edge[other]:
            left = np.minimum(left, leftmost - POST_MARGIN + funnel(road, other))
    return right, left


def funnel(road: Road, station: int) -> Floats:
    """How far a bound set at one station has eased off at each. A sudden bound would trap the search in a kink."""
    return FUNNEL_SLOPE * np.abs(road.gaps_from(station))
