"""The north-up map."""

import math
from dataclasses import dataclass

from latebrake.arithmetic import clamp


@dataclass(frozen=True, slots=True)
class MapBounds:
    west: float
    south: float
    east: float
    north: float

    @property
    def aspect(self) -> float:
        """Width over height."""
        return (self.east - self.west) / (self.north - self.south)

    def project(self, x: float, y: float) -> tuple[float, float] | None:
        """Map a position into 0–1, with north at 1 and clamped outside; None if it is not finite."""
        if not (math.isfinite(x) and math.isfinite(y)):
            return None
        across = (x - self.west) / (self.east - self.west)
        up = (y - self.south) / (self.north - self.south)
        return clamp(across, 0.0, 1.0), clamp(up, 0.0, 1.0)
