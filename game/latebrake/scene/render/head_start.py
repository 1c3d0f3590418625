"""Keeps every core busy under a software renderer.

Mesa's pixel threads are idle until the frame is flushed, and the engine flushes only as the next frame begins. Flushed
early, they paint one part while this thread sets up the next, and then while it runs the game.
"""

import ctypes
import sys
from collections.abc import Callable
from functools import cache

from panda3d.core import CallbackNode, GeomDrawCallbackData, GraphicsOutput, GraphicsWindow, PythonCallbackObject

from latebrake.scene.render.capabilities import is_software
from latebrake.scene.render.geoms import Node

LAST = 1_000_000  # among a window's regions


def gains_by_flushing(output: GraphicsOutput) -> bool:
    """A graphics card starts work by itself, and on a phone's, a flush costs a pass over the screen."""
    return sys.platform == "linux" and isinstance(output, GraphicsWindow) and is_software(output.get_gsg())


def flush_after_each_frame(window: GraphicsOutput) -> None:
    region = window.make_display_region()
    region.sort = LAST
    region.set_draw_callback(PythonCallbackObject(_flush))


def flush_in_bin(root: Node, cull_bin: str) -> None:
    flusher = CallbackNode("flush")
    flusher.draw_callback = PythonCallbackObject(_flush_between_geoms)
    root.attach_new_node(flusher).set_bin(cull_bin, 0)


def _flush(_data: object) -> None:
    _gl_flush()()


def _flush_between_geoms(data: GeomDrawCallbackData) -> None:
    data.set_lost_state(False)
    _flush(data)


@cache
def _gl_flush() -> Callable[[], object]:
    """Panda3D has no call for it."""
    return ctypes.CDLL("libGL.so.1").glFlush
