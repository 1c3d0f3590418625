"""The big things that a circuit's file stands beside its road, to steer by."""

import math
from dataclasses import dataclass
from enum import StrEnum

import numpy as np

from latebrake.track.geometry import Pose
from latebrake.track.road import Road

MAX_LANDMARKS = 100
FURTHEST = 300.0  # m from the road; beyond it nothing is seen
SMALLEST, LARGEST = 0.5, 4.0


class Kind(StrEnum):
    GRANDSTAND = "grandstand"
    WATER_TOWER = "water_tower"
    SILOS = "silos"
    TURBINE = "turbine"
    CLOCK_TOWER = "clock_tower"
    SPIRE = "spire"
    DOME = "dome"
    BIG_WHEEL = "big_wheel"
    CHATEAU = "chateau"
    PYRAMID = "pyramid"
    CHALET = "chalet"
    PAGODA = "pagoda"
    LAKE = "lake"
    FOOTBRIDGE = "footbridge"
    TORII = "torii"
    STONE_GATE = "stone_gate"


SPANNING = (Kind.FOOTBRIDGE, Kind.TORII, Kind.STONE_GATE)
# m of ground that each takes round its middle, at a size of 1
FOOTPRINTS = dict.fromkeys(Kind, 10.0) | {Kind.TURBINE: 4.0, Kind.CLOCK_TOWER: 7.0, Kind.CHATEAU: 20.0, Kind.LAKE: 50.0}
FOOTPRINTS |= {Kind.PYRAMID: 22.0, Kind.DOME: 14.0, Kind.SILOS: 14.0, Kind.BIG_WHEEL: 14.0}


@dataclass(frozen=True, slots=True)
class Landmark:
    kind: Kind
    x: float
    y: float
    size: float = 1.0
    depth: float = 2.0  # m from the nearest road down to a lake's water

    def __post_init__(self) -> None:
        if not SMALLEST <= self.size <= LARGEST:
            raise ValueError(f"a landmark's size is from {SMALLEST:g} to {LARGEST:g}")
        if not 1 <= self.depth <= 60:
            raise ValueError("a lake's depth is from 1 to 60 m")

    @property
    def footprint(self) -> float:
        return FOOTPRINTS[self.kind] * self.size

    def station(self, road: Road) -> int:
        """The nearest on the plan."""
        return int(np.hypot(*(road.points[:, :2] - (self.x, self.y)).T).argmin())

    def pose(self, road: Road) -> Pose:
        """With the nearest road to its left, and as high as the barrier there."""
        station = self.station(road)
        east, north = road.tangents[station].tolist()
        side = 1 if (np.array([self.x, self.y]) - road.points[station, :2]) @ road.normals[station] > 0 else -1
        z = road.points.item(station, 2) - road.banks.item(station) * road.barrier(side).item(station)
        return Pose(self.x, self.y, z, math.atan2(-side * north, -side * east))


def with_room(landmarks: tuple[Landmark, ...], road: Road) -> tuple[tuple[Landmark, ...], tuple[str, ...]]:
    """Those that can stand, and why each other is left out. Moving the road never makes a circuit unusable."""
    middles = road.beside((road.left_barrier + road.right_barrier) / 2)[:, :2]
    kept, reasons = [], []
    for number, mark in enumerate(landmarks, 1):
        room = (np.hypot(*(middles - (mark.x, mark.y)).T) - (road.left_barrier - road.right_barrier) / 2).min()
        named = f"left out landmark {number}, a {mark.kind.replace('_', ' ')}, which"
        if room > FURTHEST:
            reasons.append(f"{named} is over {FURTHEST:g} m from the road, and out of sight")
        elif mark.kind not in (Kind.LAKE, *SPANNING) and room < mark.footprint:
            reasons.append(f"{named} needs {mark.footprint - room:.1f} m more room from the road")
        else:
            kept.append(mark)
    return tuple(kept), tuple(reasons)
