"""A pit lane: a slip road in, a walled lane past a box for each car, and a slip road out."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from latebrake.track.geometry import Floats, Patch, Pose, ramp, smooth_floor
from latebrake.track.road import Road

SPEED_LIMIT = 60 / 3.6  # m/s
SLIP_STATIONS = 20
OPEN_STATIONS = 19  # of a slip road, before the wall begins
BAY_STATIONS = 4  # for each box: room to steer in and out between two parked cars
BOX_SIZE = (7.0, 3.2)  # m, long and wide
# Across the lane, in metres out from the road's edge.
WALL_FACE, WALL_BACK = 3.6, 4.4
FAST_LANE = 6.8  # its middle
DIVIDER = 8.6  # between that and the boxes
BOXES = 10.3  # their middles
DOORS, GARAGE_BACKS = 13.4, 19.4
VERGE = 3.5  # between a slip road's tip and the barrier


def stations_for(boxes: int) -> int:
    return 2 * SLIP_STATIONS + BAY_STATIONS * boxes + 1


def way_in(count: int) -> Floats:
    """For each station of a lane that long: 0 at its tips, and 1 or more beside the boxes."""
    rows = np.arange(count)
    return np.minimum(rows, rows[::-1]) / SLIP_STATIONS


def steady_edge(road: Road, side: int) -> Floats:
    """Metres from the centre line to the road's edge, without the dents that a wall should not follow."""
    return -smooth_floor(-side * road.edge(side), 12)


def _metres(line: Floats) -> Floats:
    return np.append(0.0, np.linalg.norm(np.diff(line, axis=0), axis=1).cumsum())


@dataclass(frozen=True, eq=False)
class PitLane:
    """Its lines are offsets, one for each of its `stations`. `along` is metres of the road from its first."""

    road: Road
    side: int  # +1 left of the road, −1 right
    first: int
    box_count: int

    @cached_property
    def stations(self) -> NDArray[np.intp]:
        return (self.first + np.arange(stations_for(self.box_count))) % self.road.count

    @cached_property
    def length(self) -> float:
        return (len(self.stations) - 1) * self.road.spacing

    @cached_property
    def limit_begins(self) -> float:
        """`along` at the wall's first end. The other is as far from the lane's end."""
        return OPEN_STATIONS * self.road.spacing

    @cached_property
    def limit_ends(self) -> float:
        return self.length - self.limit_begins

    @property
    def walled(self) -> slice:
        return slice(OPEN_STATIONS, -OPEN_STATIONS)

    @property
    def built_up(self) -> slice:
        """The stations with garages."""
        return slice(SLIP_STATIONS, -SLIP_STATIONS)

    def along(self, distance: float) -> float:
        """Negative before the lane, and over its `length` after it."""
        middle, half, lap = self._placing
        return math.remainder(distance - middle, lap) + half

    @cached_property
    def _placing(self) -> tuple[float, float, float]:
        return self.distance(self.length / 2.0), self.length / 2.0, self.road.length

    def distance(self, along: float) -> float:
        return self.first * self.road.spacing + along

    @cached_property
    def _edge(self) -> Floats:
        edge, steady = self.side * self.road.edge(self.side), steady_edge(self.road, self.side)
        return edge[self.stations] + (steady - edge)[self.stations] * self._eased(0.0, 0.8)

    def _eased(self, start: float, end: float) -> Floats:
        return ramp(way_in(len(self.stations)), start, end)

    def out(self, metres: Floats | float) -> Floats:
        """The line that is this far out from the road's edge."""
        return self.side * (self._edge + metres)

    @cached_property
    def inner(self) -> Floats:
        """Where its asphalt begins."""
        parted = self._eased(0.4, OPEN_STATIONS / SLIP_STATIONS)
        edge = self.road.edge(self.side)[self.stations]
        return edge + (self.out(WALL_FACE) - edge) * parted

    @cached_property
    def outer(self) -> Floats:
        return self.out(DOORS * self._eased(0.0, 1.0))

    @cached_property
    def barrier(self) -> Floats:
        return self.out(VERGE + (DOORS - VERGE) * self._eased(0.0, 1.0))

    @cached_property
    def path(self) -> Floats:
        """From the side of the road, along the fast lane and back."""
        return self.out(-1.3 + (FAST_LANE + 1.3) * self._eased(0.0, 0.9))

    @cached_property
    def _spans(self) -> dict[int, list[float]]:
        lines = self.side * np.array([self.road.edge(self.side)[self.stations], self.inner, self.outer])
        return dict(zip(self.stations.tolist(), lines.T.tolist(), strict=True))

    def covers(self, station: int, offset: float, off_road: float = 0.0) -> bool:
        """Whether a place is on its asphalt, and that far from the road."""
        if not (span := self._spans.get(station)):
            return False
        edge, inner, outer = span
        out = self.side * offset
        return inner <= out <= outer and edge + off_road <= out

    def points(self, line: Floats) -> Floats:
        return self.road.beside(line, self.stations)

    def offset_at(self, line: Floats, along: float) -> float:
        return float(np.interp(along / self.road.spacing, np.arange(len(line)), line))

    def pose_on(self, line: Floats, along: float) -> Pose:
        """Facing along the line."""
        points = self.points(line).T
        behind, here, ahead = (
            np.array([self.offset_at(axis, along + step) for axis in points]) for step in (-1.5, 0, 1.5)
        )
        east, north, up = (ahead - behind).tolist()
        x, y, z = here.tolist()
        return Pose(x, y, z, math.atan2(north, east), math.atan2(up, math.hypot(east, north)))

    @cached_property
    def _trail(self) -> Floats:
        """Rows of metres driven, x, y, and the direction of the boxes."""
        points = self.points(self.path)[:, :2]
        return np.vstack([_metres(points), points.T, self.side * self.road.normals[self.stations].T])

    def driven(self, along: float) -> float:
        """Metres of its path, which in a bend are not those of the road."""
        return self.offset_at(self._trail[0], along)

    def beside_path(self, driven: float, shift: float) -> tuple[float, float]:
        """The point that far along its path, and `shift` towards the boxes."""
        x, y, east, north = (float(np.interp(driven, self._trail[0], row)) for row in self._trail[1:])
        return x + east * shift, y + north * shift

    @cached_property
    def _marks(self) -> list[float]:
        """`along` at the ends and the middle of every bay. Bays are equally long on the ground, however it bends."""
        line = self.points(self.out(BOXES))[self.built_up]
        metres = _metres(line)
        rows = np.interp(np.linspace(0, metres[-1], 2 * self.box_count + 1), metres, np.arange(len(line)))
        marks: list[float] = ((SLIP_STATIONS + rows) * self.road.spacing).tolist()
        return marks

    @property
    def bays(self) -> list[float]:
        """`along` where each bay begins, and where the last ends."""
        return self._marks[::2]

    @cached_property
    def bay_of_car(self) -> list[int]:
        """Backwards from near the exit, and every other one first, so that a small field has room."""
        bays = [(-3 - bay) % self.box_count for bay in range(self.box_count)]
        return bays[::2] + bays[1::2]

    @cached_property
    def stops(self) -> list[float]:
        """`along` at each car's box."""
        return [self._marks[2 * bay + 1] for bay in self.bay_of_car]

    @cached_property
    def boxes(self) -> tuple[Patch, ...]:
        return tuple(Patch(self.pose_on(self.out(BOXES), stop), *BOX_SIZE) for stop in self.stops)
