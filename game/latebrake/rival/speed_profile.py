"""How fast a car can drive a line: its cornering limit, then a braking and an acceleration pass."""

import math
from functools import cached_property, lru_cache

import numpy as np

from latebrake.driving.limits import FASTEST, Limits
from latebrake.driving.motion import GRAVITY
from latebrake.rival.jumps import with_jumps
from latebrake.track.geometry import Floats, bends
from latebrake.track.ground import ASPHALT, DIRT, Material
from latebrake.track.road import Road

CREST_LIFT = 0.75 * GRAVITY  # m/s² that a crest may take off the springs while the wheels stay down
DIP_LOAD = 1.5 * GRAVITY  # and that a dip may add before the springs reach their stops
SPEEDS = np.geomspace(2.0, FASTEST, 90)
BANK_STEPS = 50  # to a slope of 1


class SpeedProfile:
    """For a closed line of 3D points, on fresh tyres and cold brakes, with no nitro. `road` has a station for each."""

    def __init__(self, points: Floats, car: Limits, road: Road | None = None, caps: Floats | float = FASTEST) -> None:
        self._points, self._car, self._road, self._caps = points, car, road, caps
        self.steps, self.curvature = bends(points)
        self._dirt = road.dirt if road else np.zeros(len(points), bool)
        banks = road.banks * np.sign(self.curvature) if road else np.zeros(len(points))
        heights = points[:, 2] - road.ramps if road else points[:, 2]  # a jump is flown, and not crept over
        self._slopes = (np.roll(heights, -1) - heights) / self.steps
        # The speed at which each point takes all of the car's cornering.
        self.corners = _corner_speeds(car, np.abs(self.curvature), self._dirt, banks)

    @cached_property
    def limits(self) -> list[float]:
        """The most from which every bend can be made, and every cap kept."""
        crest = (np.roll(self._slopes, 1) - self._slopes) / self.steps
        heave = np.maximum(np.maximum(crest / CREST_LIFT, -crest / DIP_LOAD), 1e-9)
        limits = self._brake_for(np.minimum(np.minimum(self.corners, heave**-0.5), self._caps))
        if self._road and self._road.ramps.any():
            return self._brake_for(with_jumps(np.array(limits), self._points, self._road))
        return limits

    def _ground(self) -> tuple[list[float], list[float], list[float], list[Material]]:
        """By point: the step to the next, its corner's speed, the pull of the hill, and what it is made of."""
        materials = [DIRT if is_dirt else ASPHALT for is_dirt in self._dirt.tolist()]
        return self.steps.tolist(), self.corners.tolist(), (GRAVITY * self._slopes).tolist(), materials

    def _brake_for(self, cornering: Floats) -> list[float]:
        car, slowest, settling_s = self._car, int(cornering.argmin()), self._car.settling_s
        steps, corners, uphills, materials = self._ground()
        limits: list[float] = cornering.tolist()
        for at in range(slowest - 1, slowest - len(limits), -1):
            if (speed := limits[at + 1]) < limits[at]:
                step, material = steps[at], materials[at]
                coming = corners[(at + 1 + int(settling_s * speed / step)) % len(limits)]
                turning = min((speed / min(corners[at], coming)) ** 2, 1.0)
                slowing = car.braking(speed, turning, material) + car.resistance(speed, turning, material)
                limits[at] = min(limits[at], math.sqrt(speed * speed + 2.0 * step * max(slowing + uphills[at], 0.0)))
        return limits

    def speeds(self) -> Floats:
        """The speed at each point of a flying lap."""
        car, limits, speed = self._car, self.limits, 1.0
        steps, corners, uphills, materials = self._ground()
        speeds = [0.0] * len(limits)
        for at in range(-len(limits), len(limits)):  # the first lap brings the car up to speed
            speed = speed if speed < limits[at] else limits[at]
            if speed == speeds[at]:  # and from here on, the second would be the same
                break
            speeds[at], turning = speed, (speed / corners[at]) ** 2
            gain = car.pull(speed, turning, materials[at]) - car.resistance(speed, turning, materials[at]) - uphills[at]
            speed = math.sqrt(max(speed * speed + 2.0 * steps[at] * gain, 1.0))
        return np.array(speeds)

    def lap_time(self) -> float:
        speeds = self.speeds()
        return float((2 * self.steps / (speeds + np.roll(speeds, -1))).sum())


def _corner_speeds(car: Limits, curvatures: Floats, dirt: np.typing.NDArray[np.bool_], banks: Floats) -> Floats:
    speeds, steps = np.empty(len(curvatures)), np.floor(banks * BANK_STEPS + 1e-6)
    for is_dirt, step in set(zip(dirt.tolist(), steps.tolist(), strict=True)):
        alike = (dirt == is_dirt) & (steps == step)
        radii = _tightest_radii(car, DIRT if is_dirt else ASPHALT, step / BANK_STEPS)
        speeds[alike] = np.sqrt(np.interp(1 / np.maximum(curvatures[alike], 1e-9), radii, SPEEDS**2))
    return speeds


@lru_cache(maxsize=1000)
def _tightest_radii(car: Limits, material: Material, bank: float) -> Floats:
    """At each of SPEEDS."""
    radii = [speed * speed / max(car.cornering(speed, material, bank), 0.01) for speed in SPEEDS.tolist()]
    return np.maximum.accumulate(radii) + 1e-6 * SPEEDS
