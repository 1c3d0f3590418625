import json
import shutil
from dataclasses import replace

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from latebrake.career import lap_keeper
from latebrake.career.lap_keeper import LapKeeper
from latebrake.career.prize_giver import PrizeGiver
from latebrake.career.profile import open_profile
from latebrake.career.records import standing_records
from latebrake.driving.controls import Controls
from latebrake.driving.setup import CarSetup
from latebrake.driving.specs import Mode
from latebrake.driving.weather import Weather
from latebrake.errors import BadInput
from latebrake.loop import RaceLoop
from latebrake.race.conditions import Conditions, Light
from latebrake.race.options import Difficulty, RaceOptions
from latebrake.race.view import view_of
from latebrake.replay import Recorder
from latebrake.replay.ghost import GHOST, read_ghost
from latebrake.replay.ghost_chase import GhostChase
from latebrake.replay.ghost_folder import friends_folder, friends_ghost_files, ghosts_folder
from latebrake.storage.paths import shipped
from latebrake.track.catalogue import load_circuit
from tests.career.hands import Hands

TRIAL = RaceOptions(laps=2, rivals=0, countdown=0)


@pytest.fixture
def start():
    def start(options=TRIAL, skill=Difficulty.EXPERT):
        loop, store = RaceLoop.of(load_circuit(options.circuit), options), open_profile()
        return LapKeeper(loop, PrizeGiver(loop, 0, store), store), Hands(loop, skill)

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
    for options in (TRIAL, replace(TRIAL, mode=Mode.SIMULATION), replace(TRIAL, car=CarSetup("wasp"))):
        assert drive(options).has_new_record
    assert len(records()) == len(list(ghosts_folder().glob("*.ghost"))) == 3


def test_rain_has_its_own_record_and_ghost_and_night_has_not(start, drive):
    dry = drive()
    wet = drive(replace(TRIAL, conditions=Conditions(weather=Weather.RAIN)))
    assert wet.record.lap_s > dry.record.lap_s
    assert (records(), wet.ghost.weather) == ((dry.record, wet.record), Weather.RAIN)
    assert wet.ghost.trial("starter", 1, CarSetup()).conditions.is_wet
    for keeper in (dry, wet):
        at_night = start(replace(TRIAL, conditions=Conditions(Light.NIGHT, keeper.record.weather)))[0]
        assert (at_night.record, at_night.ghost) == (keeper.record, keeper.ghost)


def test_the_first_lap_and_a_lap_with_a_recovery_set_no_record(start):
    keeper, player = start()
    player.drive_until(lambda race: race.cars[0].route.gates == 5)
    player.loop.race.recover(player.loop.race.cars[0])
    player.finish()
    keeper.close()
    assert (records(), keeper.ghost) == ((), None)


def test_a_lap_with_a_penalty_for_contact_sets_no_record(start):
    keeper, player = start(replace(TRIAL, rivals=1))
    player.drive_until(lambda race: race.cars[0].route.gates == 4)
    race = player.loop.race
    race.place(
        race.cars[1], race.cars[0].where.road.pose_at(race.cars[0].where.distance + 4.5, race.cars[0].where.offset)
    )
    player.finish()
    keeper.close()
    assert race.cars[0].timing.penalties
    assert (records(), keeper.ghost) == ((), None)


def test_the_autopilot_sets_no_record(start):
    keeper, player = start()
    player.loop.sources.clear()
    player.finish()
    keeper.close()
    assert keeper.ghost is None
    assert not open_profile().path.exists()


@pytest.mark.parametrize("rivals", [0, 1])
def test_a_clean_lap_counts_though_the_race_is_left(start, rivals):
    keeper, player = start(replace(TRIAL, laps=3, rivals=rivals))
    player.drive_until(lambda race: race.cars[0].route.laps == 2)
    keeper.close()
    assert len(records()) == 1


def test_a_lap_of_over_twenty_minutes_counts_with_its_ghost(start):
    keeper, player = start()
    player.drive_until(lambda race: race.cars[0].route.laps == 1)
    while player.loop.race.time < 1230:
        player.loop.tick({0: Controls(brake=1, handbrake=True)})
    while not player.loop.race.is_over:
        player.loop.tick()
    keeper.close()
    assert start()[0].ghost.lap_s == records()[0].lap_s > 1200


def test_a_lap_too_long_for_a_ghost_is_still_a_record(drive, monkeypatch):
    monkeypatch.setattr(lap_keeper, "MAX_LAP_S", 5.0)
    assert (drive().ghost, len(records())) == (None, 1)


@pytest.mark.parametrize("when", ["before", "during"])
def test_a_friends_ghost_among_ones_own_is_never_touched_and_can_be_raced(start, drive, monkeypatch, tmp_path, when):
    sent = drive(skill=Difficulty.ROOKIE).ghost_store.path
    monkeypatch.setenv("LATEBRAKE_HOME", str(tmp_path))
    ghosts_folder().mkdir()
    if when == "before":
        shutil.copy(sent, ghosts_folder())
    keeper, player = start()
    assert keeper.ghost is None
    shutil.copy(sent, ghosts_folder())
    player.finish()
    keeper.close()
    assert [file.read_bytes() for file in friends_ghost_files()] == [sent.read_bytes()]
    assert start()[0].ghost.lap_s == records()[0].lap_s


def test_records_and_the_replay_use_the_circuit_as_it_was_loaded(start, tmp_path):
    file = shutil.copy(shipped("track/circuits/harbour.toml"), tmp_path / "mine.toml")
    keeper, player = start(replace(TRIAL, circuit=str(file)))
    file.unlink()
    player.loop.restart()
    recorder = Recorder(player.loop)
    player.finish()
    keeper.close()
    assert records()[0].layout == recorder.replay().load_circuit().fingerprint == load_circuit("harbour").fingerprint


@pytest.mark.parametrize("circuit", ["starter", "harbour"])
def test_the_same_drive_stays_on_its_ghost_with_no_delta(start, drive, circuit):
    drive(options := replace(TRIAL, circuit=circuit))
    keeper, player = start(options)
    race = player.loop.race
    chase = GhostChase(keeper.ghost, race.circuit)
    assert (chase.view(race.cars[0], race.time), chase.delta(race.cars[0], race.time)) == (None, None)
    player.drive_until(lambda race: race.cars[0].route.laps == 1)
    while not race.cars[0].route.complete:
        assert abs(chase.delta(race.cars[0], race.time)) < 0.015
        if ghost := chase.view(race.cars[0], race.time):
            assert (ghost.position - view_of(race).cars[0].position).length() < 0.03
        else:
            assert race.cars[0].timing.lap_time(race.time) > keeper.ghost.lap_s - 0.06
        player.loop.tick()


def test_a_slower_drive_ends_with_the_delta_of_the_lap_times(start, drive):
    ghost = drive().ghost
    _, player = start(skill=Difficulty.ROOKIE)
    race, deltas = player.loop.race, []
    chase = GhostChase(ghost, race.circuit)
    player.loop.after_tick.append(lambda race, _: deltas.append(chase.delta(race.cars[0], race.time)))
    player.finish()
    assert deltas[-2] == pytest.approx(race.cars[0].timing.laps_s[-1] - ghost.lap_s, abs=0.05)
    assert deltas[-2] > 0.3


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
    assert read_ghost(driven.ghost_store.path)[1].fingerprint == driven.ghost.layout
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
        (lambda text: text.replace('"version": 1', '"version": 99'), "newer LateBrake"),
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
