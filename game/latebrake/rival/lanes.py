"""The ways round a circuit that drivers choose between: the racing line, a lane each side of it, and the pit."""

from functools import lru_cache

import numpy as np

from latebrake.driving.limits import FASTEST, Limits, top_speed
from latebrake.race.plan import MAX_CARS
from latebrake.rival.pit_line import pit_line, speed_caps, stop_cost_s
from latebrake.rival.racing_line import corridor, least_curvature, racing_line
from latebrake.rival.speed_profile import SpeedProfile
from latebrake.track.circuit import Circuit
from latebrake.track.geometry import Floats, smooth_floor, smooth_loop
from latebrake.track.ground import Material
from latebrake.track.road import Road

LANE_GAP = 3.0  # m between the middles of two cars side by side
SLACK = 0.3  # m of freedom that the narrowest lane keeps
SWERVE_M = 12.0
VERGE = 0.8  # m off the road
LOOK_FOR_CORNER_M = 40.0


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
    def __init__(self, circuit: Circuit, car: Limits) -> None:
        road = circuit.road
        *racing, pit = _lines(circuit)
        self.ideal, self.right, self.left = (Lane(road, line, car) for line in racing)
        self.pit = Lane(road, pit, car, speed_caps(circuit))
        # How far traffic may push a driver: the corridor, without the corners that no car could follow at speed.
        right, left = corridor(circuit)
        reach = round(SWERVE_M / road.spacing)
        self.rightmost: list[float] = (self.right.offsets - smooth_floor(self.right.offsets - right, reach)).tolist()
        self.leftmost: list[float] = (self.left.offsets + smooth_floor(left - self.left.offsets, reach)).tolist()
        self.verges: list[list[float]] = np.column_stack(corridor(circuit, -VERGE)).tolist()  # and at a creep
        self.pit_distance = road.find(*circuit.pit_boxes[0].centre[:3])[1] if circuit.pit_boxes else 0.0
        self.pit_cost_s = stop_cost_s(circuit, self.ideal.profile)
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
    pit = pit_line(circuit, ideal, right, left)
    return ideal, divider - half_gap, divider + half_gap, pit
