"""How fast a car can drive a line: its cornering limit, then a braking and an acceleration pass."""

import math

import numpy as np
from numpy.typing import NDArray

from latebrake.driving.brakes import COAST_DECEL, DIRT_DECEL
from latebrake.driving.force_composition import motor_force, qualify_throttle, taper
from latebrake.driving.motion import GRAVITY
from latebrake.driving.specs import CarSpec
from latebrake.driving.surface import DIRT_MOTOR
from latebrake.driving.yaw import DIRT_BUDGET, FULL_LOCK_DEMAND
from latebrake.track.geometry import Floats, bends

CREST_LIFT = 0.75 * GRAVITY  # m/s² that a crest may take off the springs while the wheels stay down
DIP_LOAD = 1.5 * GRAVITY  # and that a dip may add before the floor strikes the road


class SpeedProfile:
    """For a closed line of 3D points, on fresh tyres and cold brakes, with no nitro."""

    def __init__(self, points: Floats, spec: CarSpec, dirt: NDArray[np.bool_] | None = None) -> None:
        self._spec = spec
        self._dirt = np.zeros(len(points), dtype=bool) if dirt is None else dirt
        self.steps, self.curvature = bends(points)
        self._slopes = (np.roll(points[:, 2], -1) - points[:, 2]) / self.steps
        self.limits = self._brake_for(self._cornering_limits())  # the most from which every bend can be made

    def _cornering_limits(self) -> Floats:
        spec = self._spec
        bend = np.maximum(np.abs(self.curvature), 1e-9)
        crest = (np.roll(self._slopes, 1) - self._slopes) / self.steps
        heave = np.maximum(np.maximum(crest / CREST_LIFT, -crest / DIP_LOAD), 1e-9)
        budget = spec.lateral_budget * np.where(self._dirt, DIRT_BUDGET, 1.0)
        limits: Floats = np.min([np.sqrt(budget / bend), spec.rate_cap / bend, heave**-0.5], axis=0)
        return np.minimum(limits, 2 * spec.speed_cap)

    def _brake_for(self, cornering: Floats) -> list[float]:
        spec = self._spec
        limits: list[float] = cornering.tolist()
        steps, decels = (self.steps.tolist(), (spec.brake_decel + COAST_DECEL + GRAVITY * self._slopes).tolist())
        slowest = int(cornering.argmin())
        for at in range(slowest - 1, slowest - len(limits), -1):
            square = limits[at + 1] ** 2
            limits[at] = min(limits[at], math.sqrt(square + 2 * steps[at] * (decels[at] + spec.drag * square)))
        return limits

    def speeds(self) -> Floats:
        """The speed at each point of a flying lap."""
        speeds, steps = list(self.limits), self.steps.tolist()
        ground = list(zip(self.curvature.tolist(), self._slopes.tolist(), self._dirt.tolist(), strict=True))
        speed = 1.0
        for at in range(-len(speeds), len(speeds)):  # the first lap only brings the car up to speed
            speeds[at] = speed = min(speed, self.limits[at])
            speed = math.sqrt(max(speed**2 + 2 * steps[at] * self._acceleration(speed, *ground[at]), 1.0))
        return np.array(speeds)

    def lap_time(self) -> float:
        speeds = self.speeds()
        return float((2 * self.steps / (speeds + np.roll(speeds, -1))).sum())

    def _acceleration(self, speed: float, curvature: float, slope: float, dirt: bool) -> float:
        spec = self._spec
        sideways = speed * speed * abs(curvature)
        steer = min(sideways / (FULL_LOCK_DEMAND * spec.lateral_budget), 1.0)
        throttle = qualify_throttle(spec, 1.0, steer, speed)
        surface = DIRT_MOTOR if dirt else 1.0
        force = motor_force(spec.base_force, throttle, surface, 1.0, 1.0, taper(speed, spec.speed_cap), 0.0)
        scrub = sideways**2 / (spec.slip_damping * speed) + DIRT_DECEL * speed * dirt
        return force / spec.mass - spec.drag * speed * speed - GRAVITY * slope - scrub
