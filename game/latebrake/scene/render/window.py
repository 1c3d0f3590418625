"""Opens the one window, or the offscreen buffer that stands in for it."""

import os
import sys
from pathlib import Path

from direct.showbase.ShowBase import ShowBase
from panda3d.core import (
    ConfigVariableString,
    GraphicsPipe,
    GraphicsPipeSelection,
    PNMImage,
    StringStream,
    load_prc_file_data,
)

from latebrake.errors import BadInput
from latebrake.storage.files import PICTURE, save

DEFAULT_SIZE = (1280, 720)
NO_WINDOW = (
    "cannot open a window: there is no display, or it has no OpenGL.\n"
    "`latebrake race --headless` and `latebrake race --screenshot FILE.png --at SECONDS` work without one."
)
NO_BUFFER = "cannot draw offscreen: there is no EGL library and no display. `latebrake race --headless` needs neither."
ENGINE_SETTINGS = """
window-title LateBrake
depth-bits 24
stencil-bits 8
framebuffer-stencil true
framebuffer-alpha false
textures-power-2 none
model-cache-dir
print-pipe-types false
notify-level-x11display fatal
notify-level-egldisplay fatal
notify-level-device fatal
notify-level-glgsg error
"""


class _Engine(ShowBase):
    def createBaseAudioManagers(self) -> None:
        """The game's mixer opens the audio device itself, once, and quietly if there is none."""


def open_window(
    size: tuple[int, int] = DEFAULT_SIZE, *, offscreen: bool = False, fullscreen: bool = False, vsync: bool = True
) -> ShowBase:
    """A process can do this once. An offscreen window is silent, and needs no display where EGL is present."""
    settings = f"win-size {size[0]} {size[1]}\nfullscreen {fullscreen and not offscreen:d}\nsync-video {vsync:d}"
    load_prc_file_data("window", ENGINE_SETTINGS + settings + "\naudio-library-name null" * offscreen)
    failure = BadInput(NO_BUFFER if offscreen else NO_WINDOW)
    pipe = _pipe(offscreen)
    if pipe is None:
        raise failure
    base = _Engine(windowType="none")
    base.pipe, base.windowType = pipe, "offscreen" if offscreen else "onscreen"
    if not base.open_main_window(pipe=pipe, requireWindow=False):
        base.destroy()
        raise failure
    base.disable_mouse()
    base.camNode.get_display_region(0).active = False  # each Stage brings its own camera and scene graph
    # The interface tests no depth, and clearing depth but not stencil is a slow pass over every pixel.
    base.cam2d.node().get_display_region(0).disable_clears()
    base.set_background_color(0, 0, 0)
    base.win.set_clear_stencil_active(True)
    return base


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
