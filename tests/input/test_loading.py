"""SDL comes late, or not at all, each time in a process of its own."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
COMMAND = "import latebrake.cli; latebrake.cli.main()"
WITH_DEVICES = "from tests.ui.joysticks import *; kept = Pad(None, DUALSENSE), Wheel(None), Pedals(None);"
NO_SDL = "import sys; sys.modules['sdl2'] = None;"
GAME = """
import json, signal, sys, threading
from latebrake.ui.screen import Screen
from latebrake.ui.shell import Launch, open_shell
shell = open_shell(Launch((160, 90), android={android}))
shell.notices.add = (told := []).append
shell.show(Screen())
loaded = []
for _ in range(6):
    shell.step(0.0)
    for thread in set(threading.enumerate()) - {{threading.current_thread()}}:
        thread.join()
    loaded.append(bool(sys.modules.get("sdl2")))
print(json.dumps([loaded[0], loaded[-1], told]), flush=True)
signal.raise_signal(signal.SIGTERM)
"""


def python(code, *arguments, **env):
    command = [sys.executable, "-c", code, *arguments]
    return subprocess.run(command, cwd=ROOT, env=os.environ | env, capture_output=True, text=True, timeout=60)


def test_the_command_lists_what_is_connected():
    run = python(WITH_DEVICES + COMMAND, "pads", "--json")
    assert (run.returncode, run.stderr) == (0, "")
    found = json.loads(run.stdout)
    assert found["sdl"].startswith("2.")
    assert [tuple(device.values()) for device in found["devices"][-3:]] == [
        ("Pad", "054c:0ce6", "pad", "playstation"),
        ("G29 Racing Wheel", "046d:c24f", "wheel", None),
        ("Pedals", "1209:0001", "other", None),
    ]


def test_the_command_says_when_sdl_does_not_load():
    run = python(NO_SDL + COMMAND, "pads")
    assert (run.returncode, run.stdout) == (2, "")
    [line] = run.stderr.splitlines()
    assert "SDL did not load" in line


@pytest.mark.parametrize("android", [False, True])
def test_sdl_loads_after_the_first_frame_and_never_on_android(xvfb, android):
    run = python(GAME.format(android=android), DISPLAY=xvfb)
    assert json.loads(run.stdout) == [False, not android, []], run.stderr
    assert run.returncode < 0, "the game can still be terminated"


def test_without_sdl_the_game_says_so_once_and_goes_on(xvfb):
    run = python(NO_SDL + GAME.format(android=False), DISPLAY=xvfb)
    [notice] = json.loads(run.stdout)[2]
    assert "SDL did not load" in notice
