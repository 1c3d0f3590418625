"""Poses and boxes. X is east, Y north, Z up; heading is in radians, anticlockwise from east."""

import math
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float64]


class Pose(NamedTuple):
    """A place on the ground and the way to face there."""

    x: float
    y: float
    z: float
    heading: float
    pitch: float = 0.0  # positive is nose up
    roll: float = 0.0  # positive raises the right side

    def shifted(self, ahead: float = 0.0, left: float = 0.0) -> "Pose":
        cos, sin = math.cos(self.heading), math.sin(self.heading)
        return self._replace(
            x=self.x + ahead * cos - left * sin,
            y=self.y + ahead * sin + left * cos,
            z=self.z + ahead * math.tan(self.pitch) - left * math.tan(self.roll),
        )


@dataclass(frozen=True, slots=True)
class Patch:
    """A rectangle on the ground, `length` along the heading of its centre."""

    centre: Pose
    length: float
    width: float
    _frame: tuple[float, ...] = field(
        init=False, repr=False, compare=False
    )  # since each car asks twelve times a second

    def __post_init__(self) -> None:
        x, y, _, heading, *_ = self.centre
        object.__setattr__(self, "_frame", (x, y, math.cos(heading), math.sin(heading)))

    def contains(self, x: float, y: float) -> bool:
        middle_x, middle_y, cos, sin = self._frame
        east, north = x - middle_x, y - middle_y
        return abs(north * cos - east * sin) * 2.0 <= self.width and abs(east * cos + north * sin) * 2.0 <= self.length


def ramp(values: Floats, start: float, end: float) -> Floats:
    share = np.clip((values - start) / (end - start), 0, 1)
    return share * share * (3 - 2 * share)


def smooth_loop(values: Floats, sigma: float) -> Floats:
    """Blur a closed loop of values with a Gaussian `sigma` samples wide."""
    reach = math.ceil(3 * sigma)
    kernel = np.exp(-0.5 * (np.arange(-reach, reach + 1) / sigma) ** 2)
    return np.convolve(np.pad(values, reach, mode="wrap"), kernel / kernel.sum(), mode="valid")


def lowest_within(values: Floats, reach: int) -> Floats:
    """For each sample of a closed loop, the least of those up to `reach` away."""
    windows = np.lib.stride_tricks.sliding_window_view(np.pad(values, reach, mode="wrap"), 2 * reach + 1)
    lowest: Floats = windows.min(axis=1)
    return lowest


def smooth_floor(values: Floats, reach: int) -> Floats:
    """A smooth closed loop that is nowhere above `values`, easing into each dip over `reach` samples."""
    return np.minimum(values, smooth_loop(lowest_within(values, reach), reach / 2))


def shorter_way(steps: NDArray[np.intp], count: int) -> NDArray[np.intp]:
    """So many samples onwards round a loop of `count`, as the shorter way; negative where that is backwards."""
    return (steps + count // 2) % count - count // 2


def bends(points: Floats) -> tuple[Floats, Floats]:
    """For a closed loop seen from above: each point's distance to the next, and its curvature (left is +)."""
    steps = np.roll(points[:, :2], -1, axis=0) - points[:, :2]
    lengths = np.hypot(steps[:, 0], steps[:, 1])
    headings = np.arctan2(steps[:, 1], steps[:, 0])
    turns = (headings - np.roll(headings, 1) + np.pi) % (2 * np.pi) - np.pi
    return lengths, 2 * turns / (lengths + np.roll(lengths, 1))


def pointing(angles: ArrayLike) -> NDArray[np.complex128]:
    """Unit complex numbers. Not `np.exp`, whose complex form Wine lacks."""
    unit: NDArray[np.complex128] = np.cos(angles) + 1j * np.sin(angles)
    return unit
