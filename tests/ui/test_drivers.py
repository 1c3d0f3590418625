"""The game on old drivers and on other screens, each in a process of its own. Mesa can pretend to lack things."""

import os
import subprocess
import sys

import pytest
from panda3d.core import Filename, PNMImage

from latebrake.scene.render.capabilities import GAME_EXTENSIONS, HIGH_EXTENSIONS
from latebrake.scene.render.window import size_to_suit

needs_mesa = pytest.mark.skipif(sys.platform != "linux", reason="needs Mesa")
SHELL = """
from panda3d.core import load_prc_file_data
from latebrake.scene.render.quality import Quality
from latebrake.ui.shell import Launch, open_shell
"""


def python(*arguments, **environment):
    command = [sys.executable, *map(str, arguments)]
    environment = os.environ | {"DISPLAY": "none", "LIBGL_ALWAYS_SOFTWARE": "1"} | environment
    return subprocess.run(command, env=environment, capture_output=True, text=True, timeout=60)


def screenshot(path, quality, **environment):
    options = ("--screenshot", path, "--size", "160x90", "--rivals", 0, "--quality", quality)
    return python("-m", "latebrake", "race", *options, **environment)


@needs_mesa
@pytest.mark.parametrize("command", [(), ("race",), ("bench",)], ids=str)
def test_on_opengl_1_4_the_game_says_why_it_cannot_run(xvfb, command):
    run = python("-m", "latebrake", *command, DISPLAY=xvfb, MESA_GL_VERSION_OVERRIDE="1.4")
    assert (run.returncode, run.stdout) == (2, "")
    cause, advice = run.stderr.splitlines()[-2:]
    assert all(words in cause for words in ("OpenGL 2.1", "llvmpipe", "version 1.4"))
    assert "newest driver" in advice


@needs_mesa
@pytest.mark.parametrize("extension", GAME_EXTENSIONS)
def test_a_driver_that_lacks_what_every_tier_needs_is_refused(tmp_path, extension):
    run = screenshot(tmp_path / "a.png", "low", MESA_EXTENSION_OVERRIDE=f"-{extension}")
    assert run.returncode == 2
    assert extension in run.stderr
    assert not (tmp_path / "a.png").exists()


@needs_mesa
def test_a_driver_that_cannot_draw_high_draws_low_and_says_so(tmp_path):
    lacking = " ".join(f"-{extension}" for extension in HIGH_EXTENSIONS)
    low = screenshot(tmp_path / "low.png", "low")
    high = screenshot(tmp_path / "high.png", "high", MESA_EXTENSION_OVERRIDE=lacking)
    assert (low.returncode, high.returncode) == (0, 0)
    [said] = set(high.stderr.splitlines()) - set(low.stderr.splitlines())
    assert all(words in said for words in ("on Low", "GL_ARB_shader_texture_lod"))
    pictures = [PNMImage(Filename.from_os_specific(str(tmp_path / name))) for name in ("low.png", "high.png")]
    assert (pictures[0] - pictures[1]).get_average_gray() + (pictures[1] - pictures[0]).get_average_gray() < 0.001


@needs_mesa
def test_the_player_is_told_only_on_asking_for_high(xvfb):
    script = f"""{SHELL}
shell = open_shell(Launch((160, 90)))
print(shell.tier, len(shell.notices.waiting))
shell.change_settings(quality=Quality.HIGH)
print(shell.tier, *shell.notices.waiting)
"""
    weak = {"force_gl_renderer": "A real GPU", "MESA_EXTENSION_OVERRIDE": "-GL_ARB_shader_texture_lod"}
    on_auto, on_high = python("-c", script, DISPLAY=xvfb, **weak).stdout.splitlines()
    assert on_auto == "low 0"
    assert on_high.startswith("low Graphics are on Low: High needs GL_ARB_shader_texture_lod,")


@needs_mesa
@pytest.mark.parametrize("vsync", [True, False])
def test_mesa_acknowledges_that_vsync_is_off(xvfb, vsync):
    run = python("-c", f"{SHELL}open_shell(Launch((160, 90), vsync={vsync}))", DISPLAY=xvfb)
    assert run.returncode == 0
    assert ("vblank_mode overridden" in run.stderr) is not vsync


@pytest.mark.parametrize(
    ("screen", "zoom", "size"),
    [
        ((1920, 1080), 1.0, (1280, 720)),
        ((3840, 2160), 1.5, (1920, 1080)),
        ((3840, 2160), 2.5, (3200, 1800)),
        ((3840, 2160), 3.0, (3413, 1920)),
        ((1920, 1080), 1.5, (1707, 960)),
        ((1366, 768), 1.0, (1223, 688)),
        ((1080, 1920), 1.25, (1080, 608)),
    ],
)
def test_the_window_grows_with_the_zoom_as_far_as_fits(screen, zoom, size):
    assert size_to_suit(screen, zoom) == size


@pytest.mark.parametrize(
    ("launch", "size"),
    [("", "996 560"), ("(300, 200)", "300 200"), ("offscreen=True", "1280 720")],
    ids=["suits the screen", "--size", "offscreen"],
)
def test_only_a_window_with_no_given_size_follows_the_display(xvfb, launch, size):
    script = f"{SHELL}load_prc_file_data('', 'display-zoom 2')\nprint(*open_shell(Launch({launch})).display.size)"
    assert python("-c", script, DISPLAY=xvfb).stdout.strip() == size
