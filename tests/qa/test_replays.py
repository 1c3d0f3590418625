"""Recording, playing and proving races."""

import hashlib
import json
import math
import re
import shutil
import zlib
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from latebrake.driving.controls import Controls
from latebrake.errors import BadInput
from latebrake.loop import RaceLoop
from latebrake.race.events import EventKind
from latebrake.race.options import RaceOptions
from latebrake.race.result import result_of
from latebrake.race.view import view_of
from latebrake.replay import Playback, Recorder, load_replay, recorder, save_replay, verify
from latebrake.replay.build import this_build
from latebrake.replay.reel import CONTROLS, REEL_TICKS
from latebrake.storage.paths import shipped
from latebrake.track.catalogue import load_circuit
from tests.career.hands import Hands

SAMPLE = Path(__file__).parent / "samples/format-1.replay"
STARTER = load_circuit("starter")


@pytest.fixture(scope="module")
def played():
    """Three laps: a false start, a restart, a wall, pauses and a recovery by hand, and the rest on autopilot."""
    loop = RaceLoop.of(STARTER, RaceOptions(rivals=0, countdown=1))
    tape, path, events = Recorder(loop), {}, []

    autopilot = Hands(loop)._steer

    def drive(car):
        race = loop.race
        if race.time < 4:
            return Controls(0.02 * math.sin(race.ticks / 9), 1.0, nitro=True)
        return Controls(recover=True) if 720 <= race.ticks < 730 else autopilot(car)

    loop.sources[0] = drive
    for _ in range(50):
        loop.frame(0.25)
    loop.restart()
    loop.after_tick.append(lambda race, _: path.update({race.ticks: view_of(race).cars[0]}))
    while not loop.race.is_over:
        events += loop.frame(1 / 60)
        if loop.race.ticks % 100 == 0:
            loop.pause()
            loop.resume()
    assert {EventKind.IMPACT, EventKind.RECOVERY, EventKind.FINISH} <= {event.kind for event in events}
    return tape.replay(), path, events, result_of(loop.race)


def short_replay(ticks, **options):
    loop = RaceLoop.of(STARTER, RaceOptions(rivals=1, countdown=1, **options))
    tape = Recorder(loop)
    for _ in range(ticks):
        loop.tick()
    return loop, tape


def with_reel(replay, number, **changes):
    reels = list(replay.reels)
    reels[number] = replace(replay.reel(number), **changes).pack()
    return replace(replay, reels=tuple(reels))


def test_a_full_race_is_small_and_verifies_in_a_new_process(latebrake, new_process, tmp_path):
    path = tmp_path / "Zoë 赛车" / "race.replay"
    raced = json.loads(latebrake("race", "--headless", "--rivals", 7, "--laps", 3, "--record", path, "--json").stdout)
    assert path.stat().st_size < 500_000
    run = new_process("replay", path, "--verify", "--json")
    assert run.returncode == 0, run.stderr
    assert json.loads(run.stdout).items() >= (raced | {"verified": True}).items()
    assert json.loads(latebrake("replay", path, "--json").stdout) == raced


def test_a_humans_race_with_pauses_a_recovery_and_a_restart_verifies(played, tmp_path):
    replay, _, _, result = played
    save_replay(replay, tmp_path / "human.replay")
    loaded = load_replay(tmp_path / "human.replay")
    assert loaded.summary.result == result
    assert verify(loaded).verified


