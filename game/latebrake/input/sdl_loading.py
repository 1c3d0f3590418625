"""Loads SDL, at once for a command, or behind the frames of a game that is already on screen."""

import threading
import warnings
from collections.abc import Callable
from typing import TYPE_CHECKING

from latebrake.errors import BadInput
from latebrake.input.joystick import Driver, Joystick

if TYPE_CHECKING:
    from latebrake.input.sdl_driver import SdlDriver


def _import_driver() -> "type[SdlDriver] | Exception":
    warnings.filterwarnings("ignore", "Using SDL2 binaries")
    try:
        from latebrake.input.sdl_driver import SdlDriver
    except Exception as error:  # a missing or wrong library raises one of several kinds
        return error
    return SdlDriver


def _start(imported: "type[SdlDriver] | Exception") -> "SdlDriver":
    try:
        if isinstance(imported, Exception):
            raise imported
        return imported()
    except Exception as error:
        raise BadInput(f"SDL did not load, so gamepads and wheels will not work: {error}") from error


def open_sdl() -> "SdlDriver":
    """Raises BadInput if it cannot be loaded."""
    return _start(_import_driver())


class LateSdl:
    """A driver that finds nothing until SDL is there.

    The import takes a tenth of a second, mostly in waiting for the system to look for libraries, so a thread does it.
    """

    def __init__(self, tell: Callable[[str], None]) -> None:
        self._tell = tell
        self._polls = 0
        self._imported: list[type[SdlDriver] | Exception] = []
        self._driver: Driver | None = None

    def poll(self) -> list[Joystick]:
        self._polls += 1
        if self._polls == 2:  # the first frame has been drawn
            threading.Thread(target=lambda: self._imported.append(_import_driver()), name="import SDL").start()
        elif self._imported:
            try:
                self._driver = _start(self._imported.pop())
            except BadInput as error:
                self._tell(str(error))
        return self._driver.poll() if self._driver else []

    def close(self) -> None:
        if self._driver:
            self._driver.close()
