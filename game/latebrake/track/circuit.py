"""A circuit as data. Physics, rivals, scene and HUD all read this one definition."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

import numpy as np

from latebrake.storage.cache import digest_of
from latebrake.track.camera_plan import CameraPlan
from latebrake.track.course import Course
from latebrake.track.gate import Gate
from latebrake.track.geometry import Patch, Pose
from latebrake.track.ground import Ground
from latebrake.track.landmarks import Landmark
from latebrake.track.map import MapBounds
from latebrake.track.pit_lane import PitLane
from latebrake.track.road import Road
from latebrake.track.scenery import SceneryPlan
from latebrake.track.solids import Block, Solid

GRID_SLOTS = 20  # where there is room
PIT_BOX_SIZE = (8.0, 4.0)  # m, long and wide, of a box that all cars share


class Theme(StrEnum):
    MEADOW = "meadow"
    COAST = "coast"
    DESERT = "desert"
    ALPINE = "alpine"
    AUTUMN = "autumn"
    PRAIRIE = "prairie"
    CITY = "city"
    LAVENDER = "lavender"
    JUNGLE = "jungle"
    SNOW = "snow"
    BLOSSOM = "blossom"


@dataclass(frozen=True, slots=True)
class CircuitFile:
    """What a circuit was built from. Its file may change or go while it is being raced, and this stays."""

    title: str
    is_toml: bool
    text: str


@dataclass(frozen=True, eq=False)
class Circuit:
    """Its builders differ, and what they build does not."""

    name: str  # what --circuit takes
    title: str
    theme: Theme
    length: float  # m along the centre line
    road: Road
    ground: Ground
    course: Course
    solids: Callable[[], tuple[Solid, ...]]  # built only for a race
    blocks: tuple[Block, ...]  # boxes to draw
    ribbons: tuple[Road, ...]  # roads to draw, with their run-off and barriers
    grid: tuple[Pose, ...]  # pole first
    pit_boxes: tuple[Patch, ...]  # one for each car, or one for all, or none
    pit_lane: PitLane | None
    map: MapBounds
    cameras: CameraPlan
    plan_scenery: Callable[[], SceneryPlan]  # only when it is drawn
    landmarks: tuple[Landmark, ...] = ()
    run_off: float | None = None  # where its file sets the depth
    is_reversed: bool = False
    file: CircuitFile | None = None  # None for one that is built by code
    path: str | None = None  # of a file that is neither built in nor imported
    changes: tuple[str, ...] = ()  # what was done to a map's line to make a road of it

    @property
    def gates(self) -> tuple[Gate, ...]:
        return self.course.gates

    def pit_box(self, car: int) -> Patch | None:
        return self.pit_boxes[car % len(self.pit_boxes)] if self.pit_boxes else None

    @cached_property
    def scenery(self) -> SceneryPlan:
        return self.plan_scenery()

    @cached_property
    def exact_layout(self) -> str:
        """A digest of the road, gates and pits to the last bit, for what is cached."""
        lane = self.pit_lane and (self.pit_lane.side, self.pit_lane.first, self.pit_lane.box_count)
        return digest_of([*self.road.arrays().values(), self.gates, self.pit_boxes, lane])

    @cached_property
    def fingerprint(self) -> str:
        """Changes with the layout, and not with the name or the theme."""
        road = self.road
        layout = np.column_stack([road.points, road.left_edge, road.right_edge, road.dirt])
        if road.banks.any():
            layout = np.column_stack([layout, 100 * road.banks])
        if road.tunnels.any():  # their walls are close
            layout = np.column_stack([layout, road.tunnels])
        if self.run_off:
            layout = np.column_stack([layout, np.full(road.count, self.run_off)])
        # Whole centimetres, so that last-digit differences between machines do not count as an edit.
        return hashlib.sha256(np.rint(layout * 100 + 0.123).astype("<i8").tobytes()).hexdigest()[:16]
