"""A circuit as data. Physics, rivals, scene and HUD all read this one definition."""

import hashlib
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

import numpy as np

from latebrake.track.gate import Gate, Point
from latebrake.track.geometry import Patch, Pose
from latebrake.track.map import MapBounds
from latebrake.track.road import Road
from latebrake.track.scenery import SceneryPlan

GRID_SLOTS = 8
PIT_BOX_SIZE = (8.0, 4.0)  # m, long and wide


class Theme(StrEnum):
    MEADOW = "meadow"
    COAST = "coast"
    DESERT = "desert"
    ALPINE = "alpine"
    AUTUMN = "autumn"


class BlockKind(StrEnum):
    GROUND = "ground"
    ROAD = "road"
    BARRIER = "barrier"


@dataclass(frozen=True, slots=True)
class Block:
    """A solid box, square to the axes."""

    kind: BlockKind
    centre: Point
    size: Point


@dataclass(frozen=True, slots=True)
class CircuitFile:
    """What a circuit was built from. Its file may change or go while it is being raced, and this stays."""

    title: str
    is_toml: bool
    text: str


@dataclass(frozen=True, eq=False)
class Circuit:
    """Made of `blocks`, where the road only guides drivers, or else a ribbon: the road and its barriers."""

    name: str  # what --circuit takes
    title: str
    theme: Theme
    length: float  # m along the centre line
    road: Road
    blocks: tuple[Block, ...]
    patches: tuple[Patch, ...]  # asphalt other than a ribbon's road
    gates: tuple[Gate, ...]  # the last one ends the lap
    sector_ends: tuple[int, ...]  # the gate that ends each timed sector
    recovery_poses: tuple[Pose, ...]  # the pose after each gate
    grid: tuple[Pose, ...]  # pole first
    pit: Patch | None
    map: MapBounds
    scenery: SceneryPlan
    file: CircuitFile | None = None  # None for one that is built by code
    path: str | None = None  # of a file that is neither built in nor imported

    def is_paved(self, x: float, y: float, station: int, offset: float) -> bool:
        if not self.blocks:
            right, left = self._paved_offsets[station]
            if right <= offset <= left:
                return True
        return any(patch.contains(x, y) for patch in self.patches)

    def is_run_off(self, station: int, offset: float) -> bool:
        return bool(self.gates) and not self.road.right_edge[station] <= offset <= self.road.left_edge[station]

    @cached_property
    def _paved_offsets(self) -> list[list[float]]:
        edges = np.column_stack([self.road.right_edge, self.road.left_edge])
        edges[self.road.dirt] = (1.0, -1.0)  # nothing lies between these
        offsets: list[list[float]] = edges.tolist()
        return offsets

    @cached_property
    def gate_distances(self) -> tuple[float, ...]:
        """For each gate, the distance along the road by which a car must have crossed it."""
        road = self.road
        distances = []
        for gate in self.gates:
            station = road.nearest_station(gate.x, gate.y, gate.z)
            right, left = (road.locate(x, y, station)[1] for x, y, _ in gate.posts())
            distances.append(left if road.gap(right, left) > 0 else right)
        return tuple(distances)

    @cached_property
    def fingerprint(self) -> str:
        """Changes with the layout, and not with the name or the theme."""
        road = self.road
        layout = np.column_stack([road.points, road.left_edge, road.right_edge, road.dirt])
        # Whole centimetres, so that last-digit differences between machines do not count as an edit.
        return hashlib.sha256(np.rint(layout * 100 + 0.123).astype("<i8").tobytes()).hexdigest()[:16]
