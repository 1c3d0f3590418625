"""The north-up map."""

import math
from dataclasses import dataclass

import numpy as np

from latebrake.arithmetic import clamp
from latebrake.track.geometry import Floats


@dataclass(frozen=True, slots=True)
class MapBounds:
    west: float
    south: float
    east: float
    north: float

    @classmethod
    def round_origin(cls, half_x: float, half_y: float) -> "MapBounds":
        return cls(-half_x, -half_y, half_x, half_y)

    @property
    def corners(self) -> Floats:
        """South-west and north-east."""
        return np.array([(self.west, self.south), (self.east, self.north)])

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
