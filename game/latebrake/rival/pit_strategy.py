"""Whether a pit stop pays."""

import math

from latebrake.driving.handling import Handling
from latebrake.driving.tyres import WEAR_LOSS

STOP_COST_S = 8.0  # slowing, standing and getting back up to speed
ACCELERATING = 0.2  # the share of a lap's time that scales with motor force


def grip_pace(handling: Handling, grip: float) -> float:
    """The share of a fresh car's cornering speed that is left with this much grip."""
    return min(math.sqrt(grip * handling.spare_grip), 1.0) * (0.85 + 0.15 * grip)


def stop_pays(handling: Handling, racing_left_s: float) -> bool:
    grip = (1.0 - WEAR_LOSS * handling.tyres.wear) * handling.damage.grip_factor
    loss = 0.7 * (1.0 - grip_pace(handling, grip)) + ACCELERATING * (1.0 - handling.damage.motor_factor)
    # New tyres wear too, so only the next few minutes gain in full.
    return loss * min(racing_left_s, 150.0) > STOP_COST_S
