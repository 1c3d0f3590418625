import numpy as np
import pytest

from latebrake import Race
from latebrake.career.lap_keeper import LapKeeper
from latebrake.career.prize_giver import PrizeGiver
from latebrake.career.profile import open_profile
from latebrake.career.records import record_for, standing_records
from latebrake.errors import BadInput
from latebrake.loop import RaceLoop
from latebrake.race.options import RaceOptions
from latebrake.replay import load_replay, verify
from latebrake.replay.ghost import read_ghost
from latebrake.replay.ghost_folder import ghosts_folder
from latebrake.track.catalogue import load_circuit
from tests.career.hands import Hands


def test_a_reversed_circuit_is_the_same_ground_the_other_way():
    forward, reverse = load_circuit("summit"), load_circuit("summit", reverse=True)
    back = -np.arange(forward.road.count)
    for side in (-1, 1):
        wall = forward.road.beside(forward.road.barrier(side))
        assert reverse.road.beside(reverse.road.barrier(-side)) == pytest.approx(wall[back])
    assert reverse.grid[0].x > 0 > forward.grid[0].x
    assert reverse.fingerprint != forward.fingerprint


@pytest.mark.parametrize("name", ["starter", "pad"])
def test_a_circuit_that_is_no_ribbon_is_refused(name):
    with pytest.raises(BadInput, match=f"{name} cannot be raced in reverse"):
        Race(name, reverse=True)


def test_a_reversed_lap_has_its_own_record_and_ghost():
    circuit, store = load_circuit("harbour", reverse=True), open_profile()
    loop = RaceLoop.of(circuit, RaceOptions(laps=2, rivals=0, countdown=0, run_up=True))
    keeper = LapKeeper(loop, PrizeGiver(loop, 0, store), store)
    Hands(loop).finish()
    keeper.close()
    profile = open_profile().value
    (record,) = standing_records(profile)
    assert (record.circuit, record.reverse) == ("harbour", True)
    assert record_for(profile, load_circuit("harbour").fingerprint, record.mode, record.car) is None
    (file,) = ghosts_folder().glob("*.ghost")
    assert read_ghost(file)[1].fingerprint == circuit.fingerprint


def test_a_replay_remembers_the_direction(tmp_path):
    race = Race("harbour", reverse=True, rivals=0, autopilot=True)
    while race.time < 2:
        race.tick()
    assert race.cars[0].x < 0
    race.record(tmp_path / "back.replay")
    replay = load_replay(tmp_path / "back.replay")
    assert replay.load_circuit().is_reversed
    assert verify(replay).verified
