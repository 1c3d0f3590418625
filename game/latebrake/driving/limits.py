"""What a car can do on fresh tyres, as its handling model tells the racing line, the rivals and the garage."""

from collections.abc import Hashable
from typing import Protocol

from latebrake.track.ground import Material

FASTEST = 130.0  # m/s; no car gets there


class Limits(Hashable, Protocol):
    """Accelerations are in m/s². `turning` is the share of its cornering that the car is using at the time."""

    @property
    def settling_s(self) -> float:
        """How long before a bend tightens the car needs the grip for it."""
        ...

    def cornering(self, speed: float, material: Material, bank: float = 0.0) -> float:
        """Sideways, in a steady turn. `bank` is the road's rise for each metre towards the outside."""
        ...

    def pull(self, speed: float, turning: float, material: Material) -> float:
        """From the motor, flat out with no nitro."""
        ...

    def braking(self, speed: float, turning: float, material: Material) -> float:
        """From cold brakes."""
        ...

    def resistance(self, speed: float, turning: float, material: Material) -> float:
        """From the air, the ground and the scrub of the tyres."""
        ...


def top_speed(car: Limits) -> float:
    """On level asphalt, with no nitro."""
    slow, fast = 1.0, FASTEST
    while fast - slow > 0.01:
        speed = (slow + fast) / 2
        gains = car.pull(speed, 0.0, Material.ASPHALT) > car.resistance(speed, 0.0, Material.ASPHALT)
        slow, fast = (speed, fast) if gains else (slow, speed)
    return slow
