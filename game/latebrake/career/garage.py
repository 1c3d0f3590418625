"""Buying, choosing, painting and tuning cars. What is not allowed leaves the profile as it was."""

from dataclasses import replace
from enum import StrEnum

from latebrake.career.cups import CareerEvent
from latebrake.career.profile import Profile
from latebrake.career.progress import is_unlocked
from latebrake.driving.catalogue import built_in
from latebrake.driving.design import Paint
from latebrake.driving.setup import MAX_UPGRADE, CarSetup
from latebrake.driving.specs import Mode

UPGRADE_PRICES = (300, 700, 1200)  # of each level of any part


class Part(StrEnum):
    """Named as the fields of CarSetup."""

    POWER = "power"
    BRAKES = "brakes"
    TYRES = "tyres"


def car_on_show(profile: Profile, model: str) -> CarSetup:
    """The player's own, or the one for sale."""
    return profile.owned(model) or CarSetup(model, built_in(model).paint)


def level_of(car: CarSetup, part: Part) -> int:
    return {Part.POWER: car.power, Part.BRAKES: car.brakes, Part.TYRES: car.tyres}[part]


def parts_to_buy(car: CarSetup, event: CareerEvent) -> list[Part]:
    """Those in which the rivals are ahead, the most useful first. In Pro, brakes gain no lap time."""
    useful = (Part.TYRES, Part.POWER) if event.mode is Mode.PRO else (Part.TYRES, Part.POWER, Part.BRAKES)
    return [part for part in useful if level_of(car, part) < event.parts]


def upgrade_price(car: CarSetup, part: Part) -> int | None:
    """Of the next level, if there is one."""
    level = level_of(car, part)
    return UPGRADE_PRICES[level] if level < MAX_UPGRADE else None


def upgraded(car: CarSetup, part: Part) -> CarSetup:
    power, brakes, tyres = (min(level_of(car, each) + (each is part), MAX_UPGRADE) for each in Part)
    return replace(car, power=power, brakes=brakes, tyres=tyres)


def buy_car(profile: Profile, model: str) -> Profile:
    if profile.owned(model) or not is_unlocked(profile, model) or built_in(model).price > profile.credits:
        return profile
    cars = (*profile.cars, car_on_show(profile, model))
    return replace(profile, credits=profile.credits - built_in(model).price, cars=cars, driving=model)


def choose_car(profile: Profile, model: str) -> Profile:
    return replace(profile, driving=model) if profile.owned(model) else profile


def paint_car(profile: Profile, model: str, paint: Paint) -> Profile:
    car = profile.owned(model)
    return profile if car is None or not is_unlocked(profile, paint) else _with_car(profile, replace(car, paint=paint))


def buy_upgrade(profile: Profile, model: str, part: Part) -> Profile:
    car = profile.owned(model)
    price = upgrade_price(car, part) if car else None
    if car is None or price is None or price > profile.credits:
        return profile
    return replace(_with_car(profile, upgraded(car, part)), credits=profile.credits - price)


def _with_car(profile: Profile, car: CarSetup) -> Profile:
    return replace(profile, cars=tuple(car if old.model == car.model else old for old in profile.cars))
