"""Arcade's drift. A handbrake flick breaks the rear tyres loose, and the throttle keeps them spinning.

The grip is then at the front, so it swings the nose on into the turn, on top of whatever the yaw controller asks for.
Steering in tightens the turn, and deepens the drift until it scrubs off speed. Some countersteer holds it.
"""

import math
from typing import NamedTuple

from latebrake.arithmetic import clamp
from latebrake.driving.assisted_spec import AssistedSpec
from latebrake.driving.motion import Motion

LEAST_SPEED = 7.0  # m/s
LEAST_PEDAL = 0.5
TURNED = 0.5  # of full steer
ENDS, BEGINS, BITES, FULL, DEEP, SPUN = map(math.radians, (2, 2.5, 5, 14, 30, 75))  # of slip angle
# Shares of the lateral budget. The swing is the turn that the nose makes with the wheel straight: too much to hold.
SWING = 1.5
SIDE_FORCE, FOR_EACH_RADIAN, FOR_STEERING = 0.8, 1.1, 0.3
KICK, KICKED = 4.0, math.radians(22)  # 1/s at which steering in throws the tail out, and how far
SLOW, FAST = 24.0, 36.0  # m/s, between which the spinning tyres lose most of their bite
FAST_SHARE = 0.55
MOST_THRUST = 0.62  # of the lateral budget
SPARE_THRUST = 1.5  # m/s² over what the slide scrubs off, which is all that a shallow drift can put down
WEAR = 0.4  # of what so much sliding would otherwise cost the tyres
NITRO = 0.4  # of a charge each second, from FULL to DEEP


class Drift(NamedTuple):
    """Towards the turn. Forces are for each kg."""

    side_force: float
    swing: float  # rad/s that the nose turns, over the yaw controller's target
    thrust: float  # the most that the motor can add
    nitro: float  # earned each second: little for a twitch, or for a drift that has got away


def direction(drifting: int, motion: Motion, handbrake: bool, pedal: float, steer: float) -> int:
    """+1 while the car is drifting round to the left, −1 to the right, and otherwise 0."""
    slip = -motion.slip_angle
    if motion.speed < LEAST_SPEED or motion.forward_speed < 0.0 or abs(slip) > SPUN:
        return 0
    # A short flick is over before the car has begun to slide, so the wheel says which way it is meant to go.
    meant = ((steer < -TURNED) - (steer > TURNED)) * (slip * steer < 0.0)
    if handbrake:
        return (slip > BEGINS) - (slip < -BEGINS) or meant
    return drifting if pedal > LEAST_PEDAL and (drifting * slip > ENDS or drifting == meant) else 0


def drift_of(spec: AssistedSpec, motion: Motion, budget: float, steering_in: float) -> Drift:
    slip, speed = abs(motion.slip_angle), motion.speed
    budget *= 1.0 - (1.0 - FAST_SHARE) * clamp((speed - SLOW) / (FAST - SLOW), 0.0, 1.0)
    depth = clamp(min((slip - ENDS) / (FULL - ENDS), (SPUN - slip) / (SPUN - DEEP)), 0.0, 1.0)
    rate = SWING * depth * min(budget / speed, spec.rate_cap)
    rate += KICK * max(KICKED - slip, 0.0) * 0.5 * (1.0 + steering_in)
    bite = (SIDE_FORCE + FOR_STEERING * steering_in) * min(slip / BITES, 1.0)
    side = budget * (bite + FOR_EACH_RADIAN * min(slip, DEEP))
    thrust = min(side * math.tan(slip) + SPARE_THRUST, MOST_THRUST * budget)
    return Drift(side, rate, thrust, NITRO * depth * depth)
