"""A car's performance, as the garage shows it."""

from functools import cache
from typing import NamedTuple

from latebrake.driving.limits import top_speed
from latebrake.driving.models import limits_of
from latebrake.driving.motion import GRAVITY
from latebrake.driving.setup import CarSetup
from latebrake.driving.specs import Mode
from latebrake.track.ground import Material

SPEED = 30.0  # m/s at which the pull, the braking and the cornering are taken


class Figures(NamedTuple):
    """On level asphalt, with no nitro."""

    top_speed: float  # m/s
    acceleration: float  # g
    braking: float  # g
    cornering: float  # g
    tyre_life: float  # against the standard car


@cache
def figures_of(car: CarSetup, mode: Mode) -> Figures:
    limits = limits_of(car, mode)
    return Figures(
        top_speed=top_speed(limits),
        acceleration=limits.pull(SPEED, 0.0, Material.ASPHALT) / GRAVITY,
        braking=limits.braking(SPEED, 0.0, Material.ASPHALT) / GRAVITY,
        cornering=limits.cornering(SPEED, Material.ASPHALT) / GRAVITY,
        tyre_life=car.tuned().tyre.life,
    )
