"""The career's things, as its screens name them."""

from collections.abc import Iterable

from latebrake.career.cups import CareerEvent, CarRule, Cup, Kind, Reward, cups
from latebrake.career.profile import Finish, Profile
from latebrake.career.progress import cup_that_unlocks, medals_won
from latebrake.driving.catalogue import built_in
from latebrake.driving.design import League, Paint
from latebrake.driving.setup import CarSetup
from latebrake.race.conditions import Light
from latebrake.ui.kit import wording

Facts = list[tuple[str, str]]  # each a label and its value


def money(credits: int) -> str:
    return f"{credits:,} cr"


def car_name(car: CarSetup) -> str:
    return f"{'Tuned ' * bool(car.power or car.brakes or car.tyres)}{car.design.title}"


def reward_facts(label: str, rewards: Iterable[Reward]) -> Facts:
    return [("" if number else label, _name_of(reward)) for number, reward in enumerate(rewards)]


def _name_of(reward: Reward) -> str:
    if isinstance(reward, Cup):
        return reward.title
    return f"{reward.title()} paint" if isinstance(reward, Paint) else f"{built_in(reward).title} for sale"


def place_to_unlock(cup: Cup) -> str:
    return "a win" if cup.unlocking_place == 1 else "a podium"


def how_to_open(profile: Profile, cup: Cup) -> str:
    more, giver = cup.medals - len(medals_won(profile)), cup_that_unlocks(cup)
    other_way = f", or {place_to_unlock(giver)} in the {giver.title}" if giver else ""
    return f"Opens with {more} more medal{'s' * (more > 1)}{other_way}."


def when_on_sale(model: str) -> str:
    """For a car that is not yet."""
    ways = [f"after {place_to_unlock(giver)} in the {giver.title}"] if (giver := cup_that_unlocks(model)) else []
    ways += [f"once the {cup.title} opens" for cup in cups() if model in cup.cars_that_suit][:1]
    return ", or ".join(ways)


def length_of(event: CareerEvent) -> str:
    if event.kind is Kind.ELIMINATION:
        return "until one is left"
    return f"{event.laps - 1} timed laps" if event.kind is Kind.TRIAL else f"{event.laps} laps"


def with_parts(cars: str, level: int) -> str:
    return f"{cars}, level {level} parts" if level else f"{cars}, stock"


def specials_of(event: CareerEvent) -> list[str]:
    """What sets it apart from a dry race by day in any car, the weightiest first."""
    specials = {
        "Pit stop": event.needs_stop,
        "Equal cars": event.entry is CarRule.LOAN and event.kind.has_rivals,
        f"{event.league.title()} class": event.entry is CarRule.CLASS and event.league is not League.RACE,
        "Rain": event.conditions.is_wet,
        event.light.title(): event.light is not Light.DAY,
        "Reverse": event.reverse,
    }
    return [special for special, holds in specials.items() if holds]


def result_of(finish: Finish) -> str:
    if finish.order:
        return wording.ordinal(finish.place)
    return wording.clock(finish.lap_s) if finish.lap_s else wording.points(finish.score)
