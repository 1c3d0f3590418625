"""A car's performance, as the garage shows it."""

from functools import cache
from typing import NamedTuple

import numpy as np

from latebrake.driving.cars import CarSetup
from latebrake.driving.force_composition import taper
from latebrake.driving.motion import GRAVITY
from latebrake.driving.specs import MODE_SPECS, Mode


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
    push = spec.base_force / spec.mass
    speeds = np.linspace(0.0, spec.speed_cap, 1000).tolist()
    return Figures(
        top_speed=next(speed for speed in speeds if push * taper(speed, spec.speed_cap) <= spec.drag * speed**2),
        acceleration=push / GRAVITY,
        braking=spec.brake_decel / GRAVITY,
        grip=spec.slip_damping / standard.slip_damping,
        tyre_life=spec.tyre_life / standard.tyre_life,
    )
