"""What helps a driver in Pro."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Assists:
    anti_lock: bool = True
    traction: bool = True
    stability: bool = True
    steering: bool = True  # the lock shrinks with speed, and the wheels lean into a slide
    automatic: bool = True  # the gearbox


ALL_ASSISTS = Assists()
NO_ASSISTS = Assists(anti_lock=False, traction=False, stability=False, steering=False)
