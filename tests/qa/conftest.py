"""Ways to run the command, and to write a scenario."""

import os
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from latebrake import cli

ROOT = Path(__file__).parents[2]


@pytest.fixture
def latebrake(monkeypatch, capsys):
    """Runs the command in this process."""

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["latebrake", *map(str, arguments)])
        with pytest.raises(SystemExit) as stop:
            cli.main()
        stdout, stderr = capsys.readouterr()
        return SimpleNamespace(returncode=stop.value.code or 0, stdout=stdout, stderr=stderr)

    return run


@pytest.fixture
def new_process():
    """Runs the command in a process of its own, with no display unless one is named."""

    def run(*arguments, display=None, root=ROOT):
        environment = {name: value for name, value in os.environ.items() if name != "DISPLAY"}
        environment |= {"PYTHONUTF8": "1"} | ({"DISPLAY": display} if display else {})
        command = [sys.executable, "-m", "latebrake", *map(str, arguments)]
        return subprocess.run(command, cwd=root, env=environment, capture_output=True, encoding="utf-8", timeout=600)

    return run


@pytest.fixture
def scenario(tmp_path):
    """Writes a scenario, which by default lasts three seconds on the pad, and returns its path."""

    def write(*expect, steps=(), head='seconds = 3\nrace = { circuit = "pad" }', name="case.toml"):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        step_list, expect_list = (", ".join(f"{{ {entry} }}" for entry in entries) for entries in (steps, expect))
        path.write_text(f"{head}\nstep = [{step_list}]\nexpect = [{expect_list}]\n", encoding="utf-8")
        return path

    return write
