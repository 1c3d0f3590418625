"""The centre line of a circuit, and where on it a car is."""

import math
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from latebrake.storage.cache import Arrays
from latebrake.track.geometry import Floats, Pose, bends, shorter_way


class Road:
    """A closed loop of evenly spaced stations in driving order. Station 0 is on the lap line.

    An *offset* is metres to the left of the centre line, a *distance* is metres along it.
    """

    def __init__(
        self,
        points: Floats,
        edges: tuple[Floats, Floats] | Floats,
        barriers: tuple[Floats, Floats] | Floats,
        dirt: NDArray[np.bool_] | None = None,
        banks: Floats | None = None,
        tunnels: NDArray[np.bool_] | None = None,
        ramps: Floats | None = None,
    ) -> None:
        self.points = points  # (stations, 3)
        self.right_edge: Floats = edges[0]  # offsets, so the right ones are negative
        self.left_edge: Floats = edges[1]
        self.right_barrier: Floats = barriers[0]
        self.left_barrier: Floats = barriers[1]
        self.dirt = np.zeros(len(points), dtype=bool) if dirt is None else dirt  # unpaved stretches
        self.banks = np.zeros(len(points)) if banks is None else banks  # the rise for each metre to the right
        self.tunnels = np.zeros(len(points), dtype=bool) if tunnels is None else tunnels
        self.ramps = np.zeros(len(points)) if ramps is None else ramps  # what jumps add to the heights
        self.count = len(points)
        steps, self.curvature = bends(points)
        self.length = float(steps.sum())
        self.spacing = self.length / self.count
        chords = np.roll(points, -1, axis=0) - np.roll(points, 1, axis=0)
        runs = np.hypot(chords[:, 0], chords[:, 1])
        self.tangents: Floats = chords[:, :2] / runs[:, None]
        self.normals: Floats = self.tangents[:, ::-1] * (-1, 1)  # to the left
        self.slopes: Floats = chords[:, 2] / runs

    def arrays(self) -> Arrays:
        """What `Road(**arrays)` makes it again from."""
        sides = {
            "edges": np.array([self.right_edge, self.left_edge]),
            "barriers": np.array([self.right_barrier, self.left_barrier]),
        }
        return sides | {name: getattr(self, name) for name in ("points", "dirt", "banks", "tunnels", "ramps")}

    @cached_property
    def frames(self) -> list[list[float]]:
        """Each station's x, y and unit tangent as plain floats, which one car reads far faster than arrays."""
        frames: list[list[float]] = np.hstack([self.points[:, :2], self.tangents]).tolist()
        return frames

    def beside(self, offsets: Floats | float, stations: NDArray[np.intp] | slice = slice(None)) -> Floats:
        """The point at the given offset from each station."""
        points = self.points[stations].copy()
        points[:, :2] += self.normals[stations] * np.reshape(offsets, (-1, 1))
        points[:, 2] -= self.banks[stations] * offsets
        return points

    def reversed(self) -> "Road":
        """The same ground, driven the other way from the same lap line."""
        back = -np.arange(self.count)
        edges = -self.left_edge[back], -self.right_edge[back]
        barriers = -self.left_barrier[back], -self.right_barrier[back]
        shape = self.dirt[back], -self.banks[back], self.tunnels[back], self.ramps[back]
        return Road(self.points[back], edges, barriers, *shape)

    def between(self, edges: tuple[Floats, Floats], barriers: tuple[Floats, Floats]) -> "Road":
        """The same centre line, with other sides."""
        return Road(self.points, edges, barriers, self.dirt, self.banks, self.tunnels, self.ramps)

    @property
    def lips(self) -> list[int]:
        """The station at the top of each jump."""
        ramps = self.ramps
        is_top = (ramps > 0.05) & (ramps > np.roll(ramps, 1)) & (ramps >= np.roll(ramps, -1))
        lips: list[int] = np.flatnonzero(is_top).tolist()
        return lips

    @property
    def bed(self) -> "Road":
        """The road without its jumps."""
        return self._levelled if self.ramps.any() else self

    @cached_property
    def _levelled(self) -> "Road":
        sides = (self.right_edge, self.left_edge), (self.right_barrier, self.left_barrier)
        return Road(self.points - np.outer(self.ramps, (0, 0, 1)), *sides, self.dirt, self.banks, self.tunnels)

    def edge(self, side: int) -> Floats:
        """`side` is +1 for the left."""
        return self.left_edge if side > 0 else self.right_edge

    def barrier(self, side: int) -> Floats:
        return self.left_barrier if side > 0 else self.right_barrier

    def middle(self, station: int) -> float:
        """The offset that is halfway between the edges."""
        return float(self.left_edge[station % self.count] + self.right_edge[station % self.count]) / 2

    def station_at(self, distance: float) -> int:
        return round(distance / self.spacing) % self.count

    def pose_at(self, distance: float, offset: float = 0.0) -> Pose:
        station = self.station_at(distance)
        x, y, z = self.points[station].tolist()
        east, north = self.tangents[station]
        pose = Pose(x, y, z, math.atan2(north, east), math.atan(self.slopes[station]), math.atan(self.banks[station]))
        return pose.shifted(self.gap(station * self.spacing, distance), offset)

    def gap(self, start: float, end: float) -> float:
        """The shorter way from one distance to another; negative when that is backwards."""
        return math.remainder(end - start, self.length)

    def gaps_from(self, station: int) -> Floats:
        """The `gap` from one station to each."""
        gaps: Floats = shorter_way(np.arange(self.count) - station, self.count).astype(float) * self.spacing
        return gaps

    def nearest_station(self, x: float, y: float, z: float) -> int:
        east, north, up = self.points.T
        return int(((east - x) ** 2 + (north - y) ** 2 + (up - z) ** 2).argmin())

    def find(self, x: float, y: float, z: float) -> tuple[int, float, float]:
        """As `locate`, for a point that could be anywhere: this searches the whole road."""
        return self.locate(x, y, self.nearest_station(x, y, z))

    def locate(self, x: float, y: float, station: int) -> tuple[int, float, float]:
        """Return the station, distance and offset of a point, walking on from where it last was.

        Walking keeps a car on its own stretch where another passes close by, or overhead.
        """
        frames, count = self.frames, self.count
        px, py, tx, ty = frames[station]
        ahead = (x - px) * tx + (y - py) * ty
        step = 1 if ahead >= 0.0 else -1
        first = station
        while True:
            neighbour = (station + step) % count
            qx, qy, ux, uy = frames[neighbour]
            beyond = (x - qx) * ux + (y - qy) * uy
            if (beyond < 0.0 if step > 0 else beyond > 0.0) or neighbour == first:
                break
            station, px, py, tx, ty, ahead = neighbour, qx, qy, ux, uy, beyond
        share = ahead / (ahead - beyond) if ahead != beyond else 0.0
        offset = (1.0 - share) * ((y - py) * tx - (x - px) * ty) + share * ((y - qy) * ux - (x - qx) * uy)
        distance = (station + step * share) * self.spacing % self.length
        return (station if share < 0.5 else neighbour), distance, offset
