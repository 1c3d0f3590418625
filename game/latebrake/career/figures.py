"""A car's performance, as the garage shows it."""

from functools import cache
from typing import NamedTuple

from latebrake.driving.cars import CarSetup
from latebrake.driving.limits import top_speed
from latebrake.driving.models import limits_of
from latebrake.driving.motion import GRAVITY
from latebrake.driving.specs import MODE_SPECS, Mode
from latebrake.track.ground import Material


class Figures(NamedTuple):
    """In Arcade, on level asphalt, with no nitro."""

    top_speed: float  # m/s
    acceleration: float  # g
    braking: float  # g
    grip: float  # how fast a slide dies away, against the standard car
    tyre_life: float  # against the standard car


@cache
def figures_of(car: CarSetup) -> Figures:
    spec, standard = car.spec(Mode.ARCADE), MODE_SPECS[Mode.ARCADE]
    limits = limits_of(car, Mode.ARCADE)
    return Figures(
        top_speed=top_speed(limits),
        acceleration=limits.pull(0.0, 0.0, Material.ASPHALT) / GRAVITY,
        braking=limits.braking(0.0, 0.0, Material.ASPHALT) / GRAVITY,
        grip=spec.slip_damping / standard.slip_damping,
        tyre_life=spec.tyre_life / standard.tyre_life,
    )
