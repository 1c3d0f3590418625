"""Damage from horizontal impacts."""

import math

from latebrake.state import Stateful, record

MAX_DAMAGE = 0.6
DAMAGING_HIT = 11.0  # m/s of velocity lost in one tick
FELT_HIT = 1.2  # m/s; well above what motor, brakes and grip can do in a tick
NOSE_HIT, NOSE_DAMAGE = 2.5, 0.03  # m/s of closing speed that a nose can take, and the damage for each one more
MOTOR_LOSS, GRIP_LOSS = 0.35, 0.24


@record
class Damage(Stateful):
    amount: float = 0.0
    last_vx: float = math.nan  # no hit is measured from a NaN
    last_vy: float = 0.0
    hit_x: float = 0.0  # m/s by which the last damaging hit changed the velocity
    hit_y: float = 0.0
    dents: int = 0  # see dents.py

    @property
    def motor_factor(self) -> float:
        return 1.0 - MOTOR_LOSS * self.amount

    @property
    def grip_factor(self) -> float:
        return 1.0 - GRIP_LOSS * self.amount

    def bend_nose(self, closing: float) -> None:
        """From running into another car at so many m/s. A nose is far softer than a tail or a door."""
        self.amount = min(self.amount + NOSE_DAMAGE * max(closing - NOSE_HIT, 0.0), MAX_DAMAGE)

    def suspend(self) -> None:
        """Forget the last velocity, so that a pause or a teleport is no impact."""
        self.last_vx = math.nan

    def observe(self, vx: float, vy: float) -> float:
        """Take the next planar velocity, and return the size of the hit in m/s, or 0."""
        east = vx - self.last_vx
        north = vy - self.last_vy
        self.last_vx = vx
        self.last_vy = vy
        if east * east + north * north < FELT_HIT * FELT_HIT:  # as nearly always
            return 0.0
        if not math.isfinite(hit := math.hypot(east, north)):
            return 0.0
        if hit >= DAMAGING_HIT:
            self.hit_x, self.hit_y = east, north
            self.amount = min(self.amount + 0.06 + 0.012 * (hit - DAMAGING_HIT), MAX_DAMAGE)
        return hit
