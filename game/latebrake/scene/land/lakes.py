"""Lakes, and the hollows that hold them."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from latebrake.scene import palette
from latebrake.scene.render.mesh import Mesh, lathe
from latebrake.track.circuit import Circuit
from latebrake.track.geometry import Floats, ramp
from latebrake.track.landmarks import Kind

BED = 3.0  # m under the water
UNDER_THE_SHORE = 22.0  # m by which the water reaches past its radius, since the land's faces are that coarse


class Lake(NamedTuple):
    x: float
    y: float
    radius: float
    level: float
    steepness: float  # of its banks

    def _from_middle(self, places: Floats) -> Floats:
        return np.hypot(places[:, 0] - self.x, places[:, 1] - self.y)

    def covers(self, places: Floats) -> NDArray[np.bool_]:
        return self._from_middle(places) < self.radius + UNDER_THE_SHORE

    def dug(self, places: Floats, heights: Floats) -> Floats:
        """The land's heights with a hollow, and with a rim wherever it lay lower than the water."""
        out = self._from_middle(places) - self.radius
        rimmed = heights + np.maximum(self.level + 0.6 - heights, 0) * ramp(out, 90, 45)
        beyond = np.maximum(out + 0.2 * self.radius, 0)
        return np.minimum(rimmed, self.level - BED + beyond * (self.steepness + beyond / 200))

    def mesh(self) -> Mesh:
        rings = [(self.radius + UNDER_THE_SHORE, 0), (0.6 * self.radius, 0), (0, 0)]
        water = lathe(rings, 16, palette.SEA[0])
        is_deep = np.hypot(water.corners[..., :1], water.corners[..., 1:2]) < 0.7 * self.radius
        return water.painted(np.where(is_deep, palette.SEA[1], palette.SEA[0])).moved(self.x, self.y, self.level)


def lakes_of(circuit: Circuit) -> list[Lake]:
    road = circuit.road
    return [
        Lake(
            mark.x, mark.y, mark.footprint, road.points.item(mark.station(road), 2) - mark.depth, 0.2 + mark.depth / 35
        )
        for mark in circuit.landmarks
        if mark.kind is Kind.LAKE
    ]
