"""The smoothest line between two bounds."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from latebrake.rival.ring_solver import solve_ring
from latebrake.track.geometry import Floats, smooth_loop
from latebrake.track.road import Road

# Least curvature alone takes the long way round a slow corner. Length is costed too, by how bent the road is there.
SHORTNESS = 3.0
CORNER_M = 12.0  # over which that is judged
MAX_STEPS = 60
SETTLED = 1e-10  # the barrier weight at which the line no longer moves


def least_curvature(road: Road, right: Floats, left: Floats, shortness: Floats | float = SHORTNESS) -> Floats:
    """The offsets between `right` and `left` that minimise squared curvature, by interior-point Newton steps."""
    margin = (left - right) / 10
    offsets = np.clip(smooth_loop((right + left) / 2, 4.0), right + margin, left - margin)
    pull = shortness * smooth_loop(np.abs(road.curvature), CORNER_M / road.spacing) ** 2
    barrier = 1e-4
    right_push, left_push = barrier / (offsets - right), barrier / (left - offsets)
    for _ in range(MAX_STEPS):
        right_room, left_room = offsets - right, left - offsets
        barrier = 0.1 * float(np.mean(right_push * right_room + left_push * left_room))
        if barrier < SETTLED:
            break
        gradient, diagonal, next_one, next_two = _linearise(road, offsets, pull)
        step = solve_ring(
            diagonal + right_push / right_room + left_push / left_room,
            next_one,
            next_two,
            barrier / right_room - barrier / left_room - gradient,
        )
        right_change = (barrier - right_push * step) / right_room - right_push
        left_change = (barrier + left_push * step) / left_room - left_push
        offsets = offsets + step * _safe_share(-step / right_room, step / left_room)
        share = _safe_share(-right_change / right_push, -left_change / left_push)
        right_push, left_push = right_push + share * right_change, left_push + share * left_change
    return offsets


def _safe_share(*shrinkings: Floats) -> float:
    """How much of a step can be taken while all that it shrinks stays above zero."""
    return 0.98 / max(0.98, *(float(shrinking.max()) for shrinking in shrinkings))


def _linearise(road: Road, offsets: Floats, pull: Floats) -> tuple[Floats, Floats, Floats, Floats]:
    """The cost's gradient, and the three diagonals of its Gauss–Newton Hessian.

    Each station costs turn² / span. As complex numbers, a normal divided by a step gives at once how
    moving along that normal stretches the step (real part) and swings it (imaginary part).
    """
    normals = road.normals @ (1, 1j)
    points = road.points[:, :2] @ (1, 1j) + normals * offsets
    steps = _next(points) - points
    lengths = np.abs(steps)
    by_start, by_end = -normals / steps, _next(normals) / steps
    turns = np.angle(steps / _last(steps))
    spans = (lengths + _last(lengths)) / 2
    start_stretch, end_stretch = by_start.real * lengths, by_end.real * lengths

    scale, bend = spans**-0.5, turns / (4 * spans)
    behind = scale * (-_last(by_start.imag) - bend * _last(start_stretch))
    here = scale * (by_start.imag - _last(by_end.imag) - bend * (start_stretch + _last(end_stretch)))
    ahead = scale * (by_end.imag - bend * end_stretch)
    residuals = scale * turns

    gradient = here * residuals + _last(ahead * residuals) + _next(behind * residuals)
    gradient += pull * start_stretch + _last(pull * end_stretch)
    diagonal = here**2 + _last(ahead**2) + _next(behind**2)
    diagonal += pull * lengths * by_start.imag**2 + _last(pull * lengths * by_end.imag**2)
    next_one = here * ahead + _next(behind * here) + pull * lengths * by_start.imag * by_end.imag
    return gradient, diagonal, next_one, _next(behind * ahead)


def _next(values: NDArray[Any]) -> NDArray[Any]:
    return np.concatenate((values[1:], values[:1]))


def _last(values: NDArray[Any]) -> NDArray[Any]:
    return np.concatenate((values[-1:], values[:-1]))
