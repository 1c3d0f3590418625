"""How a key, which is only ever up or down, turns the wheel."""

from latebrake.arithmetic import clamp
from latebrake.driving.motion import TICK

# Shares of full lock each second. Letting go is quicker than turning in, so that the car stops turning when told.
TURN_IN_SLOW, TURN_IN_FAST, LET_GO = 8.0, 6.0, 12.0
FAST = 40.0  # m/s, from where a tap is a small correction
STEPS = 100  # of each control: finer than a hand, and coarse enough for recordings to stay small


def _ramp(steer: float, wanted: float, speed: float) -> float:
    """One tick's move of a key's steering towards `wanted`."""
    if steer * (wanted - steer) < 0:
        rate = LET_GO
    else:
        rate = TURN_IN_SLOW + (TURN_IN_FAST - TURN_IN_SLOW) * min(speed / FAST, 1.0)
    return clamp(wanted, steer - rate * TICK, steer + rate * TICK)


def in_steps(share: float, steps: int = STEPS) -> float:
    return round(clamp(share, -1.0, 1.0) * steps) / steps


class Keys:
    """The steering of one player's keyboard."""

    def __init__(self) -> None:
        self._steer = 0.0

    def steer(self, direction: float, speed: float) -> float:
        """Call it once a tick with −1 for left, +1 for right or 0, and the car's speed. Returns the steering."""
        self._steer = _ramp(self._steer, direction, speed)
        return in_steps(self._steer)
