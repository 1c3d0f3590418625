"""A ribbon's barriers as convex solids that a car can slide along."""

import numpy as np
from numpy.typing import NDArray

from latebrake.track.geometry import Floats, bends
from latebrake.track.pit_lane import WALL_BACK, WALL_FACE, PitLane
from latebrake.track.road import Road

HEIGHT = 3.5  # m; taller than it looks, so that a car in the air stays on the circuit
FOOTING = 1.5  # m below the road
THICKNESS = 0.5
TOLERANCE = 0.05  # m by which a flat piece may stray from the curve
LONGEST = 50.0  # m
# A car snags on the bare end of a piece, or the edge of a triangle. So each end tapers away inside its neighbour.
TAPER_LENGTH, TAPER_DEPTH = 2.5, 0.1
UPRIGHT = np.array([0.0, 0.0, 1.0])


def barrier_solids(road: Road) -> Floats:
    """The corners of every piece, as (pieces, corners, 3)."""
    # Square to the banking: an upright wall would leave a car the speed at which it was climbing, and throw it.
    ups = np.column_stack([road.normals * road.banks[:, None], np.ones(road.count)])
    return np.vstack([_pieces(road.beside(road.barrier(side)), side, ups) for side in (-1, 1)])


def pit_wall_solids(lane: PitLane) -> Floats:
    """Cars slide along both of its faces, so each piece comes to a point inside the next."""
    face, back = (lane.points(lane.out(metres))[lane.walled] for metres in (WALL_FACE, WALL_BACK))
    middle = (face + back) / 2
    steps, curvature = bends(middle)
    joints = np.r_[0, 1 + _joints(steps[1:-1], curvature[1:-1]), len(middle) - 1]
    starts, ends = joints[:-1], joints[1:]
    before, after = middle[np.maximum(starts - 1, 0)], middle[np.minimum(ends + 1, len(middle) - 1)]
    return _raised(np.stack([before, face[starts], face[ends], after, back[ends], back[starts]], axis=1))


def _joints(steps: Floats, curvature: Floats) -> NDArray[np.intp]:
    """The points of a line at which a new piece begins."""
    need = (steps * np.maximum(np.sqrt(np.abs(curvature) / (8 * TOLERANCE)), 1 / LONGEST)).cumsum()
    return np.flatnonzero(np.diff(need.astype(int), prepend=-1))


def _raised(plan: Floats, ups: Floats = UPRIGHT) -> Floats:
    return np.hstack([plan + ups * height for height in (-FOOTING, HEIGHT)])


def _pieces(line: Floats, side: int, ups: Floats) -> Floats:
    joints = _joints(*bends(line))
    starts = line[joints]
    ends = np.roll(starts, -1, axis=0)
    along = (ends - starts) / np.linalg.norm(ends - starts, axis=1, keepdims=True)
    away = side * np.cross((0, 0, 1), along)

    def taper(direction: Floats) -> Floats:
        """Follow a neighbour that bends away from the road; go straight on into one that bends towards it."""
        depth = np.maximum((direction * away).sum(axis=1, keepdims=True), 0.0)
        onward = (direction * along).sum(axis=1, keepdims=True)
        offset: Floats = TAPER_LENGTH * (along * onward + away * depth) + away * TAPER_DEPTH
        return offset

    before, after = starts + taper(-np.roll(along, 1, axis=0)), ends + taper(np.roll(along, -1, axis=0))
    plan = np.stack([before, starts, ends, after, starts + away * THICKNESS, ends + away * THICKNESS], axis=1)
    return _raised(plan, ups[np.column_stack([joints, np.roll(joints, -1)])[:, [0, 0, 1, 1, 0, 1]]])