@pytest.mark.parametrize("fps", [24, 144])
def test_playback_at_another_frame_rate_gives_the_same_path_and_times(played, fps):
    replay, path, events, _ = played
    playback, shown = Playback(replay), []
    for frame in range(math.ceil(playback.duration * fps)):
        shown += playback.events_between(frame / fps, (frame + 1) / fps)
    assert shown == events
    errors = [
        (view.position - path[tick].position).length()
        for tick in range(7, replay.summary.ticks - 6, 7)
        if (view := playback.view_at(tick / 120).cars[0]).teleports == path[tick].teleports
    ]
    assert max(errors) < 0.5  # at the wall, between two samples
    assert sorted(errors)[len(errors) * 98 // 100] < 0.01
    assert playback.view_at(playback.duration / 2).cars[0].laps == 1


def test_playback_does_not_blend_across_a_teleport_and_holds_at_its_ends(played):
    replay, path, _, _ = played
    playback = Playback(replay)
    assert (playback.view_at(723 / 120).cars[0].position - path[720].position).length() < 0.01
    assert playback.view_at(-5).cars == playback.view_at(0).cars
    assert playback.view_at(1e9).cars == playback.view_at(playback.duration).cars


@pytest.mark.parametrize("tick", [5, 300, REEL_TICKS + 50], ids=["in the countdown", "at first", "in a later reel"])
def test_one_changed_control_does_not_verify_and_its_tick_is_named(played, latebrake, tmp_path, tick):
    number, row = divmod(tick - 1, REEL_TICKS)
    controls = bytearray(played[0].reel(number).controls)
    steer, *others = CONTROLS.unpack_from(controls, row * CONTROLS.size)
    CONTROLS.pack_into(controls, row * CONTROLS.size, math.nextafter(steer, 0.5), *others)
    save_replay(with_reel(played[0], number, controls=bytes(controls)), path := tmp_path / "forged.replay")
    run = latebrake("replay", path, "--verify")
    assert run.returncode == 1
    assert f"tick {tick} is the first" in run.stdout


def test_a_forged_pose_event_entry_or_result_does_not_verify():
    loop, tape = short_replay(200, autopilot=True)
    loop.tick({0: Controls(recover=True)})
    loop.frame(0.25)
    replay = tape.replay()
    summary, poses = replay.summary, replay.reel(0).poses
    assert verify(replay).verified
    poses.steps[10, 1, 0] += 1
    assert verify(with_reel(replay, 0, poses=poses)).first_differing_tick == 60
    assert verify(with_reel(replay, 0, events=replay.reel(0).events[1:])).first_differing_tick == 1
    faster = replace(summary.result, cars=(replace(summary.result.cars[0], total_s=1.0), summary.result.cars[1]))
    for change in ({"result": faster}, {"entries": (summary.entries[0], replace(summary.entries[1], level=0.0))}):
        assert verify(replace(replay, summary=replace(summary, **change))).verified is False


@pytest.mark.parametrize("ticks", [0, 127, REEL_TICKS])
def test_a_race_left_at_any_moment_verifies_and_plays(tmp_path, ticks):
    _, tape = short_replay(ticks)
    save_replay(tape.replay(), tmp_path / "left.replay")
    replay = load_replay(tmp_path / "left.replay")
    assert verify(replay).verified
    assert len(Playback(replay).view_at(ticks / 120).cars) == 2


@pytest.mark.parametrize("limit", ["MAX_TICKS", "MAX_REEL_BYTES"])
def test_a_recording_stops_at_its_limit_and_still_verifies(monkeypatch, limit):
    monkeypatch.setattr(recorder, limit, REEL_TICKS)
    replay = short_replay(REEL_TICKS + 100, autopilot=True)[1].replay()
    assert replay.summary.ticks == REEL_TICKS
    assert verify(replay).verified


def test_a_recording_carries_its_circuit(latebrake, tmp_path):
    circuit = Path(shutil.copy(shipped("track/circuits/harbour.toml"), tmp_path / "mine.toml"))
    latebrake("bench", "--headless", "--seconds", 2, "--circuit", circuit, "--record", path := tmp_path / "a.replay")
    circuit.unlink()
    assert latebrake("replay", path, "--verify").returncode == 0
    assert load_replay(path).summary.circuit == "mine"


def reworded(source):
    """With its docstrings changed, and with some where there were none."""
    source = re.sub(r'"""(\w)', r'"""Reworded: \1', source)
    return re.sub(r'(?m)^(class .*:\n)(?!    """)', r'\1    """New."""\n', source)


def test_only_a_change_to_the_simulations_code_makes_another_build(new_process, tmp_path):
    save_replay(short_replay(200, autopilot=True)[1].replay(), path := tmp_path / "a.replay")
    copy = shutil.copytree(shipped("race").parent, tmp_path / "elsewhere/latebrake")
    shutil.copytree(shipped("models"), copy / "models")
    rule = copy / "driving/surface.py"
    rule.write_text("# A comment changes nothing.\n" + reworded(rule.read_text(encoding="utf-8")), encoding="utf-8")
    assert new_process("replay", path, "--verify", root=copy.parent).returncode == 0
    rule.write_text(rule.read_text(encoding="utf-8") + "DIRT_MOTOR = 0.5\n", encoding="utf-8")
    run = new_process("replay", path, "--verify", "--json", root=copy.parent)
    assert (run.returncode, json.loads(run.stdout)["verified"]) == (2, None)
    assert "cannot judge" in run.stderr


def test_the_stored_sample_opens_and_plays_though_it_is_from_another_build():
    replay = load_replay(SAMPLE)
    playback = Playback(replay)
    assert replay.build != this_build()
    assert verify(replay).verified is None
    assert (playback.circuit.name, len(playback.plan.entries), playback.duration) == ("harbour", 3, 12)
    start, end = (playback.view_at(seconds).cars[0].position for seconds in (0, 12))
    assert (end - start).length() > 100
    assert EventKind.GATE in {event.kind for event in playback.events_between(0, 12)}


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda data: b"", "not a LateBrake replay"),
        (lambda data: data[:22], "cut short"),
        (lambda data: data[:-1], "truncated"),
        (lambda data: data + b"\n", "edited or damaged"),
        (lambda data: data[:5000] + bytes([data[5000] ^ 1]) + data[5001:], "edited or damaged"),
        (lambda data: data.replace(b"REPLAY 1", b"REPLAY 99"), "format 99"),
        (lambda data: data + bytes(64_000_000), "larger than"),
    ],
)
def test_a_damaged_replay_is_named_with_its_cause(latebrake, tmp_path, damage, cause):
    (path := tmp_path / "bad.replay").write_bytes(damage(SAMPLE.read_bytes()))
    run = latebrake("replay", path, "--verify")
    assert (run.returncode, run.stdout, len(run.stderr.splitlines())) == (2, "", 1)
    assert f"{path}: " in run.stderr
    assert cause in run.stderr


