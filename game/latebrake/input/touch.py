"""Driving with one finger: the throttle is automatic, and the finger's place does the rest."""

from latebrake.arithmetic import clamp
from latebrake.driving.controls import Controls

FULL_LOCK = 0.24  # of the window's width, from its middle
DEAD_ZONE = 0.06  # of that
NITRO_ABOVE, BRAKE_BELOW = 0.36, 0.8  # of the window's height, from its top
# A pad beyond full lock on each side, small enough that a finger which only steers misses it.
HANDBRAKE_OUT, HANDBRAKE_DOWN = (0.29, 0.4), (0.41, 0.52)


def finger_controls(width: float, height: float, finger: tuple[float, float] | None) -> Controls:
    if finger is None:
        return Controls(throttle=1.0)
    reach = (finger[0] - width / 2) / (FULL_LOCK * width)
    lock = clamp((abs(reach) - DEAD_ZONE) / (1 - DEAD_ZONE), 0.0, 1.0)
    down = finger[1] / height
    braking = down > BRAKE_BELOW
    out = abs(reach) * FULL_LOCK
    handbrake = HANDBRAKE_OUT[0] < out < HANDBRAKE_OUT[1] and HANDBRAKE_DOWN[0] < down < HANDBRAKE_DOWN[1]
    return Controls(lock if reach > 0 else -lock, float(not braking), float(braking), handbrake, down < NITRO_ABOVE)
