import json
import shutil
from dataclasses import replace

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from latebrake.career.lap_keeper import LapKeeper
from latebrake.career.prize_giver import PrizeGiver
from latebrake.career.profile import open_profile
from latebrake.career.records import standing_records
from latebrake.driving.cars import CarSetup, Model
from latebrake.driving.specs import Mode
from latebrake.errors import BadInput
from latebrake.race.loop import RaceLoop
from latebrake.race.options import RaceOptions
from latebrake.race.view import view_of
from latebrake.replay.ghost import GHOST, friends_folder, friends_ghost_files, ghosts_folder, read_ghost
from latebrake.replay.ghost_chase import GhostChase
from latebrake.rival.skill import Difficulty
from latebrake.storage.paths import shipped
from latebrake.track.catalogue import load_circuit
from tests.career.hands import Hands

TRIAL = RaceOptions(laps=2, rivals=0, countdown=0)


@pytest.fixture
def start():
    def start(options=TRIAL, skill=Difficulty.EXPERT):
        loop, store = RaceLoop(load_circuit(options.circuit), options), open_profile()
        return LapKeeper(loop, PrizeGiver(loop, store), store), Hands(loop, skill)

    return start


@pytest.fixture
def drive(start):
    def drive(options=TRIAL, skill=Difficulty.EXPERT):
        keeper, player = start(options, skill)
        player.finish()
        keeper.close()
        return keeper

    return drive


def records():
    return open_profile().value.records


def test_only_a_faster_flying_lap_replaces_the_record_and_the_ghost(start, drive, monkeypatch, tmp_path):
    monkeypatch.setenv("LATEBRAKE_HOME", str(tmp_path / "Zoë 赛车"))
    middling = drive(skill=Difficulty.STANDARD)
    assert records() == (middling.record,)
    assert sum(middling.record.sectors_s) == pytest.approx(middling.record.lap_s, abs=0.003)
    assert not drive(skill=Difficulty.ROOKIE).has_new_record
    assert start()[0].ghost == middling.ghost
    fast = drive()
    assert fast.has_new_record
    assert start()[0].ghost.lap_s == records()[0].lap_s < middling.record.lap_s
    assert all(map(float.__le__, records()[0].sectors_s, middling.record.sectors_s))


def test_records_are_kept_for_each_mode_and_car(drive):
    for options in (TRIAL, replace(TRIAL, mode=Mode.SIMULATION), replace(TRIAL, car=CarSetup(Model.WASP))):
        assert drive(options).has_new_record
    assert len(records()) == len(list(ghosts_folder().glob("*.ghost"))) == 3


def test_the_first_lap_and_a_lap_with_a_recovery_set_no_record(start):
    keeper, player = start()
    player.drive_until(lambda race: race.player.route.gates == 5)
    player.loop.race.recover(player.loop.race.player)
    player.finish()
    keeper.close()
    assert (records(), keeper.ghost) == ((), None)


def test_the_autopilot_sets_no_record(drive):
    assert drive(replace(TRIAL, autopilot=True)).ghost is None
    assert not open_profile().path.exists()


@pytest.mark.parametrize(("rivals", "kept"), [(0, 1), (1, 0)])
def test_quitting_keeps_the_laps_of_a_time_trial_but_not_of_a_race(start, rivals, kept):
    keeper, player = start(replace(TRIAL, laps=3, rivals=rivals))
    player.drive_until(lambda race: race.player.route.laps == 2)
    keeper.close()
    assert len(records()) == kept


@pytest.mark.parametrize("circuit", ["starter", "harbour"])
def test_the_same_drive_stays_on_its_ghost_with_no_delta(start, drive, circuit):
    drive(options := replace(TRIAL, circuit=circuit))
    keeper, player = start(options)
    race = player.loop.race
    chase = GhostChase(keeper.ghost, race.circuit)
    assert (chase.view(race), chase.delta(race)) == (None, None)
    player.drive_until(lambda race: race.player.route.laps == 1)
    while not race.player.route.complete:
        assert abs(chase.delta(race)) < 0.015
        if ghost := chase.view(race):
            assert (ghost.position - view_of(race.player).position).length() < 0.03
        else:
            assert race.player.timing.lap_time(race.time) > keeper.ghost.lap_s - 0.06
        player.loop.tick()


