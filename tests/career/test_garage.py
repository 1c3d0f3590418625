from dataclasses import replace
from itertools import combinations

import pytest

from latebrake.career import garage
from latebrake.career.cups import cups
from latebrake.career.figures import figures_of
from latebrake.career.garage import UPGRADE_PRICES, Part
from latebrake.career.profile import Profile
from latebrake.driving.catalogue import car_names
from latebrake.driving.design import Paint
from latebrake.driving.setup import MAX_UPGRADE, CarSetup
from latebrake.driving.specs import Mode

RICH = Profile(credits=50_000)


def test_a_bought_car_is_paid_for_once_and_chosen():
    profile = garage.buy_car(RICH, "wasp")
    assert (profile.credits, profile.car.model) == (RICH.credits - 1500, "wasp")
    assert garage.buy_car(profile, "wasp") == profile
    assert garage.choose_car(profile, "kestrel").car == CarSetup()


def test_what_is_locked_not_owned_or_too_dear_changes_nothing():
    poor = Profile(credits=UPGRADE_PRICES[0] - 1)
    assert garage.buy_car(poor, "wasp") == garage.buy_upgrade(poor, "kestrel", Part.POWER) == poor
    assert garage.buy_car(RICH, "lance") == garage.paint_car(RICH, "kestrel", Paint.BLACK) == RICH
    assert garage.choose_car(RICH, "wasp") == garage.buy_upgrade(RICH, "wasp", Part.TYRES) == RICH


def test_paint_and_tuning_stay_with_one_car():
    profile = garage.paint_car(garage.buy_car(RICH, "wasp"), "wasp", Paint.TEAL)
    for _ in range(MAX_UPGRADE + 2):
        profile = garage.buy_upgrade(profile, "wasp", Part.BRAKES)
    assert profile.cars == (CarSetup(), CarSetup("wasp", Paint.TEAL, brakes=MAX_UPGRADE))
    assert profile.credits == RICH.credits - 1500 - sum(UPGRADE_PRICES)


def test_each_cup_puts_its_cars_on_sale_and_a_car_that_is_owned_needs_none():
    profile, on_sale = RICH, []
    for cup in (None, *(cup for cup in cups() if cup.unlocks_cars)):
        profile = replace(profile, trophies=profile.trophies | ({cup.id: 3} if cup else {}))
        on_sale.append({model for model in car_names() if garage.buy_car(profile, model).owned(model)})
    assert on_sale[0] == {"kestrel", "wasp", "badger"}
    assert on_sale[1] - on_sale[0] == {"bison", "swift"}
    assert on_sale[2] - on_sale[1] == {"mantis", "lance"}
    assert on_sale[-1] == set(car_names())
    assert garage.choose_car(replace(RICH, cars=(CarSetup(), CarSetup("falcon"))), "falcon").driving == "falcon"


@pytest.mark.parametrize("mode", Mode)
def test_no_two_cars_have_the_same_figures(mode):
    for one, other in combinations([figures_of(CarSetup(model), mode) for model in car_names()], 2):
        assert sum(mine != theirs for mine, theirs in zip(one, other, strict=True)) >= 4
