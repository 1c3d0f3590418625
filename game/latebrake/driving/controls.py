"""The one command that a player, a rival, a script and a replay all give to a car."""

import math
from typing import NamedTuple

from latebrake.arithmetic import clamp


class Controls(NamedTuple):
    steer: float = 0.0  # −1 is full left, +1 full right
    throttle: float = 0.0  # 0 to 1
    brake: float = 0.0  # 0 to 1; held at rest, it becomes reverse
    handbrake: bool = False
    nitro: bool = False
    recover: bool = False  # like a button: held, it counts once
    shift: int = 0  # +1 changes up and −1 down, with a manual gearbox; held, it counts once

    def is_valid(self) -> bool:
        return -1.0 <= self.steer <= 1.0 and 0.0 <= self.throttle <= 1.0 and 0.0 <= self.brake <= 1.0

    def clamped(self) -> "Controls":
        """Within range, as plain numbers. Raises ValueError for a NaN."""
        steer, throttle, brake, handbrake, nitro, recover, shift = values = list(map(float, self))
        if any(map(math.isnan, values)):
            raise ValueError(f"a control is not a number: {self}")
        pedals = clamp(throttle, 0.0, 1.0), clamp(brake, 0.0, 1.0)
        buttons = bool(handbrake), bool(nitro), bool(recover)
        return Controls(clamp(steer, -1.0, 1.0), *pedals, *buttons, (shift > 0.0) - (shift < 0.0))


RELEASED = Controls()
