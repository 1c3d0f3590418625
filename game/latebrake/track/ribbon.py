"""Furnishes a road as a circuit: gates, sectors, grid, pit, map and scenery."""

import math

import numpy as np

from latebrake.track.circuit import GRID_SLOTS, PIT_BOX_SIZE, Circuit, Theme
from latebrake.track.course import Course
from latebrake.track.gate import MARKER_HEIGHT, Gate
from latebrake.track.geometry import Patch, Pose, smooth_loop
from latebrake.track.ground import Ground
from latebrake.track.map import MapBounds
from latebrake.track.road import Road
from latebrake.track.scenery import KERB_WIDTH, SceneryPlan
from latebrake.track.solids import ribbon_solids

SECTORS = 4
GATE_GAP = 90.0  # m on a straight
GATE_TURN = math.radians(50)  # the most that the road turns between two gates
GATE_DEPTH = 5.0  # m under the road. Above it a gate has no end: a car that flies off a crest still earns it
GRID_GAP = 5.0  # m from slot to slot
GRID_SHARE = 0.25  # of the lap that the grid may take
PIT_APRON_LENGTH = 80.0
STRIPE_GAP = 12.0
KERB_CURVATURE = 1 / 220  # 1/m from which a bend has kerbs


def build_ribbon(name: str, title: str, theme: Theme, road: Road) -> Circuit:
    pit, apron = _pit(road)
    west, south, _ = road.points.min(axis=0).tolist()
    east, north, _ = road.points.max(axis=0).tolist()
    border = max(0.06 * max(east - west, north - south), float((road.left_barrier - road.right_barrier).max()))
    return Circuit(
        name=name,
        title=title,
        theme=theme,
        length=road.length,
        road=road,
        ground=Ground(road, ~road.dirt, (apron,)),
        course=_course(road),
        solids=lambda: ribbon_solids(road),
        blocks=(),
        grid=tuple(_grid_slot(road, slot) for slot in range(min(int(GRID_SHARE * road.length / GRID_GAP), GRID_SLOTS))),
        pit=pit,
        map=MapBounds(west - border, south - border, east + border, north + border),
        scenery=_scenery(road),
    )


def _course(road: Road) -> Course:
    stations = _gate_stations(road)
    quarters = [road.count * (sector + 1) / SECTORS for sector in range(SECTORS)]
    return Course(
        road,
        gates=tuple(_gate(road, station % road.count) for station in stations),
        sector_ends=tuple(int(np.abs(np.subtract(stations, quarter)).argmin()) for quarter in quarters),
        recovery_poses=tuple(road.pose_at(station * road.spacing, _middle(road, station)) for station in stations),
    )


def _middle(road: Road, station: int) -> float:
    return float(road.left_edge[station % road.count] + road.right_edge[station % road.count]) / 2


def _gate_stations(road: Road) -> list[int]:
    """Close together in corners, further apart on straights; the last is the lap line."""
    need = (road.spacing * np.maximum(1 / GATE_GAP, np.abs(road.curvature) / GATE_TURN)).cumsum()
    marks = np.linspace(0, need[-1], max(math.ceil(need[-1]), 2 * SECTORS) + 1)[1:-1]
    return [*sorted(set((np.searchsorted(need, marks) + 1).tolist()) - {road.count}), road.count]


def _gate(road: Road, station: int) -> Gate:
    """From barrier to barrier."""
    right, left = float(road.right_barrier[station]), float(road.left_barrier[station])
    x, y, z, heading, *_ = road.pose_at(station * road.spacing, (right + left) / 2)
    half_width, east, north = (left - right) / 2, math.cos(heading), math.sin(heading)
    depth = GATE_DEPTH + half_width * abs(float(road.banks[station]))
    return Gate(x, y, z + MARKER_HEIGHT, east, north, half_width, depth, math.inf)


def _grid_slot(road: Road, slot: int) -> Pose:
    distance = -GRID_GAP * (slot + 1)
    station = road.station_at(distance)
    spread = min(float(road.left_edge[station] - road.right_edge[station]) / 4, 2.6)
    return road.pose_at(distance, _middle(road, station) + (-spread if slot % 2 else spread))


def _pit(road: Road) -> tuple[Patch, Patch]:
    """The box and its apron, beside the road just after the lap line, on the side with more room."""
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


def _scenery(road: Road) -> SceneryPlan:
    plan = SceneryPlan()
    for distance in np.arange(STRIPE_GAP, road.length - STRIPE_GAP / 2, STRIPE_GAP).tolist():
        station = road.station_at(distance)
        if not road.dirt[station]:
            plan.add_stripe(road.pose_at(distance, _middle(road, station)), 3.5)

    bending = (smooth_loop(np.abs(road.curvature), 5.0) > KERB_CURVATURE) & ~road.dirt
    for offsets in (road.left_edge - KERB_WIDTH / 2, road.right_edge + KERB_WIDTH / 2):
        edge = road.beside(offsets)
        steps = np.roll(edge, -1, axis=0) - edge
        for station in np.flatnonzero(bending).tolist():
            east, north, up = steps[station].tolist()
            x, y, z = (edge[station] + steps[station] / 2).tolist()
            run = math.hypot(east, north)
            plan.add_kerb(Pose(x, y, z, math.atan2(north, east), math.atan2(up, run)), run, station)

    for distance in (-24.0, 24.0):
        outside = float(road.right_barrier[[road.station_at(distance + d) for d in (-18, 0, 18)]].min()) - 3.0
        front = road.pose_at(distance, outside)._replace(pitch=0.0)
        corners = [front.shifted(ahead, left)[:2] for ahead in (-18, 0, 18) for left in (0, -8)]
        if all(_is_off_circuit(road, x, y, front.z) for x, y in corners):
            plan.add_grandstand(front, 36.0)
    right, left = float(road.right_barrier[0]), float(road.left_barrier[0])
    plan.add_banner(road.pose_at(0.0, (right + left) / 2), left - right + 2)
    return plan


def _is_off_circuit(road: Road, x: float, y: float, z: float) -> bool:
    station, _, offset = road.find(x, y, z)
    return not road.right_barrier[station] - 1 < offset < road.left_barrier[station] + 1
