"""How well a driver drives. Skill and temperament change the controls, never the car."""

import random
from dataclasses import astuple, dataclass, fields, replace
from typing import NamedTuple

import numpy as np

from latebrake.rival.character import PLAIN, Character


@dataclass(frozen=True, slots=True)
class Skill:
    pace: float  # the share of the car's cornering speed that is dared
    throttle: float  # the most pedal that is used
    early_braking_s: float  # how much sooner than necessary the brakes go on
    nitro_reserve: float  # the charge at which a burst begins; above 1, never
    boldness: float  # 0 to 1: how readily a pass is tried, and how closely a car is followed
    defence: float  # the chance of covering the inside, or of cutting back
    reaction_s: float  # to the start
    steady_laps: float  # between two mistakes in clear air, on average


SKILLS = {  # by level. The first is only for the weaknesses of a rookie
    -1: Skill(0.8, 0.64, 0.38, 2.0, 0.1, 0.0, 0.27, 8.0),
    0: Skill(0.865, 0.76, 0.25, 2.0, 0.3, 0.15, 0.22, 10.0),
    1: Skill(0.932, 0.9, 0.12, 0.9, 0.6, 0.5, 0.18, 13.0),
    2: Skill(0.99, 1.0, 0.0, 0.3, 0.9, 0.7, 0.15, 36.0),
    3: Skill(1.003, 1.0, 0.0, 0.1, 1.0, 0.8, 0.1, 150.0),
}
_COLUMNS = dict(
    zip((each.name for each in fields(Skill)), zip(*map(astuple, SKILLS.values()), strict=True), strict=True)
)
PLANNING_LEVEL, VERGE_LEVEL = 2.4, 2.7  # from which nitro is kept for where it gains most, and all the kerb is used
FORM = 0.2  # levels that a rival gains or loses on the day
PUSH = 1.1  # levels that the boldest driver finds for a few corners, in a fight


class Temperament(NamedTuple):
    cruising: Skill
    pushing: Skill
    plans_nitro: bool
    uses_verge: bool


def skill_at(level: float, character: Character = PLAIN) -> Skill:
    """A level between two others has a skill between theirs. A strength is a higher level in one thing."""
    leads = {
        "pace": 0.35 * character.corners,
        "early_braking_s": 0.6 * character.brakes,
        "throttle": 0.45 * character.power,
        "reaction_s": 0.6 * character.power,
        "boldness": 0.6 * character.attack,
        "defence": character.defence,
    }
    skill = Skill(
        *(float(np.interp(level + leads.get(name, 0.0), list(SKILLS), column)) for name, column in _COLUMNS.items())
    )
    return replace(skill, steady_laps=skill.steady_laps * 2.0**character.calm)


def temperament(level: float, seed: int, car: int, character: Character = PLAIN) -> Temperament:
    """The level's skill, varied a little for one car of one race."""
    dice = random.Random(f"{seed}/{car}")
    wobble, daring, alertness = dice.uniform(-1, 1), dice.uniform(-0.1, 0.1), dice.uniform(0.7, 1.3)
    habits = level >= PLANNING_LEVEL, level >= VERGE_LEVEL
    if character is not PLAIN:
        level += dice.uniform(-FORM, FORM)
    skill = skill_at(level, character)
    cruising = replace(
        skill,
        pace=skill.pace + wobble * (0.005 + 0.12 * (1 - skill.pace)),
        boldness=min(skill.boldness + daring, 1.0),
        reaction_s=skill.reaction_s * alertness,
    )
    best = skill_at(level + PUSH * cruising.boldness, character)
    pace = max(best.pace, cruising.pace)
    return Temperament(
        cruising, replace(cruising, pace=pace, throttle=best.throttle, early_braking_s=best.early_braking_s), *habits
    )
