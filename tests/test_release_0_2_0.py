"""What 0.2.0 (92dc9a6) stored opens whole. It wrote the sample, which is never rewritten."""

import json
import shutil
from pathlib import Path

import pytest

from latebrake.career.cups import cups
from latebrake.career.profile import PROFILE, open_profile
from latebrake.career.progress import is_unlocked, medals_won
from latebrake.career.records import standing_records
from latebrake.career.standings import cup_standings
from latebrake.replay import Playback, load_replay, verify
from latebrake.replay.ghost import read_ghost
from latebrake.replay.ghost_folder import friends_ghost_files
from latebrake.track.catalogue import load_circuit
from latebrake.ui.editor.work import unsaved_works
from latebrake.ui.settings import SETTINGS, Preferences

LAYOUTS = {
    "glacier": "d5221e2a2c2d9187",
    "lavender": "12a8858a36da21b0",
    "midtown": "03ced5d66f96974c",
    "monsoon": "54048d609b0ad6ba",
    "sakura": "e110309ed6a20347",
    "thunderbowl": "019485c9ce54593a",
    "bean": "79c413567742bbd5",
    "park": "024c03c8ec24f887",
    "ring": "e28bea031638efac",
}
SAMPLE = Path(__file__).parent / "samples/home-0.2.0"


@pytest.fixture(autouse=True)
def old_home(home):
    shutil.copytree(SAMPLE, home, dirs_exist_ok=True)


def holds(now, then):
    """Every old value is there. New keys may stand beside them."""
    if isinstance(then, dict):
        return all(key in now and holds(now[key], value) for key, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


def test_its_profile_and_settings_lose_nothing():
    for name, saved_again in (
        ("profile.json", PROFILE.encode(open_profile().value)),
        ("settings.json", SETTINGS.encode(Preferences().settings)),
    ):
        then = json.loads((SAMPLE / name).read_bytes())
        del then["version"]
        assert holds(json.loads(saved_again), then), name


def test_its_career_goes_on_with_the_same_medals_points_and_unlocks():
    profile, by_id = open_profile().value, {cup.id: cup for cup in cups()}
    assert len(medals_won(profile)) == 5
    assert cup_standings(profile, by_id["club"])[:3] == [("You", 35), ("Comet", 18), ("Flamingo", 16)]
    assert all(is_unlocked(profile, reward) for reward in (by_id["national"], "bison", "swift"))


def test_every_circuit_keeps_its_layout_its_records_and_its_ghosts(home):
    assert {name: load_circuit(name).fingerprint for name in LAYOUTS} == LAYOUTS
    assert friends_ghost_files() == []
    records = {record.layout: record.lap_s for record in standing_records(open_profile().value)}
    assert len(records) == 2
    for file in (home / "ghosts").glob("*.ghost"):
        ghost, circuit = read_ghost(file)
        assert ghost.lap_s == records.pop(circuit.fingerprint)
        car = ghost.track.views_at(ghost.lap_s / 2)[0]
        assert abs(circuit.road.find(*car.position)[2]) < 7
    assert not records


def test_its_replay_plays_with_its_times_and_is_not_judged(home):
    replay = load_replay(home / "replays/bean.replay")
    playback = Playback(replay)
    assert verify(replay).verified is None
    assert playback.circuit.fingerprint == LAYOUTS["bean"]
    assert [(car.name, car.total_s) for car in playback.result.cars] == [("You", 18.896), ("Comet", 18.023)]
    you, comet = playback.view_at(21.5).cars
    assert (you.place, you.timing.sectors_s, comet.place, comet.finished) == (2, (5.905, 3.249, 6.747), 1, True)


def test_its_unsaved_work_in_the_editor_comes_back():
    (work,) = unsaved_works()
    assert (work.sketch.title, work.sketch.theme, work.original.theme) == ("Bean", "jungle", "snow")
