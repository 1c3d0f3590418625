"""How fast a car can drive a line: its cornering limit, then a braking and an acceleration pass."""

import math

import numpy as np
from numpy.typing import NDArray

from latebrake.driving.limits import Limits
from latebrake.driving.motion import GRAVITY
from latebrake.track.geometry import Floats, bends
from latebrake.track.ground import Material

CREST_LIFT = 0.75 * GRAVITY  # m/s² that a crest may take off the springs while the wheels stay down
DIP_LOAD = 1.5 * GRAVITY  # and that a dip may add before the springs reach their stops


class SpeedProfile:
    """For a closed line of 3D points, on fresh tyres and cold brakes, with no nitro."""

    def __init__(self, points: Floats, car: Limits, dirt: NDArray[np.bool_] | None = None) -> None:
        self._car = car
        dirt = np.zeros(len(points), dtype=bool) if dirt is None else dirt
        self.steps, self.curvature = bends(points)
        slopes = (np.roll(points[:, 2], -1) - points[:, 2]) / self.steps
        materials = [Material.DIRT if is_dirt else Material.ASPHALT for is_dirt in dirt.tolist()]
        bend = np.maximum(np.abs(self.curvature), 1e-9)
        self._ground = list(
            zip(self.steps.tolist(), bend.tolist(), (GRAVITY * slopes).tolist(), materials, strict=True)
        )
        crest = (np.roll(slopes, 1) - slopes) / self.steps
        heave = np.maximum(np.maximum(crest / CREST_LIFT, -crest / DIP_LOAD), 1e-9)
        # The most from which every bend can be made.
        self.limits = self._brake_for(np.minimum(car.corner_speeds(bend, dirt.astype(float)), heave**-0.5))

    def _brake_for(self, cornering: Floats) -> list[float]:
        car, slowest = self._car, int(cornering.argmin())
        limits: list[float] = cornering.tolist()
        for at in range(slowest - 1, slowest - len(limits), -1):
            if (speed := limits[at + 1]) < limits[at]:
                step, bend, uphill, material = self._ground[at]
                slowing = car.braking(speed, speed * speed * bend, material) + car.resistance(speed, 0.0, material)
                limits[at] = min(limits[at], math.sqrt(speed * speed + 2 * step * max(slowing + uphill, 0.0)))
        return limits

    def speeds(self) -> Floats:
        """The speed at each point of a flying lap."""
        car, speeds, speed = self._car, list(self.limits), 1.0
        for at in range(-len(speeds), len(speeds)):  # the first lap only brings the car up to speed
            speeds[at] = speed = min(speed, self.limits[at])
            step, bend, uphill, material = self._ground[at]
            turn = (speed, speed * speed * bend, material)
            speed = math.sqrt(max(speed * speed + 2 * step * (car.pull(*turn) - car.resistance(*turn) - uphill), 1.0))
        return np.array(speeds)

    def lap_time(self) -> float:
        speeds = self.speeds()
        return float((2 * self.steps / (speeds + np.roll(speeds, -1))).sum())
