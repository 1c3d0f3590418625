"""What a command writes never costs a file that the user had."""

import os
import random
import signal
import subprocess
import sys
import time

import pytest

from latebrake.commands.recording import recording
from latebrake.loop import RaceLoop
from latebrake.race.options import RaceOptions
from latebrake.replay import load_replay, verify
from tests.rig import circuit_named

SPRINT = ("race", "--headless", "--laps", 1, "--rivals", 0)
only_posix = pytest.mark.skipif(os.name != "posix", reason="needs signals or raw file names")


@pytest.mark.parametrize("option", ["--record", "--telemetry"])
def test_an_output_replaces_only_its_own_kind(latebrake, tmp_path, option):
    (mine := tmp_path / "track.csv").write_text("x,y\n")
    run = latebrake(*SPRINT, option, mine)
    assert (run.returncode, mine.read_text()) == (2, "x,y\n")
    assert "not replaced" in run.stderr
    (neighbour := tmp_path / "out.tmp").write_text("mine")
    assert [latebrake(*SPRINT, option, tmp_path / "out").returncode for _ in range(2)] == [0, 0]
    assert neighbour.read_text() == "mine"


@pytest.mark.parametrize("name", ["report.html", "report.json", "junit.xml", "case/telemetry.csv"])
def test_a_report_replaces_only_a_report(latebrake, scenario, tmp_path, name):
    case = scenario('at = 1, value = "speed", max = 1')
    assert [latebrake("qa", case, "--out", tmp_path / "out").returncode for _ in range(2)] == [0, 0]
    (mine := tmp_path / "out" / name).write_text("mine")
    assert (latebrake("qa", case, "--out", tmp_path / "out").returncode, mine.read_text()) == (2, "mine")


@pytest.mark.parametrize(("ticks", "beside"), [(200, []), (500, ["old-unfinished.replay"])], ids=["countdown", "race"])
def test_leaving_early_costs_no_finished_race(latebrake, tmp_path, ticks, beside):
    replay, log = tmp_path / "old.replay", tmp_path / "old.csv"
    latebrake(*SPRINT, "--record", replay, "--telemetry", log)
    before = replay.read_bytes(), log.read_bytes()
    loop = RaceLoop.of(circuit_named("starter"), RaceOptions())
    with recording(loop, replay, log):
        for _ in range(ticks):
            loop.tick()
    assert (replay.read_bytes() == before[0], log.read_bytes() == before[1]) == (True, not beside)
    assert [path.name for path in tmp_path.glob("old-*")] == beside


@only_posix
def test_ctrl_c_at_any_moment_leaves_a_replay_that_verifies(tmp_path):
    dice = random.Random(2)
    for attempt in range(4):
        path, log = tmp_path / f"{attempt}.replay", tmp_path / f"{attempt}.csv"
        command = [
            sys.executable,
            "-m",
            "latebrake",
            "race",
            "--headless",
            "--laps=999",
            "--record",
            path,
            "--telemetry",
            log,
        ]
        with subprocess.Popen(command, stderr=subprocess.PIPE) as game:
            while not log.exists() and game.poll() is None:
                time.sleep(0.01)
            time.sleep(dice.uniform(0, 0.1))
            game.send_signal(signal.SIGINT)
            assert (game.stderr.read().strip(), game.wait()) == (b"", 130)
        assert verify(load_replay(path)).verified


@pytest.mark.skipif(sys.platform != "linux", reason="other systems allow no such name")
def test_a_scenario_with_a_latin_1_name_and_a_screenshot_gets_its_report(new_process, scenario, tmp_path):
    head = 'seconds = 1\nrace = { circuit = "pad", size = "160x90" }'
    case = scenario(
        'at = 1, value = "speed", max = 1',
        steps=['at = 0.5, do = "screenshot"'],
        head=head,
        name=os.fsdecode(b"S\xfcd.toml"),
    )
    out = tmp_path / os.fsdecode(b"\xe9t\xe9")
    assert new_process("qa", case, "--out", out).returncode == 0
    assert "data:image/png" in (out / "report.html").read_text(encoding="utf-8")


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_a_scenario_in_another_encoding_and_under_notepads_name_runs(latebrake, scenario, tmp_path, encoding):
    case = scenario('at = 1, value = "speed", max = 1', head='name = "Süd"\nseconds = 1', name="in/case.toml.txt")
    case.write_text(case.read_text(encoding="utf-8"), encoding=encoding)
    assert "PASS  Süd" in latebrake("qa", tmp_path / "in").stdout


@pytest.mark.parametrize(
    "command",
    [("race", "--headless", "--circuit"), ("qa",), ("replay",), (*SPRINT, "--record"), ("race", "--screenshot")],
)
def test_a_name_that_is_too_long_gets_one_line(latebrake, command):
    run = latebrake(*command, "x" * 300 + "/y.png")
    assert (run.returncode, len(run.stderr.splitlines())) == (2, 1)
