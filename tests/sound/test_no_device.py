import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

RACE = """
import logging
from latebrake.loop import RaceLoop
from latebrake.race.options import RaceOptions
from latebrake.track.catalogue import load_circuit
from latebrake.ui.screens.race import RaceScreen
from latebrake.ui.shell import Launch, open_shell

logging.basicConfig(format="%(message)s", level=logging.INFO)
shell = open_shell(Launch(size=(320, 180)))
loop = RaceLoop.of(load_circuit("starter"), RaceOptions(autopilot=True, countdown=1))
shell.show(RaceScreen(shell, loop, autopilot=True))
while loop.race.time < 1:
    shell.step(0.2)
print(loop.race.cars[0].motion.speed)
"""


def test_with_no_audio_device_the_game_runs_and_says_so_once(xvfb, pytestconfig):
    no_device = {"DISPLAY": xvfb, "ALSOFT_DRIVERS": "alsa", "ALSA_CONFIG_PATH": os.devnull}
    command = [sys.executable, "-c", RACE]
    game = subprocess.run(
        command, cwd=pytestconfig.rootpath, env=os.environ | no_device, capture_output=True, text=True
    )
    said = [line for line in game.stderr.splitlines() if not line.startswith(("LATEBRAKE_", "Xlib:"))]
    assert said == ["No audio device, so the game is silent."]
    assert float(game.stdout) > 1


@pytest.mark.skipif(sys.platform != "linux", reason="needs OpenAL Soft, and a limit on the size of files")
def test_sound_comes_when_a_device_appears_and_comes_back_after_it_is_lost(tmp_path):
    capture, config = tmp_path / "device/mix.wav", tmp_path / "alsoft.conf"
    config.write_text(f"sample-type = int16\n[wave]\nfile = {capture}\n")
    env = os.environ | {"ALSOFT_CONF": str(config), "ALSOFT_DRIVERS": "wave"}
    command = [sys.executable, Path(__file__).with_name("unplugger.py"), capture]
    game = subprocess.run(command, env=env, capture_output=True, text=True, timeout=60)
    said = [line for line in game.stderr.splitlines() if not line.startswith("AL lib")]
    assert said == ["No audio device, so the game is silent.", "Found an audio device."] * 2
    heard = json.loads(game.stdout)
    assert (heard["audible at first"], heard["kept"]) == (False, True)
    assert min(heard["found"], heard["cue"]) > 0.02
    assert heard["found again"] == pytest.approx(heard["found"], rel=0.25)
    assert heard["music"] > 0.005
