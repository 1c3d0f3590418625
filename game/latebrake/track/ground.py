"""What is under a wheel: how high it is, which way it faces and what it is made of."""

import math
from enum import IntEnum
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from latebrake.track.geometry import Patch
from latebrake.track.pit_lane import PitLane
from latebrake.track.road import Road
from latebrake.track.scenery import KERB_WIDTH
from latebrake.track.verges import kerbed, verge_of

LEVEL_REACH = 15.0  # m; further than a car goes between two looks at a level road
LEDGE = 0.5  # m of ground beyond a barrier's face

Plane = tuple[float, float, float, float]  # the height under a point, and the unit normal there
LEVEL: Plane = (0.0, 0.0, 0.0, 1.0)


class Material(IntEnum):
    ASPHALT = 0
    KERB = 1
    DIRT = 2  # an unpaved road
    GRASS = 3
    GRAVEL = 4
    NOTHING = 5  # off the edge of the world

    def __init__(self, number: int) -> None:
        self.is_paved = number <= 1


# Looking a member up in its class costs too much for every tick.
ASPHALT, KERB, DIRT, GRASS, GRAVEL, NOTHING = Material


class Ground:
    """The road from barrier to barrier and, where there is one, a level floor round it at a height of 0."""

    def __init__(
        self,
        road: Road,
        paved: NDArray[np.bool_],
        patches: tuple[Patch, ...],
        floor: Patch | None = None,
        run_off: bool = True,
        lane: PitLane | None = None,
        has_verges: bool = False,
    ) -> None:
        """`paved` says for each station whether its road is asphalt; `patches` and `lane` are any other asphalt."""
        self.road, self.patches, self._floor = road, patches, floor
        self._paved, self._lane = paved, lane
        self._has_verges = has_verges  # a ribbon's kerbs, shoulders and gravel
        self._beside = GRASS if run_off else DIRT

    @cached_property
    def _bands(self) -> list[list[float]]:
        road = self.road
        kerbs = KERB_WIDTH * (kerbed(road) & self._has_verges)
        limits = road.right_barrier - LEDGE, road.left_barrier + LEDGE
        bands: list[list[float]] = np.column_stack(
            [road.right_edge, road.left_edge, *limits, self._paved, kerbs]
        ).tolist()
        return bands

    @cached_property
    def _verges(self) -> list[list[list[float]]]:
        """For the right and the left, by station: whether it is paved, and how far out the gravel begins."""
        road, sides = self.road, []
        for side in (-1, 1):
            is_paved, gravel = verge_of(road, side, self._lane)
            is_trap = np.abs(gravel - road.barrier(side)) > LEDGE
            sides.append(np.column_stack([is_paved, np.where(is_trap, np.abs(gravel), np.inf)]).tolist())
        return sides

    def material_at(self, x: float, y: float, station: int, offset: float) -> Material:
        right, left, rightmost, leftmost, is_paved, kerb = self._bands[station]
        on_road = right <= offset <= left
        if on_road and is_paved:
            return ASPHALT if right + kerb <= offset <= left - kerb else KERB
        for patch in self.patches:
            if patch.contains(x, y):
                return ASPHALT
        if on_road:
            return DIRT
        if self._lane and self._lane.covers(station, offset):
            return ASPHALT
        is_there = rightmost <= offset <= leftmost or (self._floor and self._floor.contains(x, y))
        if not (is_there and self._has_verges):
            return self._beside if is_there else NOTHING
        is_shoulder, gravel = self._verges[offset > 0.0][station]
        return ASPHALT if is_shoulder else GRAVEL if abs(offset) > gravel else GRASS

    def is_clear_of_edges(self, station: int, offset: float, reach: float) -> bool:
        """Whether all within `reach` to each side is plain asphalt road."""
        right, left, _, _, is_paved, kerb = self._bands[station]
        return bool(is_paved) and right + kerb + reach < offset < left - kerb - reach

    @cached_property
    def is_level(self) -> list[bool]:
        """For each station, whether one plane serves all round it."""
        road, reach = self.road, math.ceil(LEVEL_REACH / self.road.spacing)
        uneven = np.pad(np.abs(road.slopes) + np.abs(road.banks) > 1e-9, reach, mode="wrap")
        level: list[bool] = (np.convolve(uneven, np.ones(2 * reach + 1), mode="valid") == 0).tolist()
        return level

    @cached_property
    def _spans(self) -> list[list[float]]:
        """For the stretch after each station: each figure there, and how much it has changed by the next."""
        road = self.road
        here = np.column_stack([road.points[:, 2], road.slopes, road.banks, road.tangents, road.curvature])
        spans: list[list[float]] = np.hstack([here, np.roll(here, -1, axis=0) - here]).tolist()
        return spans

    def plane_at(self, distance: float, offset: float) -> Plane:
        """Height and slope run on smoothly from one station to the next, so that a spring feels no joints."""
        spacing = self.road.spacing
        station = math.floor(stations := distance / spacing)
        share = stations - station
        z, slope, bank, east, north, bend, rise, steepening, twist, to_east, to_north, tightening = self._spans[
            station % self.road.count
        ]
        bank += twist * share
        z += share * (rise - 0.5 * (1.0 - share) * steepening * spacing) - offset * bank
        stretch = 1.0 - (bend + tightening * share) * offset  # the inside of a bend is shorter, and so steeper
        slope = (slope + steepening * share - offset * twist / spacing) / (stretch if stretch > 0.3 else 0.3)
        east += to_east * share
        north += to_north * share
        up = (1.0 + slope * slope + bank * bank) ** -0.5
        return z, -up * (slope * east + bank * north), -up * (slope * north - bank * east), up
