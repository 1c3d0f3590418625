"""What release 0.1.0 stored opens whole. The sample is a user folder that it wrote, and is never rewritten."""

import shutil
from pathlib import Path

import numpy as np
import pytest

from latebrake.career.profile import open_profile
from latebrake.career.records import standing_records
from latebrake.driving.specs import Mode
from latebrake.race.events import EventKind
from latebrake.race.options import Difficulty
from latebrake.replay import Playback, load_replay, save_replay, verify
from latebrake.replay.ghost import read_ghost
from latebrake.replay.ghost_folder import friends_ghost_files
from latebrake.track.catalogue import imported_names, load_circuit
from tests.rig import Rig

LAYOUTS = {
    "starter": "0aa8a0fc074b9c93",
    "harbour": "b4f708ab73258612",
    "maple": "1c9664569167aeec",
    "mirage": "a97bf505ea64e1ae",
    "summit": "7c339840da62e843",
    "pad": "a19134982dabf2a6",
    "half-a-lap": "ca5e083344389a19",
    "hills": "5fbe0d43de52bd64",
    "plain": "3a49209084dd8f1d",
}
SAMPLE = Path(__file__).parent / "samples/home-0.1.0"


@pytest.fixture(autouse=True)
def old_home(home):
    shutil.copytree(SAMPLE, home, dirs_exist_ok=True)


def test_every_circuit_keeps_its_layout_and_its_records():
    assert {name: load_circuit(name).fingerprint for name in LAYOUTS} == LAYOUTS
    assert [record.circuit for record in standing_records(open_profile().value)] == ["harbour", "hills", "plain"]


def test_a_file_that_was_misread_is_also_kept_as_it_was_written(home):
    assert imported_names() == imported_names() == ["half-a-lap", "hills-corrected", "hills", "plain"]
    assert np.ptp(load_circuit("hills-corrected").road.points[:, 2]) > 7
    for now, then in (
        ("hills-corrected.csv", "hills.csv"),
        ("half-a-lap.csv.original", "half-a-lap.csv"),
        ("plain.csv",) * 2,
    ):
        assert (home / "circuits" / now).read_bytes() == (SAMPLE / "circuits" / then).read_bytes()


def test_its_ghosts_are_still_the_players_own_and_drive_their_circuits(home):
    assert friends_ghost_files() == []
    records = {record.circuit: record.lap_s for record in open_profile().value.records}
    for file in (home / "ghosts").glob("*.ghost"):
        ghost, circuit = read_ghost(file)
        assert ghost.lap_s == records.pop(circuit.name)
        car = ghost.track.views_at(ghost.lap_s / 2)[0]
        assert abs(circuit.road.find(*car.position)[2]) < 7
        assert (car.forward_speed > 10, car.on_ground, car.teleports) == (True, True, 1)
    assert not records


def test_its_replay_plays_on_the_layout_that_was_raced_with_its_times(home, tmp_path):
    save_replay(load_replay(home / "replays/hills.replay"), tmp_path / "again.replay")
    replay = load_replay(tmp_path / "again.replay")
    playback = Playback(replay)
    assert verify(replay).verified is None
    assert playback.circuit.fingerprint == LAYOUTS["hills"]
    assert [(entry.name, entry.is_person) for entry in playback.plan.entries] == [("You", True), ("Comet", False)]
    assert [event.car for event in playback.events_between(0, 9) if event.kind is EventKind.RECOVERY] == [0]
    view = playback.view_at(21)
    you, comet = view.cars
    assert (you.place, you.laps, you.penalty_s, you.timing.laps_s, comet.place) == (2, 1, 5, (22.287,), 1)
    assert you.timing.lap_time(view.time) == pytest.approx(20 + 5 - 22.287)


def test_the_stock_kestrels_expert_laps_are_still_within_reach():
    for circuit, mode, lap_s in (
        ("starter", "arcade", 10.48),
        ("harbour", "arcade", 25.0),
        ("summit", "simulation", 51.08),
    ):
        rig = Rig(circuit, mode=Mode(mode), laps=2, difficulty=Difficulty.EXPERT)
        rig.run()
        assert rig.car.timing.laps_s[1] == pytest.approx(lap_s, rel=0.02)
