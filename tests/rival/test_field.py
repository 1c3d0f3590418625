"""Who is in the field, in what, and at which level."""

import pytest

from latebrake import BadInput, Race
from latebrake.api import core_of
from latebrake.driving.catalogue import car_names
from latebrake.driving.setup import CarSetup
from latebrake.qa.scenario import RaceTable
from latebrake.race.options import Difficulty, RaceOptions
from latebrake.rival.character import CHARACTERS
from latebrake.rival.roster import RIVALS, plan_for
from latebrake.rival.skill import temperament
from tests.rig import circuit_named


def rivals(options):
    return plan_for(options, circuit_named("harbour")).entries[1:]


@pytest.mark.parametrize("model", car_names())
def test_a_field_is_a_mix_of_the_players_class_with_the_same_parts(model):
    car = CarSetup(model, power=2)
    field = rivals(RaceOptions(car=car))
    assert len({entry.car.model for entry in field}) > 1
    assert {(entry.car.design.league, entry.car.power) for entry in field} == {(car.design.league, 2)}
    assert all(entry.body == entry.car.design.body for entry in field)
    assert [entry.car for entry in rivals(RaceOptions(car=car, seed=2))] == [entry.car for entry in field]


def test_a_car_that_is_asked_for_is_everyones():
    def models(entries):
        return {entry.car.model for entry in entries}

    assert len(models(core_of(Race()).plan.entries)) == 3
    assert models(core_of(Race(car="kestrel")).plan.entries) == {"kestrel"}
    assert models(rivals(RaceTable(rivals=7).options())) == {"kestrel"}


def test_every_rival_has_a_character_that_outlasts_its_form():
    assert list(CHARACTERS) == [rival.name for rival in RIVALS]
    for seed in range(20):
        comet, hornet, riptide = (
            temperament(1, seed, car, CHARACTERS[name]).cruising
            for car, name in enumerate(("Comet", "Hornet", "Riptide"))
        )
        assert comet.pace > riptide.pace
        assert hornet.early_braking_s < riptide.early_braking_s
        assert hornet.steady_laps < comet.steady_laps


@pytest.mark.parametrize(("difficulty", "level"), [("Expert", 2), ("legend", 3), (0, 0), (1.25, 1.25)])
def test_a_level_is_a_name_or_a_number(difficulty, level):
    assert {entry.level for entry in core_of(Race(difficulty=difficulty)).plan.entries} == {level}
    assert core_of(Race(difficulty=Difficulty.EXPERT, skill=difficulty)).plan.entries[0].level == level


@pytest.mark.parametrize(
    ("difficulty", "cause"), [(3.1, "from 0 to 3"), ("hard", "legend, or a number"), (True, "True")]
)
def test_any_other_level_is_refused(difficulty, cause):
    with pytest.raises(BadInput, match=cause):
        Race(difficulty=difficulty)
