"""The desktop packages' entry point, run from source with no display."""

import os
import subprocess
import sys

import pytest
from toolbox import ROOT

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="elsewhere there is always a display")


def launch(*arguments):
    env = os.environ | {"DISPLAY": "none", "PYTHONPATH": str(ROOT / "game")}
    command = [sys.executable, ROOT / "packaging/launch.py", *arguments]
    return subprocess.run(command, env=env, capture_output=True, text=True, timeout=120)


def test_a_failure_is_logged_and_shown(home):
    log = home / "latebrake.log"
    log.write_text("long ago\n" * 200_000)
    result = launch()
    assert result.returncode == 2
    assert "cannot open a window" in result.stderr
    assert str(log) in result.stderr
    assert log.read_text().startswith("== LateBrake")
    assert "cannot open a window" in log.read_text()


def test_a_user_folder_that_cannot_be_written_stops_nothing(home, monkeypatch):
    (home / "file").touch()
    monkeypatch.setenv("LATEBRAKE_HOME", str(home / "file/below"))
    result = launch()
    assert result.returncode == 2
    assert "cannot open a window" in result.stderr


def test_a_command_prints_to_the_console(home):
    assert "LateBrake" in launch("--version").stdout
    assert not (home / "latebrake.log").exists()
