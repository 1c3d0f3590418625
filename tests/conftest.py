"""Fixtures for every test: a user folder of its own, no sound, and OpenGL or a display for those that ask."""

import gc
import os
import shutil
import subprocess
import sys

import pytest

os.environ["ALSOFT_DRIVERS"] = "null"
# It asks the engine and not the game, so that a fault in the game cannot pass for a lack of OpenGL.
HAS_SHADERS = """
from direct.showbase.ShowBase import ShowBase
assert ShowBase(windowType="offscreen").win.gsg.supports_glsl
"""


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """An empty LATEBRAKE_HOME, which child processes inherit."""
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("LATEBRAKE_HOME", str(folder))
    return folder


@pytest.fixture(autouse=True)
def _undo_start_up(monkeypatch):
    """A command that is run in this process may get ready for a window, and that must not reach the next test."""
    monkeypatch.setattr("latebrake.storage.cache._is_on", False)
    yield
    gc.enable()


@pytest.fixture(scope="session")
def opengl():
    """For a test that draws offscreen. It is never skipped on Linux, where Mesa can always be installed."""
    if sys.platform != "linux" and subprocess.run([sys.executable, "-c", HAS_SHADERS], capture_output=True).returncode:
        pytest.skip("needs OpenGL with shaders")


@pytest.fixture(scope="session")
def xvfb():
    """The name of a running X display, for DISPLAY."""
    if not (shutil.which("Xvfb") and shutil.which("xdotool")):
        pytest.skip("needs Xvfb and xdotool")
    # Never :0, which is where Panda3D looks when it is given no display.
    for number in range(200, 250):
        command = f"Xvfb :{number} -displayfd 1 -screen 0 1280x720x24 -nolisten tcp -noreset".split()
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
            if server.stdout.readline():  # it writes its number once it is ready, and ends if that is taken
                yield f":{number}"
                server.terminate()
                return
    pytest.fail("Xvfb did not start")
