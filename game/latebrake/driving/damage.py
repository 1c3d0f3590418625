"""Damage from horizontal impacts."""

import math

MAX_DAMAGE = 0.6
DAMAGING_HIT = 11.0  # m/s of velocity lost in one tick
FELT_HIT = 1.2  # m/s; well above what motor, brakes and grip can do in a tick
MOTOR_LOSS, GRIP_LOSS = 0.35, 0.24


class Damage:
    __slots__ = ("_last", "amount")

    def __init__(self) -> None:
        self.amount = 0.0
        self._last: tuple[float, float] | None = None

    @property
    def motor_factor(self) -> float:
        return 1.0 - MOTOR_LOSS * self.amount

    @property
    def grip_factor(self) -> float:
        return 1.0 - GRIP_LOSS * self.amount

    def suspend(self) -> None:
        """Forget the last velocity, so that a pause or a teleport is no impact."""
        self._last = None

    def observe(self, vx: float, vy: float) -> float:
        """Take the next planar velocity, and return the size of the hit in m/s, or 0."""
        last, self._last = self._last, (vx, vy)
        if last is None:
            return 0.0
        hit = math.hypot(vx - last[0], vy - last[1])
        if not FELT_HIT <= hit < math.inf:
            return 0.0
        if hit >= DAMAGING_HIT:
            self.amount = min(self.amount + 0.06 + 0.012 * (hit - DAMAGING_HIT), MAX_DAMAGE)
        return hit
