"""The ways round a circuit that drivers choose between: the racing line, a lane each side of it, and the pit."""

from functools import lru_cache

import numpy as np

from latebrake.driving.limits import Limits, top_speed
from latebrake.race.plan import MAX_CARS
from latebrake.rival.racing_line import corridor, funnel, least_curvature, racing_line
from latebrake.rival.speed_profile import SpeedProfile
from latebrake.track.circuit import Circuit
from latebrake.track.geometry import Floats, Patch, smooth_floor, smooth_loop
from latebrake.track.ground import Material
from latebrake.track.road import Road

LANE_GAP = 3.0  # m between the middles of two cars side by side
SLACK = 0.3  # m of freedom that the narrowest lane keeps
PIT_LEAD_M = 35.0  # over which the pit lane leaves the road, and rejoins it
SWERVE_M = 12.0
VERGE = 0.8  # m off the road
LOOK_FOR_CORNER_M = 40.0


class Lane:
    """One line as plain lists by station, which one car reads far faster than arrays."""

    def __init__(self, road: Road, offsets: Floats, car: Limits) -> None:
        points = road.beside(offsets)
        self.profile = SpeedProfile(points, car, road)
        chords = np.roll(points, -1, axis=0) - np.roll(points, 1, axis=0)
        self.offsets: list[float] = offsets.tolist()
        self.headings: list[float] = np.arctan2(chords[:, 1], chords[:, 0]).tolist()
        self.curvatures: list[float] = self.profile.curvature.tolist()
        self.steps: list[float] = self.profile.steps.tolist()
        self.limits = self.profile.limits


class Lanes:
    def __init__(self, circuit: Circuit, car: Limits) -> None:
        road = circuit.road
        self.ideal, self.right, self.left, self.pit = (Lane(road, line, car) for line in _lines(circuit))
        # How far traffic may push a driver: the corridor, without the corners that no car could follow at speed.
        right, left = corridor(circuit)
        reach = round(SWERVE_M / road.spacing)
        self.rightmost: list[float] = (self.right.offsets - smooth_floor(self.right.offsets - right, reach)).tolist()
        self.leftmost: list[float] = (self.left.offsets + smooth_floor(left - self.left.offsets, reach)).tolist()
        self.verges: list[list[float]] = np.column_stack(corridor(circuit, -VERGE)).tolist()  # and at a creep
        self.pit_distance = road.find(*circuit.pit.centre[:3])[1] if circuit.pit else None
        sigma = LOOK_FOR_CORNER_M / road.spacing
        coming = np.roll(smooth_loop(self.ideal.profile.curvature, sigma), -round(1.5 * sigma))
        self.inside: list[int] = np.where(coming > 0, 1, -1).tolist()  # of the next corner: +1 is left
        self.banks: list[float] = road.banks.tolist()
        self.braking = car.braking(20.0, 0.0, Material.ASPHALT)
        self.rough_lap_s = float((self.ideal.profile.steps / np.minimum(self.ideal.limits, top_speed(car))).sum())


@lru_cache(maxsize=MAX_CARS)
def lanes_for(circuit: Circuit, car: Limits) -> Lanes:
    return Lanes(circuit, car)


@lru_cache(maxsize=1)
def _lines(circuit: Circuit) -> tuple[Floats, Floats, Floats, Floats]:
    road, ideal = circuit.road, racing_line(circuit)
    right, left = corridor(circuit)
    half_gap = smooth_floor(np.minimum(LANE_GAP / 2, (left - right) / 2 - SLACK), 8)
    divider = least_curvature(road, right + half_gap, left - half_gap)
    pit = _pit_line(road, circuit.pit, right, left) if circuit.pit else ideal
    return ideal, divider - half_gap, divider + half_gap, pit


def _pit_line(road: Road, box: Patch, right: Floats, left: Floats) -> Floats:
    _, distance, offset = road.find(*box.centre[:3])
    station = road.station_at(distance)
    if not right[station] < offset < left[station]:
        on_apron = np.abs(road.gaps_from(station)) < PIT_LEAD_M
        right = np.where(on_apron, np.minimum(right, offset - SLACK), right)
        left = np.where(on_apron, np.maximum(left, offset + SLACK), left)
    freedom = SLACK + np.maximum(funnel(road, station) - box.length / 4, 0.0)
    return least_curvature(road, np.maximum(right, offset - freedom), np.minimum(left, offset + freedom))
