"""What a car can do on fresh tyres, as its handling model tells the racing line, the rivals and the garage."""

from collections.abc import Hashable
from typing import Protocol

from latebrake.track.geometry import Floats
from latebrake.track.ground import Material


class Limits(Hashable, Protocol):
    """Accelerations are in m/s² on level ground. `sideways` is how hard the car is turning at the time."""

    def corner_speeds(self, bends: Floats, on_dirt: Floats) -> Floats:
        """The most at which each curvature can be held."""
        ...

    def turn_rate(self, speed: float, on_dirt: bool) -> float:
        """The quickest steady turn, in rad/s."""
        ...

    def pull(self, speed: float, sideways: float, material: Material) -> float:
        """From the motor, flat out with no nitro."""
        ...

    def braking(self, speed: float, sideways: float, material: Material) -> float:
        """From cold brakes."""
        ...

    def resistance(self, speed: float, sideways: float, material: Material) -> float:
        """From the air, the ground and the scrub of the tyres."""
        ...


def top_speed(car: Limits) -> float:
    """On level asphalt, with no nitro."""
    slow, fast = 0.0, 200.0
    while fast - slow > 0.01:
        speed = (slow + fast) / 2
        gains = car.pull(speed, 0.0, Material.ASPHALT) > car.resistance(speed, 0.0, Material.ASPHALT)
        slow, fast = (speed, fast) if gains else (slow, speed)
    return slow
