"""`latebrake` and `latebrake race`, each in a process of its own."""

import json
import os
import subprocess
import sys

import pytest
from panda3d.core import Filename, PNMImage

from latebrake.ui.kit import theme

# The engine's clock then gives every frame a quarter of a second, however long it took.
HURRIED = """
import latebrake.cli
from panda3d.core import ClockObject
ClockObject.get_global_clock().set_mode(ClockObject.M_non_real_time)
ClockObject.get_global_clock().set_dt(0.25)
latebrake.cli.main()
"""


def latebrake(*arguments, display="none"):
    command = [sys.executable, "-c", HURRIED, *map(str, arguments)]
    return subprocess.run(command, env=os.environ | {"DISPLAY": display}, capture_output=True, text=True, timeout=60)


only_linux = pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")


@only_linux
@pytest.mark.parametrize("arguments", [(), ("race",)])
def test_no_display_names_the_commands_that_need_none(arguments):
    run = latebrake(*arguments)
    assert (run.returncode, run.stdout) == (2, "")
    assert len(run.stderr.splitlines()) <= 2
    assert "--headless" in run.stderr
    assert "--screenshot" in run.stderr


@only_linux
@pytest.mark.parametrize("others", [(), ("--headless", "--record", "{}")], ids=["no display", "one file twice"])
def test_a_race_that_never_starts_leaves_older_files_alone(tmp_path, others):
    (old := tmp_path / "old.csv").write_text("kept")
    assert latebrake("race", "--telemetry", old, *(word.format(old) for word in others)).returncode == 2
    assert old.read_text() == "kept"


def test_the_autopilot_in_a_window_drives_the_headless_race_and_saves_nothing(xvfb, home):
    race = ("race", "--laps", 1, "--rivals", 1, "--json")
    drawn = latebrake(*race, "--autopilot", "--size", "160x90", "--quality", "low", display=xvfb)
    assert drawn.returncode == 0, drawn.stderr
    result = json.loads(drawn.stdout)
    assert all(car["finished"] for car in result["cars"])
    assert result == json.loads(latebrake(*race, "--headless").stdout)
    assert not list(home.glob("*.json"))


@only_linux
def test_a_screenshot_needs_no_display_and_has_the_hud(tmp_path):
    path = tmp_path / "Zoë 赛车.png"
    run = latebrake("race", "--screenshot", path, "--at", 3, "--size", "480x270")
    assert (run.returncode, run.stdout) == (0, ""), run.stderr
    image = PNMImage(Filename.from_os_specific(str(path)))
    assert (image.get_x_size(), image.get_y_size(), image.has_alpha()) == (480, 270, False)
    assert tuple(image.get_xel(50, 16)) == pytest.approx(theme.ACCENT[:3], abs=0.01)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("race", "--at", 3), "needs --screenshot"),
        (("race", "--screenshot", "a.png", "--headless"), "draws nothing"),
        (("race", "--screenshot", "a.png", "--at", "nan"), "--at must be"),
        (("race", "--screenshot", "a.txt"), "a.txt"),
        (("race", "--screenshot", "nowhere/a.png"), "no folder"),
        (("race", "--players", 2, "--touch"), "controls for one player"),
        (("--touch", "race"), "after the command"),
    ],
)
def test_options_that_make_no_sense_get_one_line(arguments, cause):
    run = latebrake(*arguments)
    assert run.returncode == 2
    [line] = run.stderr.splitlines()
    assert cause in line
