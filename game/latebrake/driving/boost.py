"""Nitro and drafting."""

from collections.abc import Iterable

from latebrake.driving.motion import TICK, Motion
from latebrake.state import Stateful, record

NITRO_BOOST = 0.38
NITRO_DRAIN, NITRO_REFILL = 0.25, 0.085  # of a full charge, each second
DRAFT_BOOST = 0.06
DRAFT_NEAR, DRAFT_FAR, DRAFT_SIDEWAYS = 7.0, 38.0, 3.8  # m
DRAFT_SPEED = 12.0  # m/s that both cars need for a wake to matter


@record
class Nitro(Stateful):
    charge: float = 1.0

    def refill(self) -> None:
        """For one tick in which it is not asked for. So an empty bottle refills only once it is let go."""
        charge = self.charge + NITRO_REFILL * TICK
        self.charge = charge if charge < 1.0 else 1.0

    def burn(self) -> float:
        """For one tick. Returns its boost."""
        burnt = NITRO_DRAIN * TICK if self.charge > NITRO_DRAIN * TICK else self.charge
        self.charge -= burnt
        return NITRO_BOOST * (burnt / (NITRO_DRAIN * TICK))


def draft(car: Motion, others: Iterable[Motion]) -> float:
    """The boost from the strongest wake that the car is in."""
    if car.forward_speed < DRAFT_SPEED:
        return 0.0
    x, y = car.x, car.y
    nose_x, nose_y = car.nose_x, car.nose_y
    nearest, is_towed = DRAFT_FAR, False
    for other in others:
        ahead = (other.x - x) * nose_x + (other.y - y) * nose_y
        if (
            ahead >= DRAFT_NEAR
            and ahead <= nearest
            and abs((other.y - y) * nose_x - (other.x - x) * nose_y) <= DRAFT_SIDEWAYS
            and abs(other.z - car.z) <= DRAFT_SIDEWAYS
            and other.vx * nose_x + other.vy * nose_y >= DRAFT_SPEED
        ):
            nearest, is_towed = ahead, True
    if not is_towed:
        return 0.0
    return DRAFT_BOOST * (1.0 - 0.75 * (nearest - DRAFT_NEAR) / (DRAFT_FAR - DRAFT_NEAR))
