"""Directional gate planes, and the trace that keeps a teleport from crossing one."""

import math
from dataclasses import dataclass

from latebrake.state import Stateful, record

MIN_CROSSING_SPEED = 1.5  # m/s along the gate's direction
MAX_SEGMENT = 12.0  # m; a longer step between two samples was not driven
NEAR_GATE = 15.0  # m along the road within which a gate's endless plane means that gate
MARKER_HEIGHT = 0.38  # m from the road up to a gate's centre

Point = tuple[float, float, float]


@dataclass(frozen=True, slots=True)
class Gate:
    x: float
    y: float
    z: float
    east: float  # the unit direction of travel
    north: float
    half_width: float = 5.0
    below: float = 3.8  # m of opening under its centre
    above: float = 3.8
    bank: float = 0.0  # the ground's rise for each metre to the right

    def posts(self) -> tuple[Point, Point]:
        """The right and left ends of the opening, on the ground."""
        across_x, across_y = -self.north * self.half_width, self.east * self.half_width
        ground, rise = self.z - MARKER_HEIGHT, self.bank * self.half_width
        right, left = (self.x - across_x, self.y - across_y), (self.x + across_x, self.y + across_y)
        return (*right, ground + rise), (*left, ground - rise)

    def past(self, x: float, y: float) -> float:
        """Metres beyond the plane; negative before it."""
        return (x - self.x) * self.east + (y - self.y) * self.north

    def crossing(self, start: Point, end: Point, vx: float, vy: float) -> float | None:
        """How far along the segment (0 to 1) it earns this gate, or None if it does not."""
        before, after = self.past(start[0], start[1]), self.past(end[0], end[1])
        forward = vx * self.east + vy * self.north
        if not (before < 0.0 <= after and forward >= MIN_CROSSING_SPEED and math.dist(start, end) <= MAX_SEGMENT):
            return None
        share = before / (before - after)
        x, y, z = (a + (b - a) * share for a, b in zip(start, end, strict=True))
        sideways = (y - self.y) * self.east - (x - self.x) * self.north
        return share if abs(sideways) <= self.half_width and -self.below <= z - self.z <= self.above else None


@record
class GateTrace(Stateful):
    """One car's last sample. Only two valid samples of one teleport revision make a segment."""

    last: Point | None = None
    revision: int = 0

    def reset(self) -> None:
        self.last = None

    def sample(self, gate: Gate, position: Point, vx: float, vy: float, revision: int) -> float | None:
        """Take the next sample, and return where along its segment it earned `gate`, if it did."""
        x, y, z = position
        last, self.last = self.last, position if math.isfinite(x + y + z + vx + vy) else None
        if revision != self.revision:
            self.revision = revision
            return None
        return gate.crossing(last, position, vx, vy) if gate.past(x, y) >= 0.0 and last and self.last else None
