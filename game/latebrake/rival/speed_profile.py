"""How fast a car can drive a line: its cornering limit, then a braking and an acceleration pass."""

import math
from functools import lru_cache

import numpy as np

from latebrake.driving.limits import FASTEST, Limits
from latebrake.driving.motion import GRAVITY
from latebrake.rival.jumps import with_jumps
from latebrake.track.geometry import Floats, bends
from latebrake.track.ground import Material
from latebrake.track.road import Road

CREST_LIFT = 0.75 * GRAVITY  # m/s² that a crest may take off the springs while the wheels stay down
DIP_LOAD = 1.5 * GRAVITY  # and that a dip may add before the springs reach their stops
SPEEDS = np.geomspace(2.0, FASTEST, 90)
BANK_STEPS = 50  # to a slope of 1


class SpeedProfile:
    """For a closed line of 3D points, on fresh tyres and cold brakes, with no nitro. `road` has a station for each."""

    def __init__(self, points: Floats, car: Limits, road: Road | None = None, caps: Floats | float = FASTEST) -> None:
        self._car = car
        self.steps, self.curvature = bends(points)
        dirt = road.dirt if road else np.zeros(len(points), bool)
        banks = road.banks * np.sign(self.curvature) if road else np.zeros(len(points))
        heights = points[:, 2] - road.ramps if road else points[:, 2]  # a jump is flown, and not crept over
        slopes = (np.roll(heights, -1) - heights) / self.steps
        corners = _corner_speeds(car, np.abs(self.curvature), dirt, banks)
        materials = [Material.DIRT if is_dirt else Material.ASPHALT for is_dirt in dirt.tolist()]
        self.corners: list[float] = corners.tolist()  # at which each point takes all of the car's cornering
        self._ground = list(zip(self.steps.tolist(), self.corners, (GRAVITY * slopes).tolist(), materials, strict=True))
        crest = (np.roll(slopes, 1) - slopes) / self.steps
        heave = np.maximum(np.maximum(crest / CREST_LIFT, -crest / DIP_LOAD), 1e-9)
        # The most from which every bend can be made, and every cap kept.
        self.limits = self._brake_for(np.minimum(np.minimum(corners, heave**-0.5), caps))
        if road and road.ramps.any():
            self.limits = self._brake_for(with_jumps(np.array(self.limits), points, road))

    def _brake_for(self, cornering: Floats) -> list[float]:
        car, slowest = self._car, int(cornering.argmin())
        limits: list[float] = cornering.tolist()
        for at in range(slowest - 1, slowest - len(limits), -1):
            if (speed := limits[at + 1]) < limits[at]:
                step, corner, uphill, material = self._ground[at]
                coming = self.corners[(at + 1 + int(car.settling_s * speed / step)) % len(limits)]
                turning = min((speed / min(corner, coming)) ** 2, 1.0)
                slowing = car.braking(speed, turning, material) + car.resistance(speed, turning, material)
                limits[at] = min(limits[at], math.sqrt(speed * speed + 2 * step * max(slowing + uphill, 0.0)))
        return limits

    def speeds(self) -> Floats:
        """The speed at each point of a flying lap."""
        car, speeds, speed = self._car, list(self.limits), 1.0
        for at in range(-len(speeds), len(speeds)):  # the first lap only brings the car up to speed
            speeds[at] = speed = min(speed, self.limits[at])
            step, corner, uphill, material = self._ground[at]
            turn = (speed, (speed / corner) ** 2, material)
            speed = math.sqrt(max(speed * speed + 2 * step * (car.pull(*turn) - car.resistance(*turn) - uphill), 1.0))
        return np.array(speeds)

    def lap_time(self) -> float:
        speeds = self.speeds()
        return float((2 * self.steps / (speeds + np.roll(speeds, -1))).sum())


def _corner_speeds(car: Limits, curvatures: Floats, dirt: np.typing.NDArray[np.bool_], banks: Floats) -> Floats:
    speeds, steps = np.empty(len(curvatures)), np.floor(banks * BANK_STEPS + 1e-6)
    for is_dirt, step in set(zip(dirt.tolist(), steps.tolist(), strict=True)):
        alike = (dirt == is_dirt) & (steps == step)
        radii = _tightest_radii(car, Material.DIRT if is_dirt else Material.ASPHALT, step / BANK_STEPS)
        speeds[alike] = np.sqrt(np.interp(1 / np.maximum(curvatures[alike], 1e-9), radii, SPEEDS**2))
    return speeds


@lru_cache(maxsize=1000)
def _tightest_radii(car: Limits, material: Material, bank: float) -> Floats:
    """At each of SPEEDS."""
    radii = [speed * speed / max(car.cornering(speed, material, bank), 0.01) for speed in SPEEDS.tolist()]
    return np.maximum.accumulate(radii) + 1e-6 * SPEEDS
