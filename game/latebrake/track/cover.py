"""Where a road has something over it: a tunnel's roof, or another road."""

import numpy as np
from numpy.typing import NDArray

from latebrake.track.centre_line import BRIDGE_CLEARANCE, neighbourhoods
from latebrake.track.road import Road


def covered(road: Road) -> NDArray[np.bool_]:
    is_covered = road.tunnels.copy()
    middles = road.beside((road.left_barrier + road.right_barrier) / 2)
    half_widths = (road.left_barrier - road.right_barrier) / 2
    if np.ptp(middles[:, 2]) >= BRIDGE_CLEARANCE:
        for here, near in neighbourhoods(road.points):
            east, north, up = (middles[near, axis] - middles[here, axis, None] for axis in range(3))
            is_over = np.hypot(east, north) < half_widths[near] + road.left_edge[here, None]
            is_covered[here] |= (is_over & (up > BRIDGE_CLEARANCE - 0.5)).any(axis=1)
    return is_covered
