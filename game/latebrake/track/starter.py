"""The starter circuit: the canonical rectangle, driven anticlockwise."""

import math

import numpy as np

from latebrake.track.camera_plan import cameras_along
from latebrake.track.circuit import PIT_BOX_SIZE, Circuit, Theme
from latebrake.track.course import Course
from latebrake.track.gate import MARKER_HEIGHT, Gate
from latebrake.track.geometry import Floats, Patch, Pose
from latebrake.track.ground import Ground
from latebrake.track.map import MapBounds
from latebrake.track.road import Road
from latebrake.track.scenery import KERB_WIDTH, SPOT_GAP, Fence, Prop, SceneryPlan, Yard
from latebrake.track.solids import Block, BlockKind

HALF_X, HALF_Y = 28.0, 18.0  # the centre lines
HALF_ROAD = 8.0
BARRIER_GAP = 1.5  # from the road's outer edge to the middle of a barrier
GUIDE_RADIUS = 16.0  # of the guide line's corners: wide enough that its normals never cross on the road
GUIDE_STATIONS = 112
GRID_SLOTS = 8  # the straight holds no more
FLOOR_SIZE = (110.0, 85.0)
WALL_X, WALL_Y = HALF_X + HALF_ROAD + BARRIER_GAP, HALF_Y + HALF_ROAD + BARRIER_GAP
INFIELD = 13.0  # m left of the guide line, for cameras: the cars use the road right up to the walls

# Each straight from its middle: the pose there, and half its length along the centre line.
STRAIGHTS = (
    (Pose(0, -HALF_Y, 0, 0), HALF_X),
    (Pose(HALF_X, 0, 0, math.pi / 2), HALF_Y),
    (Pose(0, HALF_Y, 0, math.pi), HALF_X),
    (Pose(-HALF_X, 0, 0, -math.pi / 2), HALF_Y),
)


def build_starter() -> Circuit:
    road, blocks = _guide(), _blocks()
    asphalt = tuple(Patch(middle, 2 * (half + HALF_ROAD), 2 * HALF_ROAD) for middle, half in STRAIGHTS)
    gates = (
        Gate(HALF_X, -HALF_Y, MARKER_HEIGHT, 1, 0),
        Gate(HALF_X, HALF_Y, MARKER_HEIGHT, 0, 1),
        Gate(-HALF_X, HALF_Y, MARKER_HEIGHT, -1, 0),
        Gate(-HALF_X, -HALF_Y, MARKER_HEIGHT, 0, -1),
    )
    after_corners = tuple(middle.shifted(5 - half) for middle, half in STRAIGHTS[1:] + STRAIGHTS[:1])
    grid = tuple(Pose(5 - 3.6 * slot, -HALF_Y + (-3.6 if slot % 2 else 0.6), 0, 0) for slot in range(GRID_SLOTS))
    return Circuit(
        name="starter",
        title="Starter Circuit",
        theme=Theme.MEADOW,
        length=4 * (HALF_X + HALF_Y),
        road=road,
        ground=Ground(road, np.zeros(road.count, bool), asphalt, Patch(Pose(0, 0, 0, 0), *FLOOR_SIZE)),
        course=Course(road, gates, (0, 1, 2, 3), after_corners),
        solids=lambda: tuple(block.solid() for block in blocks),
        blocks=blocks,
        ribbons=(),
        grid=grid,
        pit_boxes=(Patch(Pose(0, -13, 0, 0), *PIT_BOX_SIZE),),
        pit_lane=None,
        map=MapBounds(-42, -30, 42, 30),
        cameras=cameras_along(road, np.full(road.count, INFIELD)),
        plan_scenery=lambda: _scenery(gates, grid[0]),
    )


def _blocks() -> tuple[Block, ...]:
    width = 2 * HALF_ROAD
    blocks = [Block(BlockKind.GROUND, (0, 0, -0.52), (*FLOOR_SIZE, 1))]  # 2 cm below the road
    for side in (-1, 1):
        blocks += [
            Block(BlockKind.ROAD, (0, side * HALF_Y, -0.5), (2 * HALF_X + width, width, 1)),
            Block(BlockKind.ROAD, (side * HALF_X, 0, -0.5), (width, 2 * HALF_Y - width, 1)),
            Block(BlockKind.BARRIER, (0, side * WALL_Y, 0.55), (2 * WALL_X + 1, 1, 1.2)),
            Block(BlockKind.BARRIER, (side * WALL_X, 0, 0.55), (1, 2 * WALL_Y - 1, 1.2)),
        ]
    return tuple(blocks)


