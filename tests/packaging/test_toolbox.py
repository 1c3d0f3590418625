"""Setting up: what runs, and when."""

import os
import shutil
import subprocess
import sys

import pytest
import toolbox


def test_an_environment_is_made_once_and_refilled_when_setup_cfg_changes(tmp_path, monkeypatch):
    steps, folder, config = [], tmp_path / "venv", tmp_path / "setup.cfg"
    monkeypatch.setattr(toolbox, "ROOT", tmp_path)
    monkeypatch.setattr(toolbox, "run", lambda *command: (steps.append(command[2]), folder.mkdir(exist_ok=True)))
    for text in ("one", "one", "two"):
        config.write_text(text)
        toolbox.environment(folder, "numpy")
    assert steps == ["venv", "pip", "pip"]


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has system packages to install")
def test_a_user_who_may_not_install_gets_the_line_to_run(monkeypatch, capsys):
    monkeypatch.setattr(os, "getuid", lambda: 1000)
    monkeypatch.setattr(shutil, "which", lambda name: name in ("apt-get", "Xvfb"))
    with pytest.raises(SystemExit, match="2"):
        toolbox.require({"Xvfb": "xvfb", "xdotool": "xdotool", "libc": "libc6", "libabsent": "libabsent1"})
    assert capsys.readouterr().err.endswith("sudo apt-get install -y -qq --no-install-recommends xdotool libabsent1\n")


def test_an_unknown_command_gets_the_usage():
    result = subprocess.run([sys.executable, toolbox.ROOT / "packaging/bootstrap.py", "drive"], capture_output=True)
    assert result.returncode == 2
    assert b"bootstrap.py play" in result.stderr
