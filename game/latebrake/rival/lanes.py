"""The ways round a circuit that drivers choose between: the racing line, a lane each side of it, and the pit."""

import math
from copy import copy
from functools import lru_cache

import numpy as np

from latebrake.driving.limits import FASTEST, Limits, top_speed
from latebrake.race.plan import MAX_CARS
from latebrake.rival.corners import corners_ahead
from latebrake.rival.hairpins import TURNING_RADIUS, turnable_line
from latebrake.rival.pit_line import pit_line, speed_caps, stop_cost_s
from latebrake.rival.racing_line import EDGE_MARGIN, corridor, hairpins_of, racing_line
from latebrake.rival.speed_profile import SpeedProfile
from latebrake.track.circuit import Circuit
from latebrake.track.geometry import Floats, smooth_floor
from latebrake.track.ground import Material
from latebrake.track.road import Road

LANE_GAP = 3.0  # m between the middles of two cars side by side
SLACK = 0.3  # m of freedom that the narrowest lane keeps
SWERVE_M = 12.0
VERGE = 0.8  # m off the road


class Lane:
    """One line as plain lists by station, which one car reads far faster than arrays."""

    def __init__(self, road: Road, offsets: Floats, car: Limits, caps: Floats | float = FASTEST) -> None:
        points = road.beside(offsets)
        self.profile = SpeedProfile(points, car, road, caps)
        chords = np.roll(points, -1, axis=0) - np.roll(points, 1, axis=0)
        self.offsets: list[float] = offsets.tolist()
        self.headings: list[float] = np.arctan2(chords[:, 1], chords[:, 0]).tolist()
        self.curvatures: list[float] = self.profile.curvature.tolist()
        self.steps: list[float] = self.profile.steps.tolist()
        self.limits = self.profile.limits


class Lanes:
    def __init__(self, circuit: Circuit, car: Limits, edge_margin: float) -> None:
        road = _as_driven(circuit)
        self.ideal = Lane(road, _racing_line(circuit, edge_margin), car)
        *abreast, pit = _lines(circuit)
        self.right, self.left = (Lane(road, line, car) for line in abreast)
        self.pit = Lane(road, pit, car, speed_caps(circuit))
        # How far traffic may push a driver: the corridor, without the corners that no car could follow at speed.
        right, left = corridor(circuit, edge_margin)
        reach = round(SWERVE_M / road.spacing)
        self.rightmost: list[float] = (self.right.offsets - smooth_floor(self.right.offsets - right, reach)).tolist()
        self.leftmost: list[float] = (self.left.offsets + smooth_floor(left - self.left.offsets, reach)).tolist()
        self.verges: list[list[float]] = np.column_stack(corridor(circuit, -VERGE)).tolist()  # and at a creep
        self.pit_distance = road.find(*circuit.pit_boxes[0].centre[:3])[1] if circuit.pit_boxes else 0.0
        self.pit_cost_s = stop_cost_s(circuit, self.ideal.profile)
        spare = np.abs(np.column_stack(corridor(circuit, -np.inf)) - np.column_stack((right, left)))
        profile = self.ideal.profile
        self.corners = corners_ahead(road, np.array(profile.limits), profile.curvature, spare, top_speed(car))
        is_narrow = hairpins_of(circuit).shares > 0.02
        self.is_single_file: list[bool] = is_narrow.tolist() if is_narrow.any() else []  # empty is quicker
        self.by_side = self.ideal, self.left, self.right  # by 0, +1 and −1
        self.directions = [(math.cos(heading), math.sin(heading)) for heading in self.ideal.headings]
        self.banks: list[float] = road.banks.tolist()
        self.braking = car.braking(20.0, 0.0, Material.ASPHALT)
        self.rough_lap_s = float((self.ideal.profile.steps / np.minimum(self.ideal.limits, top_speed(car))).sum())


def _as_driven(circuit: Circuit) -> Road:
    """Where a hairpin's line leaves the road, it is driven as dirt."""
    road, (line, shares) = copy(circuit.road), hairpins_of(circuit)
    road.dirt = road.dirt | ((shares > 0) & ((line < road.right_edge) | (line > road.left_edge)))
    return road


@lru_cache(maxsize=MAX_CARS)
def _lanes(circuit: Circuit, car: Limits, edge_margin: float) -> Lanes:
    return Lanes(circuit, car, edge_margin)


def lanes_for(circuit: Circuit, car: Limits, edge_margin: float = EDGE_MARGIN) -> Lanes:
    return _lanes(circuit, car, edge_margin)


_racing_line = lru_cache(maxsize=2)(racing_line)


@lru_cache(maxsize=1)
def _lines(circuit: Circuit) -> tuple[Floats, Floats, Floats]:
    road, ideal = circuit.road, _racing_line(circuit, EDGE_MARGIN)
    right, left = corridor(circuit)
    half_gap = smooth_floor(np.minimum(LANE_GAP / 2, (left - right) / 2 - SLACK), 8)
    divider = turnable_line(road, (right + half_gap, left - half_gap), TURNING_RADIUS + LANE_GAP / 2)
    return divider - half_gap, divider + half_gap, pit_line(circuit, ideal, right, left)
