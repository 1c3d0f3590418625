"""The pad: two flat kilometres each way, for QA and tuning."""

import numpy as np

from latebrake.track.camera_plan import STAND_GAP, CameraPlan
from latebrake.track.circuit import GRID_SLOTS, Circuit, Theme
from latebrake.track.course import Course
from latebrake.track.geometry import Patch, Pose
from latebrake.track.ground import Ground
from latebrake.track.map import MapBounds
from latebrake.track.road import Road
from latebrake.track.scenery import SceneryPlan, Yard
from latebrake.track.solids import Block, BlockKind

HALF_SIZE = 1000.0
DIRT_BELOW_Y = -200.0
GUIDE_RADIUS = 300.0  # the autopilot has no gates here, so it drives a circle through the origin


def build_pad() -> Circuit:
    angles = np.linspace(0, 2 * np.pi, 400, endpoint=False)
    circle = GUIDE_RADIUS * np.column_stack([np.sin(angles), 1 - np.cos(angles), 0 * angles])
    half_width = np.full(len(angles), 8.0)
    asphalt = Patch(Pose(0, (HALF_SIZE + DIRT_BELOW_Y) / 2, 0, 0), 2 * HALF_SIZE, HALF_SIZE - DIRT_BELOW_Y)
    dirt_depth = HALF_SIZE + DIRT_BELOW_Y
    road = Road(circle, (-half_width, half_width), (-half_width, half_width))
    floor = Patch(Pose(0, 0, 0, 0), 2 * HALF_SIZE, 2 * HALF_SIZE)
    blocks = (
        Block(BlockKind.ROAD, (0, asphalt.centre.y, -0.5), (asphalt.length, asphalt.width, 1)),
        Block(BlockKind.GROUND, (0, DIRT_BELOW_Y - dirt_depth / 2, -0.5), (asphalt.length, dirt_depth, 1)),
    )
    whole, anywhere = MapBounds.round_origin(HALF_SIZE, HALF_SIZE), np.full(road.count, 4 * HALF_SIZE)
    stands = STAND_GAP * (np.mgrid[-11:11, -11:11, :1].reshape(3, -1).T + np.array([0.5, 0.5, 0]))
    return Circuit(
        name="pad",
        title="Test Pad",
        theme=Theme.DESERT,
        length=2 * HALF_SIZE,
        road=road,
        ground=Ground(road, np.zeros(road.count, bool), (asphalt,), floor, run_off=False),
        course=Course(road),
        solids=lambda: tuple(block.solid() for block in blocks),
        blocks=blocks,
        ribbons=(),
        grid=tuple(Pose(0, 6.0 * slot, 0, 0) for slot in range(GRID_SLOTS)),
        pit_boxes=(),
        pit_lane=None,
        map=whole,
        cameras=CameraPlan(-anywhere, anywhere, stands, stands),
        plan_scenery=lambda: SceneryPlan(yards=[Yard(whole, whole)]),
    )
