"""Opens the one window, or the offscreen buffer that stands in for it."""

import os
import statistics
import sys
import time
from itertools import pairwise
from pathlib import Path

from direct.showbase.ShowBase import ShowBase
from panda3d.core import (
    ConfigVariableString,
    DisplayRegion,
    GraphicsOutput,
    GraphicsPipe,
    GraphicsPipeSelection,
    PNMImage,
    StringStream,
    load_prc_file_data,
)

from latebrake.errors import BadInput
from latebrake.scene.render.capabilities import missing_for_game
from latebrake.scene.render.head_start import flush_after_each_frame
from latebrake.storage.files import PICTURE, save

DEFAULT_SIZE = (1280, 720)
DESKTOP_BARS = 80  # pixels, unzoomed, that a title bar and a task bar take from the screen
# Panda3D asks GLX for no vsync through a call that cannot turn it off. Mesa and NVIDIA read these as they load.
NO_VSYNC_ON_LINUX = {"vblank_mode": "0", "__GL_SYNC_TO_VBLANK": "0"}
UNUSED_TASKS = ("resetPrevTransform", "ivalLoop", "collisionLoop", "audioLoop")  # that ShowBase runs in every frame
IDLE_FRAMES = 7  # more than twice as many as a driver queues
NO_WINDOW = (
    "cannot open a window: there is no display, or it has no OpenGL.\n"
    "`latebrake race --headless` and `latebrake race --screenshot FILE.png --at SECONDS` work without one."
)
NO_BUFFER = "cannot draw offscreen: there is no EGL library and no display. `latebrake race --headless` needs neither."
OLD_DRIVER = (
    "cannot draw with {}, version {}: the game needs a graphics driver with {}.\n"
    "Install the newest driver for your graphics card. `latebrake race --headless` needs none."
)
ENGINE_SETTINGS = """
window-title LateBrake
depth-bits 24
stencil-bits 8
framebuffer-stencil true
framebuffer-alpha false
textures-power-2 none
model-cache-dir
loader-support-entry-points false
want-render2dp false
print-pipe-types false
notify-level-x11display fatal
notify-level-egldisplay fatal
notify-level-device fatal
notify-level-glgsg error
"""


class _Engine(ShowBase):
    def createBaseAudioManagers(self) -> None:
        """The game's mixer opens the audio device itself, once, and quietly if there is none."""


def open_window(size: tuple[int, int] | None = None, *, offscreen: bool = False, vsync: bool = True) -> ShowBase:
    """A process can do this once. An offscreen window is silent, and needs no display where EGL is present.

    `size` is in real pixels. With none, the window suits the screen.
    """
    load_prc_file_data("window", f"{ENGINE_SETTINGS}sync-video {vsync:d}" + "\naudio-library-name null" * offscreen)
    if sys.platform == "linux" and not (vsync or offscreen):
        os.environ.update(NO_VSYNC_ON_LINUX)
    failure = BadInput(NO_BUFFER if offscreen else NO_WINDOW)
    pipe = _pipe(offscreen)
    if pipe is None:
        raise failure
    base = _Engine(windowType="none")
    base.pipe, base.windowType = pipe, "offscreen" if offscreen else "onscreen"
    if size is None:
        screen = pipe.get_display_width(), pipe.get_display_height()
        size = size_to_suit(screen, pipe.display_zoom) if all(screen) and not offscreen else DEFAULT_SIZE
    load_prc_file_data("window size", "win-size {} {}".format(*size))
    if not base.open_main_window(pipe=pipe, requireWindow=False):
        base.destroy()
        raise failure
    driver = base.win.get_gsg()
    if missing := missing_for_game(driver):
        failure = BadInput(OLD_DRIVER.format(driver.driver_renderer, driver.driver_version, " and ".join(missing)))
        base.destroy()
        raise failure
    base.disable_mouse()
    for task in UNUSED_TASKS:
        base.task_mgr.remove(task)
    base.camNode.get_display_region(0).active = False  # each Stage brings its own camera and scene graph
    # The interface tests no depth, and clearing depth but not stencil is a slow pass over every pixel.
    base.cam2d.node().get_display_region(0).disable_clears()
    base.set_background_color(0, 0, 0)
    base.win.set_clear_stencil_active(True)
    flush_after_each_frame(base.win)
    return base


def size_to_suit(screen: tuple[int, int], zoom: float) -> tuple[int, int]:
    """The default size, enlarged as the desktop enlarges everything, but no further than fits."""
    (width, height), (across, down) = DEFAULT_SIZE, screen
    scale = min(zoom, across / width, (down - DESKTOP_BARS * zoom) / height)
    return round(width * scale), round(height * scale)


def _pipe(offscreen: bool) -> GraphicsPipe | None:
    modules = GraphicsPipeSelection.get_global_ptr()
    module = ConfigVariableString("load-display").get_word(0)
    names = [module]
    if sys.platform == "linux" and module == "pandagl":
        # With no DISPLAY, Panda3D would try :0, which may be somebody else's screen.
        names = ["p3headlessgl"] * offscreen + names * bool(os.environ.get("DISPLAY"))
    for name in names:
        pipe = modules.make_module_pipe(name)
        if pipe is not None and pipe.is_valid():
            return pipe
    return None


def idle_frame_s(base: ShowBase) -> float:
    """How long a frame takes when no scene is drawn, and the window just shows what its buffers last held."""
    engine = base.graphicsEngine
    drawing: list[GraphicsOutput | DisplayRegion] = [out for out in engine.windows if out != base.win and out.active]
    drawing += [region for region in base.win.active_display_regions if region.camera and region.camera.name == "eye"]
    for each in drawing:
        each.set_active(False)
    ends = [time.perf_counter()]
    for _ in range(IDLE_FRAMES):
        engine.render_frame()
        ends.append(time.perf_counter())
    for each in drawing:
        each.set_active(True)
    return statistics.median(end - start for start, end in pairwise(ends))


def capture(base: ShowBase) -> PNMImage:
    """Draw a frame and return it, with no alpha channel."""
    image = PNMImage()
    for _ in range(2):  # a window shows a frame one call late
        base.graphicsEngine.render_frame()
    base.win.get_screenshot(image)
    image.remove_alpha()
    return image


def save_screenshot(base: ShowBase, path: Path) -> None:
    """Python writes the file, since Panda3D cannot open every name that a user can."""
    stream = StringStream()
    capture(base).write(stream, f"picture{path.suffix.lower()}")
    save(path, stream.data, PICTURE)
