"""Furnishes a road as a circuit: gates, sectors, grid, pit, map and scenery."""

import math

import numpy as np

from latebrake.track.camera_plan import cameras_along, clear_of
from latebrake.track.circuit import GRID_SLOTS, PIT_BOX_SIZE, Circuit, Theme
from latebrake.track.course import Course
from latebrake.track.cover import covered
from latebrake.track.dressing import braking_boards, dress
from latebrake.track.gate import MARKER_HEIGHT, Gate
from latebrake.track.geometry import Patch, Pose, smooth_loop
from latebrake.track.ground import Ground
from latebrake.track.map import MapBounds
from latebrake.track.pit_site import find_pit_lane, mirrored, widened
from latebrake.track.road import Road
from latebrake.track.solids import ribbon_solids

SECTORS = 4
GATE_GAP = 90.0  # m on a straight
GATE_TURN = math.radians(50)  # the most that the road turns between two gates
GATE_DEPTH = 5.0  # m under the road. Above it a gate has no end: a car that flies off a crest still earns it
GRID_GAP = 5.0  # m from slot to slot
GRID_SHARE = 0.25  # of the lap that the grid may take
PIT_APRON_LENGTH = 80.0
PUBLIC_ROADS = (Theme.CITY, Theme.SNOW)  # closed for the race, so they have lane dashes


def build_ribbon(name: str, title: str, theme: Theme, road: Road, reverse: bool = False) -> Circuit:
    slots = min(int(GRID_SHARE * road.length / GRID_GAP), GRID_SLOTS)
    lane = find_pit_lane(road, slots)
    if reverse:
        road, title = road.reversed(), f"{title}, reversed"
        lane = lane and mirrored(lane, road)
    grid = tuple(_grid_slot(road, slot) for slot in range(slots))
    boards = braking_boards(road, {side: road.barrier(side) for side in (-1, 1)})
    stands = clear_of(np.vstack([*boards.values()]), road)
    aprons: tuple[Patch, ...] = ()
    if lane:
        road, boxes = widened(road, lane), lane.boxes
    else:
        box, apron = _shared_pit(road)
        boxes, aprons = (box,), (apron,)
    course = _course(road)
    west, south, _ = road.points.min(axis=0).tolist()
    east, north, _ = road.points.max(axis=0).tolist()
    border = max(0.06 * max(east - west, north - south), float((road.left_barrier - road.right_barrier).max()))
    return Circuit(
        name=name,
        title=title,
        theme=theme,
        length=road.length,
        road=road,
        ground=Ground(road, ~road.dirt, aprons, lane=lane, has_verges=True),
        course=course,
        solids=lambda: ribbon_solids(road, lane),
        blocks=(),
        ribbons=(road,),
        grid=grid,
        pit_boxes=boxes,
        pit_lane=lane,
        map=MapBounds(west - border, south - border, east + border, north + border),
        cameras=cameras_along(road, stands),
        plan_scenery=lambda: dress(course, grid[0], lane, theme in PUBLIC_ROADS),
        is_reversed=reverse,
    )


def _course(road: Road) -> Course:
    stations = _gate_stations(road)
    is_under = smooth_loop(covered(road).astype(float), 2.0) > 0
    quarters = [road.count * (sector + 1) / SECTORS for sector in range(SECTORS)]
    return Course(
        road,
        gates=tuple(_gate(road, station % road.count, is_under[station % road.count]) for station in stations),
        sector_ends=tuple(int(np.abs(np.subtract(stations, quarter)).argmin()) for quarter in quarters),
        recovery_poses=tuple(road.pose_at(station * road.spacing, road.middle(station)) for station in stations),
        stations=tuple(station % road.count for station in stations),
    )


def _gate_stations(road: Road) -> list[int]:
    """Close together in corners, further apart on straights; the last is the lap line."""
    need = (road.spacing * np.maximum(1 / GATE_GAP, np.abs(road.curvature) / GATE_TURN)).cumsum()
    marks = np.linspace(0, need[-1], max(math.ceil(need[-1]), 2 * SECTORS) + 1)[1:-1]
    return [*sorted(set((np.searchsorted(need, marks) + 1).tolist()) - {road.count}), road.count]


def _gate(road: Road, station: int, is_covered: bool) -> Gate:
    """From barrier to barrier."""
    right, left = float(road.right_barrier[station]), float(road.left_barrier[station])
    x, y, z, heading, *_ = road.pose_at(station * road.spacing, (right + left) / 2)
    half_width, east, north = (left - right) / 2, math.cos(heading), math.sin(heading)
    depth = GATE_DEPTH + half_width * abs(float(road.banks[station]))
    above = depth - 1.0 if is_covered else math.inf  # a car on a bridge does not earn the gate beneath it
    return Gate(x, y, z + MARKER_HEIGHT, east, north, half_width, depth, above, road.banks.item(station))


def _grid_slot(road: Road, slot: int) -> Pose:
    distance = -GRID_GAP * (slot + 1)
    station = road.station_at(distance)
    spread = min(float(road.left_edge[station] - road.right_edge[station]) / 4, 2.6)
    return road.pose_at(distance, road.middle(station) + (-spread if slot % 2 else spread))


def _shared_pit(road: Road) -> tuple[Patch, Patch]:
    """Where no lane fits: one box and its apron, just after the lap line, on the side with more room."""
    distance = 20.0
    station = road.station_at(distance)
    sides = ((road.left_edge, road.left_barrier), (road.right_edge, road.right_barrier))
    edge, barrier = max(
        ((float(edge[station]), float(barrier[station])) for edge, barrier in sides),
        key=lambda side: round(abs(side[1] - side[0])),
    )
    length, width = PIT_BOX_SIZE
    offset = math.copysign(min(abs(edge) + width / 2 + 0.5, abs(barrier) - width / 2 - 0.5), edge)
    centre = road.pose_at(distance, offset)
    return Patch(centre, length, width), Patch(centre, PIT_APRON_LENGTH, width + 2)
