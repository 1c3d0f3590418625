"""How fast a jump can be taken: in the air a car neither brakes nor turns."""

import math

import numpy as np

from latebrake.driving.motion import GRAVITY
from latebrake.track.centre_line import RAMP_SLOPE
from latebrake.track.geometry import Floats, pointing
from latebrake.track.road import Road

SPEEDS = np.arange(38.0, 11.0, -1.0).tolist()  # m/s; at the last, the wheels stay down
SETTLING_S = 0.25  # after the landing, before the tyres can be leant on
STRAY = 1.5  # m by which the flight may leave the line


def with_jumps(limits: Floats, line: Floats, road: Road) -> Floats:
    """`limits` lowered, from each ramp to the landing, to the most that lands on the line and slowly enough."""
    limits = limits.copy()
    for lip in road.lips:
        for speed in SPEEDS:
            flight = (lip + np.arange(-4, _reach(road, lip, speed))) % road.count
            path = line[flight, :2] @ (1, 1j)
            stray = np.abs(((path - path[3]) * pointing(-np.angle(path[3] - path[2]))).imag).max()
            if stray < STRAY and speed <= limits[flight].min():
                break
        limits[flight] = np.minimum(limits[flight], speed)
    return limits


def _reach(road: Road, lip: int, speed: float) -> int:
    """Stations from the lip to where the car is under control again."""
    steps = np.arange(1, 80)
    metres, ground = steps * road.spacing, road.points[(lip + steps) % road.count, 2]
    rise = (road.bed.slopes[lip] + RAMP_SLOPE) * metres - 0.5 * GRAVITY * (metres / speed) ** 2
    in_the_air = int((road.points[lip, 2] + rise > ground).cumprod().sum())
    return in_the_air + math.ceil(SETTLING_S * speed / road.spacing) + 1