def test_a_slower_drive_ends_with_the_delta_of_the_lap_times(start, drive):
    ghost = drive().ghost
    _, player = start(skill=Difficulty.ROOKIE)
    race, deltas = player.loop.race, []
    chase = GhostChase(ghost, race.circuit)
    player.loop.before_tick.append(lambda race: deltas.append(chase.delta(race)))
    player.finish()
    assert deltas[-1] == pytest.approx(race.player.timing.laps_s[-1] - ghost.lap_s, abs=0.05)
    assert deltas[-1] > 0.3


def test_editing_a_circuit_retires_its_record_and_ghost_and_undoing_that_brings_them_back(start, drive, tmp_path):
    original = shipped("track/circuits/harbour.toml").read_text(encoding="utf-8")
    (file := tmp_path / "mine.toml").write_text(original, encoding="utf-8")
    options = replace(TRIAL, circuit=str(file))
    driven = drive(options)
    file.write_text(original.replace("x = 0, y = 0", "x = 0, y = 1"), encoding="utf-8")
    keeper, _ = start(options)
    assert (keeper.record, keeper.ghost, standing_records(open_profile().value)) == (None, None, [])
    with pytest.raises(BadInput, match="another layout"):
        read_ghost(driven.ghost_store.path, str(file))
    with pytest.raises(BadInput, match="import that circuit"):
        read_ghost(driven.ghost_store.path)
    file.write_text(original, encoding="utf-8")
    assert start(options)[0].ghost == driven.ghost
    assert len(standing_records(open_profile().value)) == 1


def test_a_friend_can_race_the_file(drive, monkeypatch, tmp_path):
    keeper = drive()
    monkeypatch.setenv("LATEBRAKE_HOME", str(tmp_path))
    friends_folder().mkdir(parents=True)
    shutil.copy(keeper.ghost_store.path, friends_folder() / "Zoë.GHOST")
    [file] = friends_ghost_files()
    ghost, circuit = read_ghost(file)
    assert (ghost, circuit.name) == (keeper.ghost, "starter")


def test_a_damaged_ghost_of_ones_own_is_restored(start, drive):
    keeper = drive()
    keeper.ghost_store.path.write_text("{")
    assert start()[0].ghost == keeper.ghost


def edit(**changes):
    return lambda text: json.dumps(json.loads(text) | {"ghost": json.loads(text)["ghost"] | changes})


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda text: text[:900], "not a whole ghost file"),
        (lambda text: text.replace("latebrake-ghost", "latebrake-profile"), "not a LateBrake ghost"),
        (lambda text: text.replace('"version": 1', '"version": 2'), "newer LateBrake"),
        (lambda text: text + " " * 4_000_000, "larger than the limit"),
        (lambda text: '{"format": "latebrake-ghost", "version": 1}', "holds no lap"),
        (edit(lap_s=5.0), "does not fit"),
        (edit(lap_s=5e10, samples=10**12), "lasts up to"),
        (edit(poses="AAAA"), "poses are damaged"),
        (edit(mode="rally"), "ghost.mode: expected one of"),
    ],
)
def test_a_malformed_ghost_gets_a_message_with_the_file_and_the_cause(samples, tmp_path, spoil, cause):
    (file := tmp_path / "bad.ghost").write_text(spoil((samples / "lap-1.ghost").read_text()))
    with pytest.raises(BadInput, match=f"bad.ghost: .*{cause}"):
        read_ghost(file)


@settings(derandomize=True, deadline=None, max_examples=60, suppress_health_check=list(HealthCheck))
@given(at=st.integers(0, 500), junk=st.text('0123456789-e."Az{[', max_size=3))
def test_any_slip_in_a_ghost_file_is_refused_or_leaves_a_lap_that_plays(samples, tmp_path, at, junk):
    text = (samples / "lap-1.ghost").read_text()
    (file := tmp_path / "slip.ghost").write_text(text[:at] + junk + text[at + 1 :])
    try:
        ghost = GHOST.read(file).ghost
    except BadInput:
        return
    assert ghost.track.views_at(ghost.lap_s)[0].position.length() < 100
