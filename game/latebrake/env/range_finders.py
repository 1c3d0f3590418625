"""How far it is from a car to the road's edge or to another car, seen from above. Points are complex: x + iy."""

import cmath
import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from latebrake.api import Telemetry
from latebrake.arithmetic import clamp
from latebrake.driving.specs import LENGTH, WIDTH
from latebrake.track.geometry import Floats, pointing
from latebrake.track.road import Road

# Degrees from the nose, positive to the left. They are closest where a fast car has to see furthest.
BEARINGS = (135, 90, 65, 45, 30, 20, 12, 7, 3, 0, -3, -7, -12, -20, -30, -45, -65, -90, -135, 180)
REACH = 200.0  # m
ROAD_IN_REACH = 1.2 * REACH  # the centre line winds where a ray does not
INSET = 0.05  # m inside the edge, from where a car that is off the road measures it
ALONGSIDE = 2 * LENGTH  # m along the road within which a part of a car may be level with a point

Points = NDArray[np.complex128]


class RangeFinders:
    """A ray follows the road from station to station, so it never meets a stretch that passes over or beside it."""

    def __init__(self, road: Road) -> None:
        self._road = road
        self._sections = [
            (complex(x, y), complex(east, north), right + INSET, left - INSET)
            for (x, y, east, north), right, left in zip(
                road.frames, road.right_edge.tolist(), road.left_edge.tolist(), strict=True
            )
        ]
        self._fan = pointing(np.radians(BEARINGS))
        self._each = np.arange(len(BEARINGS))
        # The left and right edges, continued over both ends of the lap, so that the road in reach is one slice.
        self._in_reach = count = math.ceil(ROAD_IN_REACH / road.spacing)
        edges = np.stack([road.beside(road.left_edge), road.beside(road.right_edge)], 1) @ (1, 1j, 0)
        self._edges = edges.take(range(-count, road.count + count + 1), axis=0, mode="wrap").ravel()
        # A slice is read backwards or onwards from the station behind a ray: by way, then by station and edge.
        stations = count + np.array([1 - np.arange(count), np.arange(count)])
        self._order = (2 * stations[:, :, None] + (0, 1)).reshape(2, -1)
        self._to_the_left = np.tile([[-1.0, 1.0], [1.0, -1.0]], count)  # is each edge to a ray's left or its right?

    def measure(self, me: Telemetry, others: Sequence[Telemetry]) -> Floats:
        """Metres for each of the BEARINGS, from the middle of the car, up to REACH."""
        rays = self._fan * _nose(me)
        ranges, road_passed = self._to_edges(me, rays)
        near = [car for car in others if abs(self._road.gap(me.distance, car.distance)) < ROAD_IN_REACH]
        if near:
            gaps = np.array([[self._road.gap(me.distance, car.distance)] for car in near])
            on_stretch = np.abs(gaps - road_passed / 2) < np.abs(road_passed / 2) + ALONGSIDE
            ranges = np.minimum(ranges, np.where(on_stretch, _to_cars(me, near, rays), REACH).min(axis=0))
        return ranges

    def _to_edges(self, me: Telemetry, rays: Points) -> tuple[Floats, Floats]:
        """For each ray, its range, and how far along the road it gets: negative if it goes back."""
        whole, share = divmod(me.distance / self._road.spacing, 1.0)
        origin, along = self._on_road(int(whole), share, me.offset)
        ways = ((rays * along.conjugate()).real > 0.0).astype(np.intp)  # 0 is back along the road, and 1 onwards
        edges = self._edges[2 * (int(whole) % self._road.count) :].take(self._order) - origin
        # A ray has left the road at the first point of an edge that is on its wrong side.
        points, lefts = (edges * self._to_the_left).view(float).reshape(-1, 2), (1j * rays).view(float).reshape(-1, 2)
        is_crossed = ((lefts @ points.T) < 0.0).reshape(len(rays), 2, -1)[self._each, ways, 2:]
        is_crossed[:, -1] = True  # the end of the road in reach
        last_in = is_crossed.argmax(axis=1)
        passed = last_in // 2 + 1
        before, after = edges[ways, last_in], edges[ways, last_in + 2]
        across = (after - before).conjugate()
        with np.errstate(divide="ignore", invalid="ignore"):
            ranges = (before * across).imag / (rays * across).imag
        ranges[passed == self._in_reach - 1] = REACH
        return np.fmin(ranges, REACH), (2 * ways - 1) * self._road.spacing * passed

    def _on_road(self, station: int, share: float, offset: float) -> tuple[complex, complex]:
        """The point of the road nearest to a car, and the road's direction there."""
        before, after = (self._sections[each % self._road.count] for each in (station, station + 1))
        centre, along, right, left = (a + (b - a) * share for a, b in zip(before, after, strict=True))
        return centre + 1j * along * clamp(offset, right.real, left.real), along


def _to_cars(me: Telemetry, cars: Sequence[Telemetry], rays: Points) -> Floats:
    """By car and ray, the range to its outline, or REACH."""
    into_its_frame = np.array([[_nose(car).conjugate()] for car in cars])
    starts = np.array([[complex(me.x - car.x, me.y - car.y)] for car in cars]) * into_its_frame
    rays = rays * into_its_frame
    corners = np.copysign(LENGTH / 2, rays.real) + 1j * np.copysign(WIDTH / 2, rays.imag)  # the furthest along each
    near, far = -corners - starts, corners - starts
    with np.errstate(divide="ignore", invalid="ignore"):  # a ray may be parallel to a side
        enters = np.maximum(near.real / rays.real, near.imag / rays.imag).clip(0.0)
        leaves = np.minimum(far.real / rays.real, far.imag / rays.imag)
    return np.where(enters < leaves, enters, REACH)


def _nose(car: Telemetry) -> complex:
    return cmath.rect(1.0, math.radians(car.heading))
