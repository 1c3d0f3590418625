"""Arcade's drift. A handbrake flick breaks the rear tyres loose, and the throttle keeps them spinning.

The grip is then at the front, so it swings the nose on into the turn, on top of whatever the yaw controller asks for.
Steering in deepens the drift until it scrubs off its speed; steering against it holds it shallow, or ends it.
"""

import math

from latebrake.arithmetic import clamp
from latebrake.driving import yaw
from latebrake.driving.assisted_spec import AssistedSpec
from latebrake.driving.motion import Motion

LEAST_SPEED = 7.0  # m/s
LEAST_PEDAL = 0.5
BEGINS, ENDS, FULL, DEEP, SPUN = map(math.radians, (9, 6, 18, 40, 70))  # of slip angle
SWING = 1.1  # of the lateral budget: the turn that it makes with the wheel straight
SIDE_FORCE = 2.5  # of the lateral budget, for each radian of slip
SLOW, FAST = 20.0, 36.0  # m/s, between which the spinning tyres lose most of their bite
FAST_SHARE = 0.55
THROTTLE = 0.48  # of its side grip, as thrust: that about holds the speed
WEAR = 0.4  # of what so much sliding would otherwise cost the tyres
NITRO = 0.3  # of a charge, earned for each second


def direction(drifting: int, motion: Motion, handbrake: bool, pedal: float) -> int:
    """+1 while the car is drifting round to the left, −1 to the right, and otherwise 0."""
    slip = -motion.slip_angle
    if motion.forward_speed < LEAST_SPEED or abs(slip) > SPUN:
        return 0
    if handbrake:
        return (slip > BEGINS) - (slip < -BEGINS)
    return drifting if pedal > LEAST_PEDAL and drifting * slip > ENDS else 0


def forces(spec: AssistedSpec, motion: Motion, budget: float) -> tuple[float, float]:
    """Towards the turn, for each kg: the side force, and its moment."""
    slip, speed = abs(motion.slip_angle), motion.speed
    budget *= 1.0 - (1.0 - FAST_SHARE) * clamp((speed - SLOW) / (FAST - SLOW), 0.0, 1.0)
    depth = min((slip - ENDS) / (FULL - ENDS), (SPUN - slip) / (SPUN - DEEP), 1.0)
    rate = SWING * depth * min(budget / speed, spec.rate_cap)
    return SIDE_FORCE * budget * min(slip, DEEP), yaw.INERTIA_PER_KG * (yaw.GAIN + yaw.DAMPING) * rate