def test_a_reel_that_unpacks_to_too_much_is_refused():
    replay = load_replay(SAMPLE)
    swollen = replay.reels[0]._replace(rest=zlib.compress(bytes(5_000_000)))
    with pytest.raises(BadInput, match="not of its stated size"):
        replace(replay, reels=(swollen,)).reel(0)


def _slots(value):
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from _slots(value[key])


@settings(max_examples=120, deadline=None, derandomize=True, database=None, suppress_health_check=list(HealthCheck))
@given(st.data(), st.sampled_from([None, -1, 0, 7, 10**30, 1.5, "", "\ud800", [], {}, True]))
def test_a_replay_with_a_wrong_header_and_a_right_checksum_plays_or_is_refused(tmp_path, data, wrong):
    line, _, rest = SAMPLE.read_bytes()[:-32].partition(b"\n")
    size = int(line.split()[3])
    fields, reels = json.loads(zlib.decompress(rest[:size])), rest[size:]
    holder, key = data.draw(st.sampled_from(list(_slots(fields))))
    holder[key] = wrong
    header = zlib.compress(json.dumps(fields).encode())
    content = b"LATEBRAKE REPLAY 1 %d %d\n" % (len(header), len(reels)) + header + reels
    (path := tmp_path / "odd.replay").write_bytes(content + hashlib.sha256(content).digest())
    try:
        playback = Playback(load_replay(path), STARTER)
        outcome = len(playback.view_at(11).cars) == 3
    except BadInput as error:
        outcome = str(error).startswith(str(path))
    assert outcome


def test_a_recording_that_cannot_be_saved_is_refused_before_the_race(latebrake, tmp_path):
    (tmp_path / "file").touch()
    run = latebrake("race", "--headless", "--laps", 999, "--record", tmp_path / "file/race.replay")
    assert run.returncode == 2
    assert "race.replay" in run.stderr


def test_racing_again_does_not_lose_the_finished_race():
    loop = RaceLoop.of(load_circuit("starter"), RaceOptions(rivals=0, laps=1, countdown=0, autopilot=True))
    tape = Recorder(loop)
    while not loop.race.is_over:
        loop.tick()
    loop.restart()
    loop.frame(0.2)
    assert tape.best_kept().summary.result.cars[0].finished
    assert verify(tape.best_kept()).verified


@pytest.mark.parametrize(("players", "rivals"), [(1, 4), (3, 5), (1, 7)])
def test_rivals_race_alike_whether_the_computer_or_a_recording_drives_the_players(players, rivals):
    loop = RaceLoop.of(STARTER, RaceOptions(players=players, rivals=rivals, countdown=0, seed=rivals))
    tape = Recorder(loop)
    for _ in range(1500):
        loop.tick()
    assert verify(tape.replay()).verified
