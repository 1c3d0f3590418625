"""What lies at each side of a ribbon: kerbs, paved shoulders and gravel. The wheels feel what the scene draws."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from latebrake.track.geometry import Floats, ramp, smooth_loop
from latebrake.track.pit_lane import PitLane
from latebrake.track.road import Road

KERB_CURVATURE = 1 / 220  # 1/m from which a bend has kerbs
STEEPEST_KERB = 0.15  # of bank
WIDEST_SHOULDER = 2.05  # m; a strip this narrow is paved
GRASS_BEFORE_GRAVEL = 1.6  # m


class Verge(NamedTuple):
    """One side's, by station."""

    is_paved: NDArray[np.bool_]
    gravel: Floats  # the offset from which it reaches to the barrier


def kerbed(road: Road) -> NDArray[np.bool_]:
    """The stations where each edge of the road is a kerb."""
    is_bend = smooth_loop(np.abs(road.curvature), 5.0) > KERB_CURVATURE
    kerbs: NDArray[np.bool_] = is_bend & ~road.dirt & ~road.tunnels & (np.abs(road.banks) < STEEPEST_KERB)
    return kerbs


def verge_of(road: Road, side: int, lane: PitLane | None) -> Verge:
    """Gravel is on the outside of a bend, where the run-off is deep."""
    edge, barrier = road.edge(side).copy(), road.barrier(side)
    is_paved = (np.abs(barrier - edge) < WIDEST_SHOULDER) & ~road.dirt
    if lane and lane.side == side:
        edge[lane.stations] = lane.outer
    depth = np.abs(barrier - edge)
    outside = ramp(smooth_loop(-side * road.curvature, 8.0), 0.002, 0.006) * ~road.dirt
    grass = np.maximum(GRASS_BEFORE_GRAVEL, 0.25 * depth - 1.0)
    return Verge(is_paved, barrier - side * np.maximum(depth - grass, 0) * ramp(depth, 5.0, 8.5) * outside)
