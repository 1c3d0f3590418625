"""Plans a ribbon's scenery: its kerbs, its stands and what goes along its barriers."""

import math
from dataclasses import replace

import numpy as np

from latebrake.track.course import Course
from latebrake.track.gate import MARKER_HEIGHT
from latebrake.track.geometry import Floats, Patch, Pose, smooth_loop
from latebrake.track.pit_lane import SLIP_STATIONS, WALL_BACK, WALL_FACE, PitLane
from latebrake.track.road import Road
from latebrake.track.scenery import KERB_WIDTH, SPOT_GAP, Fence, Prop, SceneryPlan
from latebrake.track.verges import kerbed

STRIPE_GAP = 12.0
SLOW_BEND = 1 / 55  # 1/m from which a bend is signed
STRAIGHT = 1 / 260
BRAKING_BOARDS = (50, 100, 150)  # m before the corner
BOARD_CLEARANCE = 16.0  # m round each, with nothing to hide it


def dress(course: Course, pole: Pose, lane: PitLane | None, has_dashes: bool) -> SceneryPlan:
    road = course.road
    # As a driver on the road sees them: beside the pit lane, that side's wall is the pit wall.
    walls = {side: road.barrier(side).copy() for side in (-1, 1)}
    if lane:
        walls[lane.side][lane.stations[lane.walled]] = lane.out((WALL_FACE + WALL_BACK) / 2)[lane.walled]
    boards = braking_boards(road, walls)
    plan = SceneryPlan(fences=[_fence(road, lane, np.vstack([*boards.values()]))], braking_boards=boards)
    for gate, distance in zip(course.gates, course.distances, strict=True):
        station = road.station_at(distance)
        right, left = walls[-1].item(station), walls[1].item(station)
        x, y, z, *_ = road.pose_at(station * road.spacing, (right + left) / 2)
        plan.gate_openings.append(replace(gate, x=x, y=y, z=z + MARKER_HEIGHT, half_width=(left - right) / 2))
    for distance in np.arange(STRIPE_GAP, road.length - STRIPE_GAP / 2, STRIPE_GAP).tolist():
        station = road.station_at(distance)
        if has_dashes and not (road.dirt[station] or road.tunnels[station]):
            plan.add_stripe(road.pose_at(distance, road.middle(station)), 3.5)

    for lip in road.lips:
        plan.jump_boards += [road.pose_at(lip * road.spacing, wall.item(lip)) for wall in walls.values()]

    bending = kerbed(road)
    for offsets in (road.left_edge - KERB_WIDTH / 2, road.right_edge + KERB_WIDTH / 2):
        edge = road.beside(offsets)
        steps = np.roll(edge, -1, axis=0) - edge
        for station in np.flatnonzero(bending).tolist():
            east, north, up = steps[station].tolist()
            x, y, z = (edge[station] + steps[station] / 2).tolist()
            run = math.hypot(east, north)
            tilts = math.atan2(up, run), math.atan(road.banks[station])
            plan.add_kerb(Pose(x, y, z, math.atan2(north, east), *tilts), run, station)

    side = -lane.side if lane and 0 in lane.stations else -1  # facing the pits
    for distance in (-24.0, 24.0):
        outside = float(np.abs(road.barrier(side)[[road.station_at(distance + d) for d in (-18, 0, 18)]]).max()) + 3.0
        front = road.pose_at(distance, side * outside)._replace(pitch=0.0, roll=0.0)
        if side > 0:
            front = front._replace(heading=front.heading + math.pi)
        corners = [front.shifted(ahead, left)[:2] for ahead in (-18, 0, 18) for left in (0, -8)]
        if all(_is_off_circuit(road, x, y, front.z) for x, y in corners):
            plan.add_grandstand(front, 36.0)
    right, left = walls[-1].item(0), walls[1].item(0)
    line = Patch(road.pose_at(0.0, road.middle(0)), 0.0, float(road.left_edge[0] - road.right_edge[0]))
    # A leg stands behind a barrier, but on the pit wall.
    right += 0.4 if right != road.right_barrier[0] else -1.0
    left -= 0.4 if left != road.left_barrier[0] else -1.0
    plan.add_start(line, road.pose_at(0.0, (right + left) / 2), left - right, (-1, 1), pole)
    return plan


