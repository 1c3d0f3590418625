"""What a finish earns. `PrizeGiver` decides whether a finish counts."""

import math
from dataclasses import dataclass, replace

from latebrake.career.cups import CareerEvent, Reward, cup_of, cups
from latebrake.career.profile import Finish, Profile
from latebrake.career.progress import is_complete, is_unlocked
from latebrake.career.standings import cup_place
from latebrake.driving.catalogue import car_names
from latebrake.driving.design import Paint
from latebrake.race.options import USUAL_CARS

PRIZE_SHARES = (1.0, 0.8, 0.65, 0.5, 0.45, 0.4, 0.35, 0.3)  # by place
CREDITS_PER_KM = 10
CREDITS_PER_KM_FOR_MEDAL = (35, 20, 10)  # in a drift event; gold pays what a win among eight does
CREDITS_PER_KM_AND_RIVAL = (3, 5, 8, 12)  # for each one beaten, by the level that it has reached


@dataclass(frozen=True, slots=True)
class Award:
    """What one finish changed, for the results screen."""

    credits: int
    finish: Finish | None = None  # of a career event
    trophy: int | None = None  # the place in the cup, if this finish first settled it or bettered it
    unlocked: tuple[Reward, ...] = ()


def race_money(metres: float, levels_beaten: list[float], cars: int = USUAL_CARS) -> int:
    """Every finished race pays this, a repeat too, so that nobody is ever stuck without credits.

    In a larger field than the usual, each rival is worth less: a win pays more, but not in proportion.
    """
    worth = math.sqrt((USUAL_CARS - 1) / (max(cars, USUAL_CARS) - 1))
    for_rivals = worth * sum(CREDITS_PER_KM_AND_RIVAL[int(level)] for level in levels_beaten)
    return math.ceil(metres / 1000 * (CREDITS_PER_KM + for_rivals))


def drift_money(metres: float, place: int) -> int:
    return math.ceil(metres / 1000 * (CREDITS_PER_KM + sum(CREDITS_PER_KM_FOR_MEDAL[place - 1 : place])))


def prize_for(prize: int, place: int | None) -> int:
    return 0 if place is None else round(prize * PRIZE_SHARES[min(place, len(PRIZE_SHARES)) - 1])


def with_credits(profile: Profile, credits: int) -> Profile:
    return replace(profile, credits=profile.credits + credits)


def with_finish(profile: Profile, event: CareerEvent, finish: Finish) -> Profile:
    """Keep the better run. A prize is paid once: a better place later pays the difference."""
    old = profile.finishes.get(event.id)
    if not is_unlocked(profile, cup_of(event)) or (old and _rank(old) < _rank(finish)):
        return profile
    prize = prize_for(event.prize, finish.place) - prize_for(event.prize, old.place if old else None)
    return _with_trophy(replace(with_credits(profile, prize), finishes=profile.finishes | {event.id: finish}), event)


def _rank(finish: Finish) -> tuple[int, float, int]:
    return finish.place, finish.lap_s or 0, -finish.score


def _with_trophy(profile: Profile, event: CareerEvent) -> Profile:
    cup = cup_of(event)
    old, place = profile.trophies.get(cup.id), cup_place(profile, cup)
    if not is_complete(profile, cup) or (old and old <= place):
        return profile
    prize = prize_for(cup.prize, place) - prize_for(cup.prize, old)
    return replace(with_credits(profile, prize), trophies=profile.trophies | {cup.id: place})


def award_between(before: Profile, after: Profile, event: CareerEvent, finish: Finish) -> Award:
    cup = cup_of(event)
    everything: list[Reward] = [*cups(), *car_names(), *Paint]
    return Award(
        credits=after.credits - before.credits,
        finish=finish,
        trophy=after.trophies[cup.id] if after.trophies.get(cup.id) != before.trophies.get(cup.id) else None,
        unlocked=tuple(item for item in everything if is_unlocked(after, item) and not is_unlocked(before, item)),
    )
