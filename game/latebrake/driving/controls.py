"""What a player, a rival, a script and a replay all give to a car."""

from typing import NamedTuple


class Controls(NamedTuple):
    steer: float = 0.0  # −1 is full left, +1 full right
    throttle: float = 0.0  # 0 to 1
    brake: float = 0.0  # 0 to 1; held at rest, it becomes reverse
    handbrake: bool = False
    nitro: bool = False

    def is_valid(self) -> bool:
        return -1.0 <= self.steer <= 1.0 and 0.0 <= self.throttle <= 1.0 and 0.0 <= self.brake <= 1.0


RELEASED = Controls()
