"""Measures places against a circuit: how far outside it they are, and how high the land may be there."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from latebrake.scene.render.mesh import Array, floats
from latebrake.track.circuit import Circuit
from latebrake.track.geometry import Floats

Indices = NDArray[np.intp]
SQUARE = 192.0  # m; a place is measured against the road in its own square and the eight round it
FAR_OFF = 150.0  # m; clearances stop here
PROBE_STATIONS = 4  # the road is sampled this many stations apart
BELOW_ROAD = 0.15  # m that the land keeps under the road
HILLSIDE = 0.35  # how steeply it may climb away
OTHER_LEVEL = 2.0  # m


def square_keys(places: Floats | Array, size: float) -> NDArray[np.int64]:
    """One number for the square of a grid that each place is in."""
    column, row = np.floor(places[..., :2] / size).astype(np.int64).reshape(-1, 2).T
    keys: NDArray[np.int64] = (column << 24) + row
    return keys


def groups(keys: NDArray[np.int64]) -> Iterator[tuple[int, Indices]]:
    """Each different key, and where it is in the array."""
    order = np.argsort(keys, kind="stable")
    different, starts = np.unique(keys[order], return_index=True)
    return zip(different.tolist(), np.split(order, starts[1:]), strict=False)


class Survey:
    def __init__(self, circuit: Circuit) -> None:
        road, every = circuit.road.bed, slice(None, None, PROBE_STATIONS)
        self.probes = floats(road.beside((road.left_barrier + road.right_barrier) / 2)[every])
        self._half_widths = floats((road.left_barrier - road.right_barrier)[every] / 2)
        self._gradients = floats((road.tangents * road.slopes[:, None])[every])
        self._leans = floats((road.normals * -road.banks[:, None])[every])
        self._dips = floats(np.abs(road.banks[every])) * self._half_widths  # m from a probe down to the lower barrier
        self._squares = dict(groups(square_keys(self.probes, SQUARE)))
        self._yards = [yard.fenced.corners for yard in circuit.scenery.yards]

    def _near(self, places: Floats) -> Iterator[tuple[Indices, Indices, Array, Array]]:
        """Square by square: places, the probes near them, and for each pair the clearance and the road's height."""
        around = [(east << 24) + north for east in (-1, 0, 1) for north in (-1, 0, 1)]
        for key, chosen in groups(square_keys(places, SQUARE)):
            if found := [self._squares[key + step] for step in around if key + step in self._squares]:
                near = np.concatenate(found)
                east, north = (floats(places[chosen, axis, None]) - self.probes[near, axis] for axis in (0, 1))
                rise = east * self._gradients[near, 0] + north * self._gradients[near, 1]
                clearances = np.sqrt(east * east + north * north) - self._half_widths[near]
                yield chosen, near, clearances, self.probes[near, 2] + rise

    def nearest(self, places: Floats) -> tuple[Floats, Floats]:
        """For each place: metres outside the barriers, and the nearest road's plane (height here, and gradient)."""
        clearance, planes = np.full(len(places), FAR_OFF), np.zeros((len(places), 3))
        for chosen, near, clearances, heights in self._near(places):
            best = np.arange(len(chosen)), clearances.argmin(axis=1)
            clearance[chosen] = np.minimum(clearances[best], FAR_OFF)
            probes = near[best[1]]
            leans = self._leans[probes] * (clearances[best] < 1.5)[:, None]
            rise = ((places[chosen, :2] - self.probes[probes, :2]) * leans).sum(axis=1)
            planes[chosen] = np.column_stack([heights[best] + rise, self._gradients[probes] + leans])
        for low, high in self._yards:  # its fence is the barrier of the road in it
            clearance = np.minimum(FAR_OFF, np.maximum(low - places[:, :2], places[:, :2] - high).max(axis=1))
        return clearance, planes

    def nearest_stations(self, places: Floats) -> Indices:
        """A station near each place, or -1 where the road is far off."""
        stations = np.full(len(places), -1)
        for chosen, near, clearances, _ in self._near(places):
            stations[chosen] = np.where(
                clearances.min(axis=1) < 20, near[clearances.argmin(axis=1)] * PROBE_STATIONS, -1
            )
        return stations

    def levels(self, places: Floats, margin: float) -> tuple[Floats, Floats]:
        """The general level of the roads about each place, and the highest that the land may be there.

        Within `margin` of a barrier that is under the road's own plane, so no face of that size can cover it.
        """
        anchors = self.probes[:: len(self.probes) // 24 + 1]
        level, weight = np.zeros(len(places)), np.zeros(len(places))
        for x, y, z in anchors.tolist():
            nearness = 1 / ((places[:, 0] - x) ** 2 + (places[:, 1] - y) ** 2 + 100.0**2) ** 2
            level, weight = level + nearness * z, weight + nearness
        level, ceiling = level / weight, np.full(len(places), np.inf)
        for chosen, near, clearances, heights in self._near(places):
            beyond = np.maximum(clearances - margin, 0)
            ceiling[chosen] = (heights - self._dips[near] + beyond * (HILLSIDE + beyond / 100)).min(axis=1) - BELOW_ROAD
            pull = np.maximum(1 - np.maximum(clearances, 0) / FAR_OFF, 0) ** 2
            pull *= pull
            pull *= pull
            level[chosen] = (pull @ self.probes[near, 2] + 0.02 * level[chosen]) / (pull.sum(axis=1) + 0.02)
        return level, ceiling

    def under_higher_road(self, places: Floats, margin: float) -> Floats:
        """The highest that anything may be at each place, to stay under a road on a higher level."""
        ceiling = np.full(len(places), np.inf)
        for chosen, near, clearances, _ in self._near(places):
            undersides = self.probes[near, 2] - self._dips[near] - 0.3
            is_higher = undersides > places[chosen, 2:] + 2.5 * OTHER_LEVEL
            ceiling[chosen] = np.where(is_higher, undersides + np.maximum(clearances - margin, 0), np.inf).min(axis=1)
        return ceiling

    def room_over_lower_road(self, places: Floats) -> Floats:
        """Metres from each place to the barrier of a road on a lower level; negative right above one."""
        room = np.full(len(places), FAR_OFF)
        for chosen, near, clearances, heights in self._near(places):
            is_lower = np.maximum(heights, self.probes[near, 2]) + self._dips[near] < places[chosen, 2:] - OTHER_LEVEL
            room[chosen] = np.where(is_lower, clearances, FAR_OFF).min(axis=1)
        return room
