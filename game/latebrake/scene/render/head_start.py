"""Lets a software renderer paint one frame while the game works out the next.

Mesa's pixel threads are idle until a frame is flushed, and the engine flushes only as the next frame begins.
"""

import ctypes
import sys
import time

from panda3d.core import GraphicsOutput, GraphicsWindow, PythonCallbackObject

from latebrake.scene.render.capabilities import is_software

LAST = 1_000_000  # among a window's regions
MAKE_WAY_S = 0.00002  # no pixel thread starts until all have woken, and one may be queued behind this thread


def flush_after_each_frame(window: GraphicsOutput) -> None:
    """Only where it gains. A graphics card starts by itself, and on a phone's a flush costs a pass over the screen."""
    if not (sys.platform == "linux" and isinstance(window, GraphicsWindow) and is_software(window.get_gsg())):
        return
    gl_flush = ctypes.CDLL("libGL.so.1").glFlush  # Panda3D's own setting for it is read before the driver is known

    def flush(_data: object) -> None:
        gl_flush()
        time.sleep(MAKE_WAY_S)

    region = window.make_display_region()
    region.sort = LAST
    region.set_draw_callback(PythonCallbackObject(flush))
