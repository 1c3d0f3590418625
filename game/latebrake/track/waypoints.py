"""The points that a circuit file gives, and what may be wrong with one."""

from dataclasses import dataclass
from enum import IntEnum

MIN_WIDTH, MAX_WIDTH = 6.0, 40.0  # m
MAX_COORDINATE = 1e8  # m; beyond any map grid
MIN_CLEARANCE = 3.5  # m that the centre line needs on each side; no corner can be tighter
MAX_BANK = 35.0  # degrees
MAX_JUMP = 3.0  # m


class LayoutError(ValueError):
    """The points are readable, but are no drivable circuit."""

    def __init__(self, message: str, at: tuple[float, float] | None = None) -> None:
        super().__init__(message)
        self.at = at  # x and y, where the fault has a place


class Column(IntEnum):
    """Of a table with a row for each waypoint, after x, y and z."""

    RIGHT = 3
    LEFT = 4
    DIRT = 5
    BANK = 6
    TUNNEL = 7
    RADIUS = 8
    JUMP = 9
    EAST = 10  # with NORTH, the road's direction; both 0 where the curve may choose it
    NORTH = 11


@dataclass(frozen=True, slots=True)
class Waypoint:
    x: float
    y: float
    z: float
    right: float  # m of road to each side
    left: float
    dirt: bool = False  # from here to the next point
    bank: float = 0.0  # degrees; positive raises the right edge
    tunnel: bool = False  # from here to the next point
    radius: float | None = None  # m, of a corner between two straights that meet here
    jump: float = 0.0  # m, the height of a ramp

    def checked(self, place: str) -> "Waypoint":
        if fault := self._fault():
            raise LayoutError(f"{place}: {fault}", (self.x, self.y))
        return self

    def row(self) -> tuple[float, ...]:
        shape = self.bank, self.tunnel, self.radius or 0.0, self.jump
        return self.x, self.y, self.z, self.right, self.left, self.dirt, *shape, 0.0, 0.0

    def _fault(self) -> str | None:
        if not (MIN_WIDTH <= self.right + self.left <= MAX_WIDTH and min(self.right, self.left) > 0):
            return (
                f"the road is {self.right:g} + {self.left:g} m wide; "
                f"it must be from {MIN_WIDTH:g} to {MAX_WIDTH:g} m, with some on each side"
            )
        if not max(abs(self.x), abs(self.y), abs(self.z)) < MAX_COORDINATE:
            return f"a coordinate is over {MAX_COORDINATE:,.0f} m"
        if abs(self.bank) > MAX_BANK:
            return f"the bank is {self.bank:g} degrees; it may be up to {MAX_BANK:g} either way"
        if self.radius is not None and not MIN_CLEARANCE < self.radius < MAX_COORDINATE:
            return f"the radius is {self.radius:g} m; it must be over {MIN_CLEARANCE:g} m, or be left out"
        if not 0 <= self.jump <= MAX_JUMP:
            return f"the jump is {self.jump:g} m high; it may be from 0 to {MAX_JUMP:g} m"
        return None
