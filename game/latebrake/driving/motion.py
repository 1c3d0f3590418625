"""One measurement of a chassis."""

import math
from dataclasses import dataclass

TICK_RATE = 120
TICK = 1 / TICK_RATE
GRAVITY = 9.81


@dataclass(slots=True)
class Motion:
    x: float = 0.0
    y: float = 0.0
    z: float = 0.0
    vx: float = 0.0
    vy: float = 0.0
    nose_x: float = 1.0  # the unit vector out of the nose
    nose_y: float = 0.0
    nose_z: float = 0.0
    left_z: float = 0.0  # how far the unit vector out of the left side points up
    speed: float = 0.0  # m/s, seen from above
    forward_speed: float = 0.0  # negative in reverse
    side_speed: float = 0.0  # positive to the left
    yaw_rate: float = 0.0  # rad/s, positive anticlockwise
    wheels_down: int = 4

    @property
    def heading(self) -> float:
        return math.atan2(self.nose_y, self.nose_x)

    def is_valid(self) -> bool:
        # One non-finite term makes the whole sum non-finite.
        place = self.x + self.y + self.z + self.nose_z + self.left_z
        return math.isfinite(place + self.speed + self.forward_speed + self.side_speed + self.yaw_rate)
