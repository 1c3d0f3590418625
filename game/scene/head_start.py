"""Gives Mesa's software renderer a head start.

Left alone, its threads colour no pixel until the buffers swap, and then the game waits for them. After a glFlush they
work while the rest of the frame is submitted and the next is simulated. Panda3D has no call for that.
"""

import ctypes
import sys

from direct.showbase.ShowBase import ShowBase
from panda3d.core import CallbackNode, GeomDrawCallbackData, GraphicsWindow, PythonCallbackObject


def flusher(base: ShowBase) -> CallbackNode | None:
    """A node that sets the renderer to work when its turn to be drawn comes, or None where that gains nothing."""
    driver = base.win.get_gsg()
    is_glx = sys.platform == "linux" and base.pipe.type.name == "glxGraphicsPipe"
    if not (is_glx and isinstance(base.win, GraphicsWindow) and "llvmpipe" in driver.driver_renderer):
        return None
    gl_flush = ctypes.CDLL("libGL.so.1").glFlush

    def flush(drawing: GeomDrawCallbackData) -> None:
        drawing.set_lost_state(False)  # or the engine resets its state, and the interface is not drawn
        gl_flush()

    node = CallbackNode("flush")
    node.draw_callback = PythonCallbackObject(flush)
    return node
