import json
import subprocess
import sys

import pytest

from latebrake.career import garage
from latebrake.career.cups import Kind, all_events, cups
from latebrake.career.event_races import autopilot_laps, event_options
from latebrake.career.medals import medal_times
from latebrake.career.prize_giver import PrizeGiver
from latebrake.career.profile import open_profile
from latebrake.career.progress import cup_standings, is_on_podium, next_event
from latebrake.loop import RaceLoop
from latebrake.race.options import Difficulty
from tests.career.hands import Hands
from tests.rig import CAREER_CIRCUITS, load_circuit

TRIALS = [event for event in all_events() if event.kind is Kind.TRIAL]


def go_shopping(profile):
    """The dearest car within reach; tuning only once there is no better car to save for."""
    for model in ("wasp", "bison", "lance"):
        profile = garage.buy_car(profile, model)
    for part in garage.Part:
        profile = garage.buy_upgrade(profile, "lance", part)
    return profile


def standings_in_a_new_process():
    shown = subprocess.run([sys.executable, "-m", "latebrake", "profile", "--json"], capture_output=True, check=True)
    return [list(cup["standings"].items()) for cup in json.loads(shown.stdout)["cups"]]


def test_the_career_can_be_finished_with_one_run_of_each_event():
    driven, unlocked = [], []
    while event := next_event(open_profile().value):
        store = open_profile()  # as a newly started game would
        loop = RaceLoop.of(load_circuit(event.circuit), event_options(event, store.update(go_shopping).car))
        if event.kind is Kind.RACE:
            assert loop.race.cars[0].entry.slot == event.start_place - 1
        prize_giver = PrizeGiver(loop, 0, store, event)
        Hands(loop).finish()
        prize_giver.settle()
        assert prize_giver.award.credits > 0
        driven.append(event)
        unlocked += prize_giver.award.unlocked
        if len(driven) == 6:  # the middle of a cup
            assert standings_in_a_new_process() == [cup_standings(store.value, cup) for cup in cups()]

    profile = open_profile().value
    assert driven == all_events()
    assert all(is_on_podium(profile, cup) for cup in cups())
    assert {car.model for car in profile.cars} == {"kestrel", "wasp", "bison", "lance"}
    assert {*cups()[1:], "bison", "lance"} < set(unlocked)


def test_there_are_twelve_events_in_three_cups_across_five_circuits():
    assert [len(cup.event) for cup in cups()] == [4, 4, 4]
    assert len({event.id for event in all_events()}) == 12
    assert {event.circuit for event in all_events()} == set(CAREER_CIRCUITS)
    assert set(medal_times()) == {trial.id for trial in TRIALS}


@pytest.mark.parametrize("trial", TRIALS, ids=lambda trial: trial.id)
def test_gold_is_possible_and_takes_an_expert(trial):
    """If this fails after a change of car, circuit or driver, run `latebrake medals --write`."""
    laps, times = autopilot_laps(trial), medal_times()[trial.id]
    assert times.place_of(laps[Difficulty.EXPERT]) == 1
    assert times.place_of(laps[Difficulty.STANDARD]) in (2, 3)
    assert times.gold < times.silver < times.bronze
