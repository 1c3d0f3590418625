"""A rectangle of the interface."""

from typing import NamedTuple


class Box(NamedTuple):
    """In interface units from the top left of the window."""

    left: float
    top: float
    width: float
    height: float

    @classmethod
    def around(cls, x: float, y: float, width: float, height: float) -> "Box":
        return cls(x - width / 2, y - height / 2, width, height)

    @property
    def right(self) -> float:
        return self.left + self.width

    @property
    def bottom(self) -> float:
        return self.top + self.height

    @property
    def x(self) -> float:
        """Of the centre."""
        return self.left + self.width / 2

    @property
    def y(self) -> float:
        """Of the centre."""
        return self.top + self.height / 2

    def inset(self, across: float, down: float | None = None) -> "Box":
        down = across if down is None else down
        return Box(self.left + across, self.top + down, self.width - 2 * across, self.height - 2 * down)

    def contains(self, x: float, y: float) -> bool:
        return self.left <= x < self.right and self.top <= y < self.bottom

    def holds(self, other: "Box") -> bool:
        return self.contains(other.left, other.top) and self.contains(other.right, other.bottom)

    def overlaps(self, other: "Box") -> bool:
        return (
            self.left < other.right and other.left < self.right and self.top < other.bottom and other.top < self.bottom
        )