def _is_off_circuit(road: Road, x: float, y: float, z: float) -> bool:
    station, _, offset = road.find(x, y, z)
    return not road.right_barrier[station] - 1 < offset < road.left_barrier[station] + 1


def _fence(road: Road, lane: PitLane | None, boards: Floats) -> Fence:
    rows = []
    for side, barrier in ((1, road.right_barrier), (-1, road.left_barrier)):
        line = road.beside(barrier)
        steps = np.roll(line, -1, axis=0) - np.roll(line, 1, axis=0)
        along = np.hypot(steps[:, 0], steps[:, 1]).cumsum() / 2
        headings = np.arctan2(side * steps[:, 1], side * steps[:, 0])
        is_open = 1.0 * (smooth_loop(road.tunnels.astype(float), 1.5) < 0.01)
        if lane and lane.side == -side:
            is_open[lane.stations[SLIP_STATIONS - 3 : 3 - SLIP_STATIONS]] = 0  # the garages are here
        table = np.column_stack([line, headings, side * smooth_loop(road.curvature, 3.0), 0 * along + side, is_open])
        rows.append(table[np.searchsorted(along, np.arange(0, along[-1] - SPOT_GAP, SPOT_GAP + 1))])
    spots = np.vstack(rows)
    spots = spots[spots[:, 6] > 0]
    numbers, bends, sides = np.arange(len(spots)), spots[:, 4], spots[:, 5]  # a bend away from the barrier is positive
    is_slow, is_even = bends > SLOW_BEND, numbers % 2 == 0
    east, north = (spots[:, axis, None] - boards[:, axis] for axis in (0, 1))
    hides_a_board = (np.hypot(east, north) < BOARD_CLEARANCE).any(axis=1)
    wanted = {
        Prop.LEFT_CHEVRONS: is_slow & is_even & (sides > 0),
        Prop.RIGHT_CHEVRONS: is_slow & is_even & (sides < 0),
        Prop.TYRE_WALL: is_slow & ~is_even,
        Prop.HOARDING: (numbers % 16 < 3) & (np.abs(bends) < 3 * STRAIGHT) & ~hides_a_board,
        Prop.FENCE_POST: (numbers % 16 >= 3) & (np.abs(bends) < STRAIGHT) & ~hides_a_board,
        Prop.FLAG: (numbers % 32 >= 27) & ~hides_a_board,
        Prop.MAST: numbers % 13 == 0,
        Prop.SPECTATORS: np.roll(is_slow, 2) & (numbers % 4 == 0),
        Prop.HOUSE: is_even & (bends > -STRAIGHT),
        Prop.TENT: (numbers % 19 == 1) & (bends > -STRAIGHT),
    }
    return Fence(spots[:, :4], wanted, numbers // 16, crowd=2)


def braking_boards(road: Road, walls: dict[int, Floats]) -> dict[int, Floats]:
    """On the outside, before each slow bend that ends a straight."""
    curvature = smooth_loop(road.curvature, 2.0)
    is_slow = np.abs(curvature) > SLOW_BEND
    boards = {}
    for metres in BRAKING_BOARDS:
        poses = []
        for entry in np.flatnonzero(is_slow & ~np.roll(is_slow, 1)).tolist():
            approach = (entry - np.arange(12, round((metres + 40) / road.spacing))) % road.count
            if np.abs(curvature[approach]).max() < STRAIGHT:
                distance = entry * road.spacing - metres
                barrier = walls[-1 if curvature[entry] > 0 else 1]
                if not road.tunnels[station := road.station_at(distance)]:
                    poses.append(road.pose_at(distance, barrier[station])[:4])
        boards[metres] = np.reshape(poses, (-1, 4))
    return boards
