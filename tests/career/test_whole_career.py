"""The first cup, driven. `python -m tests.career.survey` drives them all."""

import json
import subprocess
import sys

import pytest

from latebrake.career.cups import PODIUM, Kind, all_events, cups
from latebrake.career.medal_laps import autopilot_laps
from latebrake.career.medals import medal_times
from latebrake.career.profile import open_profile
from latebrake.career.progress import next_event
from latebrake.career.standings import cup_standings
from latebrake.race.options import Difficulty
from tests.career import entrants
from tests.career.finishes import EVENTS

TRIALS = [event for event in all_events() if event.kind is Kind.TRIAL]


def standings_in_a_new_process():
    shown = subprocess.run([sys.executable, "-m", "latebrake", "profile", "--json"], capture_output=True, check=True)
    return [list(cup["standings"].items()) for cup in json.loads(shown.stdout)["cups"]]


def test_the_expert_wins_the_first_cup_with_one_run_of_each_event():
    club, unlocked = cups()[0], []
    for event in club.event:
        store = open_profile()  # as a newly started game would
        assert next_event(store.value) is event
        award, _ = entrants.enter(event, store, entrants.expert, seed=1)
        assert award.credits > 0
        unlocked += award.unlocked
    assert store.value.trophies == {club.id: 1}
    assert unlocked == [cups()[2], "bison", "swift", "red"]
    assert standings_in_a_new_process() == [cup_standings(store.value, cup) for cup in cups()]


@pytest.mark.parametrize(
    ("event", "has_podium"), [("club-opener", True), ("weekend-drift", True), ("legends-chop", False)]
)
def test_the_keyboard_driver_does_well_early_and_not_late(event, has_podium):
    award, _ = entrants.enter(EVENTS[event], open_profile(), entrants.keyboard, seed=1)
    assert (award.finish.place <= PODIUM) == has_podium


@pytest.mark.parametrize("trial", TRIALS, ids=lambda trial: trial.id)
def test_gold_is_possible_and_takes_an_expert(trial):
    """If this fails after a change of car, circuit or driver, run `latebrake medals --write`."""
    laps, times = autopilot_laps(trial), medal_times()[trial.id]
    assert times.place_of(laps[Difficulty.EXPERT]) == 1
    assert times.place_of(laps[Difficulty.STANDARD]) in (2, 3)
    assert times.gold < times.silver < times.bronze