def _guide() -> Road:
    """The rectangle with rounded corners, and the real road measured from it."""
    outline = []
    for middle, half in STRAIGHTS[3:] + STRAIGHTS[:3]:
        pivot = middle.shifted(half - GUIDE_RADIUS, GUIDE_RADIUS)
        for turn in np.linspace(0, math.pi / 2, 90):
            outline.append(pivot._replace(heading=middle.heading + turn).shifted(left=-GUIDE_RADIUS)[:3])
    loop = np.roll(outline, -45, axis=0)  # begin in the middle of the corner that ends the lap
    loop = np.vstack([loop, loop[:1]])
    along = np.r_[0, np.linalg.norm(np.diff(loop, axis=0), axis=1).cumsum()]
    stations = np.linspace(0, along[-1], GUIDE_STATIONS, endpoint=False)
    points = np.column_stack([np.interp(stations, along, axis) for axis in loop.T])

    unmeasured = (np.zeros(GUIDE_STATIONS), np.zeros(GUIDE_STATIONS))
    normals = Road(points, unmeasured, unmeasured).normals
    offsets = np.linspace(-20, 12, 641)
    x, y = np.abs(points[:, None, :2] + normals[:, None] * offsets[:, None]).transpose(2, 0, 1)
    outwards = np.maximum(x - HALF_X, y - HALF_Y)

    def reach(half_width: float) -> tuple[Floats, Floats]:
        inside = np.where(np.abs(outwards) <= half_width, offsets, 0.0)
        return inside.min(axis=1), inside.max(axis=1)

    return Road(points, reach(HALF_ROAD), reach(HALF_ROAD + BARRIER_GAP - 0.5))


def _scenery(gates: tuple[Gate, ...], pole: Pose) -> SceneryPlan:
    floor = MapBounds.round_origin(FLOOR_SIZE[0] / 2, FLOOR_SIZE[1] / 2)
    yard = Yard(MapBounds.round_origin(WALL_X + 0.5, WALL_Y + 0.5), floor)
    plan = SceneryPlan(fences=[_fence()], yards=[yard], logos=[Pose(0, 0, 0, 0)], narrow_gates=list(gates))
    plan.gate_openings = list(gates)
    kerb_offset = HALF_ROAD - KERB_WIDTH / 2
    for middle, half in STRAIGHTS:
        is_long = half == HALF_X
        stripes = 9 if is_long else 5
        for number in range(stripes):
            plan.add_stripe(middle.shifted(6.0 * (number - stripes // 2)), 2.6)
        # Inner kerbs run corner to corner; the short straights' outer ones stop at the long straights' own.
        inner = (kerb_offset, half - HALF_ROAD + KERB_WIDTH * is_long, 8 if is_long else 4)
        outer = (-kerb_offset, half - HALF_ROAD + 2, 10 if is_long else 6)
        for offset, reach, count in (inner, outer):
            length = 2 * reach / count
            for number in range(count):
                plan.add_kerb(middle.shifted(length * (number + 0.5) - reach, offset), length, number)
        if is_long:
            plan.add_grandstand(middle.shifted(left=-HALF_ROAD - 4.5), 34.0)
    line = Patch(Pose(-HALF_X, -HALF_Y, 0, -math.pi / 2), 0.0, 2 * gates[-1].half_width)
    plan.add_start(line, line.centre, 2 * HALF_ROAD + 2, (-1,), pole)  # its other end is over the road
    return plan


def _fence() -> Fence:
    """Each wall begins with the chevrons that a car sees as it comes up to it."""
    rows = []
    for middle, half in STRAIGHTS:
        length = 2 * (half + HALF_ROAD + BARRIER_GAP)
        count = int(length // SPOT_GAP)
        for number in range(count):
            x, y, _, heading, *_ = middle.shifted(length * ((number + 0.5) / count - 0.5), -HALF_ROAD - BARRIER_GAP)
            rows.append((x, y, 0.2, heading, number))
    table, numbers = np.array(rows), np.arange(len(rows))
    is_first, everywhere = table[:, 4] < 2, numbers >= 0
    wanted = {
        Prop.LEFT_CHEVRONS: is_first,
        Prop.HOARDING: ~is_first,
        Prop.FLAG: everywhere,
        Prop.MAST: numbers % 4 == 0,
        Prop.SPECTATORS: everywhere,
        Prop.TENT: numbers % 3 == 1,
    }
    return Fence(table[:, :4], wanted, numbers, crowd=1)
