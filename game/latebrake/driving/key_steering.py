"""How a key, which is only ever up or down, turns the wheel."""

from latebrake.arithmetic import clamp
from latebrake.driving.motion import TICK

# Shares of full lock each second. Letting go is quicker than turning in, so that the car stops turning when told.
TURN_IN_SLOW, TURN_IN_FAST, LET_GO = 8.0, 6.0, 12.0
FAST = 40.0  # m/s, from where a tap is a small correction


def ramp(steer: float, wanted: float, speed: float) -> float:
    """One tick's move of a key's steering towards `wanted`."""
    if steer * (wanted - steer) < 0:
        rate = LET_GO
    else:
        rate = TURN_IN_SLOW + (TURN_IN_FAST - TURN_IN_SLOW) * min(speed / FAST, 1.0)
    return clamp(wanted, steer - rate * TICK, steer + rate * TICK)
