"""One measurement of a chassis."""

import math
from math import isfinite

from latebrake.state import Stateful, record

TICK_RATE = 120
TICK = 1 / TICK_RATE
GRAVITY = 9.81


@record
class Motion(Stateful):
    x: float = 0.0
    y: float = 0.0
    z: float = 0.0
    vx: float = 0.0
    vy: float = 0.0
    vz: float = 0.0
    nose_x: float = 1.0  # the unit vector out of the nose
    nose_y: float = 0.0
    nose_z: float = 0.0
    left_x: float = 0.0  # and out of the left side
    left_y: float = 1.0
    left_z: float = 0.0
    speed: float = 0.0  # m/s, seen from above
    forward_speed: float = 0.0  # negative in reverse
    side_speed: float = 0.0  # positive to the left
    yaw_rate: float = 0.0  # rad/s, positive anticlockwise
    pitch_rate: float = 0.0  # positive as the nose rises
    roll_rate: float = 0.0  # positive as the left side rises
    wheels_down: int = 4

    @property
    def heading(self) -> float:
        return math.atan2(self.nose_y, self.nose_x)

    @property
    def slip_angle(self) -> float:
        """From the nose to the way that the body is going, positive to the left; 0 at rest."""
        return math.atan2(self.side_speed, abs(self.forward_speed)) if self.speed > 0.5 else 0.0

    def course(self) -> float:
        """The way that it is going or, if it is slow or backing up, the way that it faces."""
        return math.atan2(self.vy, self.vx) if self.forward_speed > 3.0 else self.heading

    def is_valid(self) -> bool:
        # One non-finite term makes the whole sum non-finite, and the two speeds are made from all the axes.
        return isfinite(self.x + self.y + self.z + self.forward_speed + self.side_speed + self.yaw_rate)
