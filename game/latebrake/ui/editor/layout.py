"""The road that a sketch makes, and all that the game's own checks have against it."""

import math
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from latebrake.track.centre_line import CROSSING, FAR_FROM_ORIGIN, build_road
from latebrake.track.geometry import Floats
from latebrake.track.road import Road
from latebrake.track.waypoints import LayoutError, Waypoint
from latebrake.ui.editor.sketch import Place, Sketch, point_at

SAME_PROBLEM = 25.0  # m within which two marks would say the same
MOST_MISFITS = 8  # each costs another attempt at the road
MOST_SAMPLES = 3000  # of the road, when the points are matched to it

Stations = NDArray[np.intp]


class Problem(NamedTuple):
    words: str
    at: Place | None

    @property
    def is_crossing(self) -> bool:
        return self.words == CROSSING


class Layout:
    """`road` is None while the points make none. With no `problems`, the game accepts the sketch."""

    def __init__(self, sketch: Sketch) -> None:
        self.sketch = sketch
        self.problems: list[Problem] = []
        self._findings: list[tuple[Road, NDArray[np.bool_], str]] = []
        self._built = list(sketch.points)
        self.road = self._build()
        self.faulty = np.zeros(self.road.count if self.road else 0, bool)  # by station
        for road, faulty, fault in sorted(self._findings, key=lambda finding: finding[2] != CROSSING):
            self._mark(road, faulty, fault)

    def _build(self) -> Road | None:
        """A corner whose radius does not fit is a plain point for now, so that the rest can be seen and checked."""
        points = self._built
        for _ in range(MOST_MISFITS):
            self._findings.clear()
            try:
                with np.errstate(all="ignore"):  # a road that doubles back has no direction there
                    road = build_road(points, self._note, self.sketch.run_off)
            except LayoutError as error:
                self.problems.append(Problem(str(error), error.at))
                misfits = [n for n, point in enumerate(points) if point.radius and (point.x, point.y) == error.at]
                if not misfits:
                    break
                points[misfits[0]] = replace(points[misfits[0]], radius=None)
            else:
                return self._put_back(self._unpinched(road))
        self._findings.clear()
        return None

    def _note(self, road: Road, faulty: NDArray[np.bool_], fault: str) -> None:
        if faulty.any():
            self._findings.append((road, faulty, fault))

    def _unpinched(self, fitted: Road) -> Road:
        """At a fault there is no room, so the game's fitting leaves no road to see."""
        if not self._findings:
            return fitted
        bare = self._findings[0][0]
        bare.left_barrier, bare.right_barrier = (
            np.fmax(fitted.left_barrier, bare.left_edge),
            np.fmin(fitted.right_barrier, bare.right_edge),
        )
        return bare

    def _put_back(self, road: Road) -> Road:
        """The game moves a far circuit to the origin, but on the plan it lies under its points."""
        first = self._built[0]
        if not first.radius and math.dist(road.points[0, :2], (first.x, first.y)) > FAR_FROM_ORIGIN / 2:
            road.points += (first.x, first.y, first.z)
        return road

    def _mark(self, road: Road, faulty: NDArray[np.bool_], fault: str) -> None:
        """One problem for each faulty stretch. A crossing also leaves no room to turn, which is no news."""
        self.faulty |= faulty
        stations = np.flatnonzero(faulty)
        for run in np.split(stations, np.flatnonzero(np.diff(stations) > 1) + 1):
            x, y = road.points[run[len(run) // 2], :2].tolist()
            near = (other for other in self.problems if other.at and math.dist(other.at, (x, y)) < SAME_PROBLEM)
            if not any(other.words in (fault, CROSSING) for other in near):
                self.problems.append(Problem(fault, (x, y)))

    @cached_property
    def stations(self) -> Stations:
        """Where the road passes each point. They are matched in driving order, since stretches may cross."""
        assert self.road
        stride = math.ceil(self.road.count / MOST_SAMPLES)
        line = self.road.points[::stride, :2]
        shift = int(bool(self._built[0].radius))  # the lap line is then after the first point
        totals, total = [], np.zeros(len(line))
        for place in np.roll(self.sketch.places, -shift, axis=0):
            total = np.minimum.accumulate(total) + np.hypot(*(line - place).T)
            totals.append(total)
        found = [len(line) - 1]
        for total in reversed(totals):
            found.append(int(total[: found[-1] + 1].argmin()))
        return np.roll(np.array([sample * stride for sample in found[:0:-1]], np.intp), shift)

    def leg_of(self, station: int) -> int:
        """The point that comes before this station."""
        assert self.road
        return int(((station - self.stations) % self.road.count).argmin())

    def nearest_station(self, place: Place) -> tuple[int, float]:
        """With its distance."""
        assert self.road
        distances: Floats = np.hypot(*(self.road.points[:, :2] - place).T)
        return int(distances.argmin()), float(distances.min())

    def point_on_road(self, station: int) -> tuple[int, Waypoint]:
        """A new point that leaves the road much as it is, and the index that it would have."""
        assert self.road
        leg, points, count = self.leg_of(station), self.sketch.points, self.road.count
        before, after = points[leg], points[(leg + 1) % len(points)]
        start, end = self.stations[leg], self.stations[(leg + 1) % len(points)]
        share = float((station - start) % count / max((end - start) % count, 1))

        def blend(field: str, decimals: int = 1) -> float:
            return round(float((1 - share) * getattr(before, field) + share * getattr(after, field)), decimals)

        like = replace(before, z=blend("z"), right=blend("right"), left=blend("left"), bank=blend("bank"))
        x, y = self.road.points[station, :2].tolist()
        return leg + 1, point_at(x, y, like)
