"""How well a driver drives. Skill and temperament change the controls, never the car."""

import random
from dataclasses import astuple, dataclass, replace

import numpy as np


@dataclass(frozen=True, slots=True)
class Skill:
    pace: float  # the share of the car's cornering speed that is dared
    throttle: float  # the most pedal that is used
    early_braking_s: float  # how much sooner than necessary the brakes go on
    nitro_reserve: float  # the charge at which a burst begins; above 1, never
    boldness: float  # 0 to 1: how readily a pass is tried, and how closely a car is followed
    reaction_s: float  # to the start
    nerve_s: float  # with a car close behind, before a corner is fluffed


SKILLS = (  # by level
    Skill(0.865, 0.76, 0.25, 2.0, 0.3, 0.45, 16.0),
    Skill(0.932, 0.9, 0.12, 0.9, 0.6, 0.3, 22.0),
    Skill(0.99, 1.0, 0.0, 0.3, 0.9, 0.15, 30.0),
)


def skill_at(level: float) -> Skill:
    """A level between two others has a skill between theirs."""
    columns = zip(*map(astuple, SKILLS), strict=True)
    return Skill(*(float(np.interp(level, range(len(SKILLS)), column)) for column in columns))


def temperament(level: float, seed: int, car: int) -> Skill:
    """The level's skill, varied a little for one car of one race."""
    dice, skill = random.Random(f"{seed}/{car}"), skill_at(level)
    return replace(
        skill,
        pace=skill.pace + dice.uniform(-1, 1) * (0.005 + 0.12 * (1 - skill.pace)),
        boldness=skill.boldness + dice.uniform(-0.1, 0.1),
        reaction_s=skill.reaction_s * dice.uniform(0.7, 1.3),
        nerve_s=skill.nerve_s * dice.uniform(0.4, 1.6),
    )
