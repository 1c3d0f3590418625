from dataclasses import asdict, replace
from itertools import combinations

import pytest

from latebrake.career import garage
from latebrake.career.garage import CAR_PRICES, UPGRADE_PRICES, Part
from latebrake.career.profile import Profile
from latebrake.driving.cars import MAX_UPGRADE, CarSetup, Model, Paint
from latebrake.driving.specs import MODE_SPECS, Mode

RICH = Profile(credits=50_000)


def test_a_bought_car_is_paid_for_once_and_chosen():
    profile = garage.buy_car(RICH, Model.WASP)
    assert (profile.credits, profile.car.model) == (RICH.credits - CAR_PRICES[Model.WASP], Model.WASP)
    assert garage.buy_car(profile, Model.WASP) == profile
    assert garage.choose_car(profile, Model.KESTREL).car == CarSetup()


def test_what_is_locked_not_owned_or_too_dear_changes_nothing():
    poor = Profile(credits=UPGRADE_PRICES[0] - 1)
    assert garage.buy_car(poor, Model.WASP) == garage.buy_upgrade(poor, Model.KESTREL, Part.POWER) == poor
    assert garage.buy_car(RICH, Model.LANCE) == garage.paint_car(RICH, Model.KESTREL, Paint.BLACK) == RICH
    assert garage.choose_car(RICH, Model.WASP) == garage.buy_upgrade(RICH, Model.WASP, Part.TYRES) == RICH


def test_paint_and_tuning_stay_with_one_car():
    profile = garage.paint_car(garage.buy_car(RICH, Model.WASP), Model.WASP, Paint.TEAL)
    for _ in range(MAX_UPGRADE + 2):
        profile = garage.buy_upgrade(profile, Model.WASP, Part.BRAKES)
    assert profile.cars == (CarSetup(), CarSetup(Model.WASP, Paint.TEAL, brakes=MAX_UPGRADE))
    assert profile.credits == RICH.credits - CAR_PRICES[Model.WASP] - sum(UPGRADE_PRICES)


@pytest.mark.parametrize("mode", Mode)
@pytest.mark.parametrize("model", Model)
def test_power_changes_base_force_only_and_no_tuning_raises_the_lateral_budget(mode, model):
    stock = CarSetup(model).spec(mode)
    tuned = garage.upgraded(CarSetup(model), Part.POWER).spec(mode)
    assert tuned.base_force > stock.base_force
    assert replace(tuned, base_force=stock.base_force) == stock
    best = CarSetup(model, power=MAX_UPGRADE, brakes=MAX_UPGRADE, tyres=MAX_UPGRADE)
    assert best.spec(mode).lateral_budget == MODE_SPECS[mode].lateral_budget


def test_no_two_cars_drive_alike():
    for one, other in combinations([asdict(CarSetup(model).spec(Mode.ARCADE)) for model in Model], 2):
        assert all(one[name] != other[name] for name in ("base_force", "speed_cap", "brake_decel", "slip_damping"))
