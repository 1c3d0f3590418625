"""Where a car is on the road."""

import math
from dataclasses import field

from latebrake.state import FIXED, Stateful, record
from latebrake.track.road import Road

OVERHANG = 0.5  # m beyond the road's edge, for the middle of a car that still has two wheels on it


@record
class Whereabouts(Stateful):
    """As it was at the last `follow`, which may be a few ticks ago."""

    road: Road = field(metadata=FIXED)
    station: int = 0  # the nearest
    behind: int = -1  # the last one passed, counted from the end so that looking ahead wraps by itself
    share: float = 0.0  # of the way from there to the next
    distance: float = 0.0
    offset: float = 0.0
    pace: float = 0.0  # m/s along the road; negative the wrong way
    to_gate: float = 0.0  # m along the road to its next gate: negative once past it, and over a lap if that far back

    def follow(self, x: float, y: float, vx: float, vy: float) -> None:
        road = self.road
        self.station, distance, self.offset = road.locate(x, y, self.station)
        self.to_gate -= math.remainder(distance - self.distance, road.length)
        self.distance = distance
        _, _, east, north = road.frames[self.station]
        self.pace = vx * east + vy * north
        stations = distance / road.spacing
        passed = int(stations)
        self.share = stations - passed
        self.behind = passed % road.count - road.count

    def direction(self) -> list[float]:
        """The road's, as a unit vector east and north."""
        return self.road.frames[self.station][2:]

    def is_on_road(self) -> bool:
        """With two wheels at least."""
        right, left = self.road.right_edge[self.station], self.road.left_edge[self.station]
        return bool(right - OVERHANG < self.offset < left + OVERHANG)

    def to_gate_from(self, x: float, y: float) -> float:
        """`to_gate` for where the car is at this moment. Asking changes nothing."""
        return self.to_gate - self.road.gap(self.distance, self.road.locate(x, y, self.station)[1])

    def interpolate(self, by_station: list[float]) -> float:
        """The value here, from one value for each station."""
        before = by_station[self.behind]
        return before + (by_station[self.behind + 1] - before) * self.share
