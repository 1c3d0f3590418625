"""The plane over the window that canvases draw on."""

from typing import Final

from direct.showbase.ShowBase import ShowBase
from panda3d.core import ColorBlendAttrib, Shader

from latebrake.scene.render.capabilities import is_embedded
from latebrake.scene.render.shading import DESKTOP, EMBEDDED, read_asset
from latebrake.ui.kit.box import Box
from latebrake.ui.kit.glyphs import GlyphSheet
from latebrake.ui.kit.theme import LEAST_HEIGHT, LEAST_WIDTH

WIDE_PIXELS = 1120  # from this width the HUD has room for the map and the standings
SCALE_STEPS = 24  # to each unit of scale, so that dragging a window's edge seldom redraws the letters


class Plane:
    """With a `zoom` under 1 all is drawn smaller, so the window holds more units."""

    def __init__(self, base: ShowBase, zoom: float = 1.0) -> None:
        self._zoom = zoom
        self.root = base.render2d.attach_new_node("interface")
        heads = EMBEDDED if is_embedded(base.win.get_gsg()) else DESKTOP
        sources = [read_asset(f"shaders/interface.{stage}").decode() for stage in ("vert", "frag")]
        self.root.set_shader(Shader.make(Shader.SL_GLSL, heads[0] + sources[0], heads[1] + sources[1]))
        # The window's own alpha is left alone, or the desktop and screenshots would show through.
        blend = ColorBlendAttrib
        over: Final = (blend.M_add, blend.O_incoming_alpha, blend.O_one_minus_incoming_alpha)
        self.root.set_attrib(blend.make(*over, blend.M_add, blend.O_zero, blend.O_one))
        self.root.set_pos(-1, 0, 1)
        self.scale = 0.0  # pixels to a unit
        self.resize((base.win.get_x_size(), base.win.get_y_size()))

    def resize(self, size: tuple[int, int]) -> None:
        """Every canvas must be drawn again after this."""
        self.size = size
        width, height = max(size[0], 1), max(size[1], 1)
        steps = min(SCALE_STEPS * width // LEAST_WIDTH, SCALE_STEPS * height // LEAST_HEIGHT)
        scale = max(int(steps * self._zoom), 1) / SCALE_STEPS
        if scale != self.scale:
            self.scale = scale
            self.glyphs = GlyphSheet(scale)
            self.glyphs.upload(self.root)
        self.box = Box(0, 0, max(width / scale, LEAST_WIDTH), max(height / scale, LEAST_HEIGHT))
        self.is_wide = width >= WIDE_PIXELS
        self.root.set_scale(2 / width, 1, -2 / height)
