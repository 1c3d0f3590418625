"""Shows a scenario on the game's own race screen."""

import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from direct.showbase.ShowBase import ShowBase
from panda3d.core import GraphicsWindow, WindowProperties

from latebrake.errors import BadInput
from latebrake.loop import RaceLoop
from latebrake.qa.drawn_bench import renderer_of
from latebrake.qa.scenario import RaceTable
from latebrake.scene.render.size import parse_size
from latebrake.scene.render.window import DEFAULT_SIZE, open_window, save_screenshot
from latebrake.ui.screens.race import RaceScreen
from latebrake.ui.settings import Preferences
from latebrake.ui.shell import Launch, Shell

log = logging.getLogger(__name__)
_opened: list[ShowBase] = []


class Viewer:
    def __init__(self, loop: RaceLoop, race: RaceTable, offscreen: bool) -> None:
        size = parse_size(race.size) if race.size else DEFAULT_SIZE
        launch = Launch(size, race.quality, vsync=False, offscreen=offscreen)
        self._shell = Shell(_window(size, offscreen), launch, Preferences(**launch.settings()))
        self._screen = RaceScreen(self._shell, loop, hands_off=True)
        self.renderer = renderer_of(self._shell)
        log.debug("Opened %d x %d on %s", *size, self.renderer)

    @contextmanager
    def showing(self) -> Iterator[None]:
        self._shell.show(self._screen)
        try:
            yield
        finally:
            self._shell.close()

    def frame(self, dt: float) -> None:
        """A window draws it, no faster than in real time. Offscreen, only screenshots are drawn."""
        if self._shell.launch.offscreen:
            self._screen.frame(dt)
            return
        due = time.perf_counter() + dt
        self._shell.step(dt)
        if not self._shell.running:
            raise BadInput("the window was closed before the last scenario had run")
        time.sleep(max(due - time.perf_counter(), 0.0))

    def screenshot(self, path: Path) -> None:
        self._screen.hud.refresh()
        self._shell.step(0.0)
        save_screenshot(self._shell.base, path)


def _window(size: tuple[int, int], offscreen: bool) -> ShowBase:
    """A process has one at a time. A window can change its size, but an offscreen buffer has to be replaced."""
    if _opened and offscreen and tuple(_opened[0].win.size) != size:
        _opened.pop().destroy()
    if not _opened:
        _opened.append(open_window(size, offscreen=offscreen, vsync=False))
    elif isinstance(window := _opened[0].win, GraphicsWindow):
        window.request_properties(WindowProperties(size=size))
    return _opened[0]
