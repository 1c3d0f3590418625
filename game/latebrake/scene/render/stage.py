"""A scene graph with its camera, its light and its way to the window, on either tier."""

import math

from direct.showbase.ShowBase import ShowBase
from panda3d.core import (
    AntialiasAttrib,
    BitMask32,
    Camera,
    CardMaker,
    FrameBufferProperties,
    GraphicsBuffer,
    LColor,
    LPoint3f,
    NodePath,
    OrthographicLens,
    PerspectiveLens,
    SamplerState,
    StencilAttrib,
    Texture,
    TransparencyAttrib,
)

from latebrake.scene import palette
from latebrake.scene.render.ambience import Ambience
from latebrake.scene.render.capabilities import is_embedded, tier_on
from latebrake.scene.render.geoms import Node
from latebrake.scene.render.lit_tier import LitTier
from latebrake.scene.render.pane import WHOLE, Pane
from latebrake.scene.render.quality import Quality
from latebrake.scene.render.shading import Shading, bin_of, grain_texture, options_in, shader_of

NEAR, FAR = 0.3, 4000.0  # m
BEAMS, LIT_BEAMS = 2, 4  # the cars whose headlights light the world
ALL_THE_WAY = (FAR, 0.0, 0.0)
EYE, SUN = BitMask32.bit(0), BitMask32.bit(1)  # the cameras that a node can be hidden from
WIDESCREEN = 16 / 9
HALF_PANE_ZOOM = 0.18  # a strip across the window would otherwise see 120° wide
# Where two shadows overlap, only the first is drawn.
ONCE_A_PIXEL = StencilAttrib.make(
    True, StencilAttrib.SCF_equal, StencilAttrib.SO_keep, StencilAttrib.SO_keep, StencilAttrib.SO_increment, 0, 255, 255
)


class Stage:
    def __init__(
        self, base: ShowBase, quality: Quality, ambience: Ambience, scale: float, msaa: int, pane: Pane = WHOLE
    ) -> None:
        self._base, self._scale, self._pane, self.ambience = base, scale, pane, ambience
        driver = base.win.get_gsg()
        self._is_embedded = is_embedded(driver)
        self.quality = tier_on(driver, quality)
        self.root: Node = NodePath("stage")
        self.lens = PerspectiveLens()
        self.lens.set_near_far(NEAR, FAR)
        self.camera = self.root.attach_new_node(Camera("eye", self.lens))
        self.camera.node().camera_mask = EYE
        self._size = self._pane_size()

        is_high = self.quality is Quality.HIGH
        self.beams = LIT_BEAMS if is_high else BEAMS
        self._region = base.win.make_display_region(
            pane.left, pane.left + pane.width, 1 - pane.top - pane.height, 1 - pane.top
        )
        self._buffer: GraphicsBuffer | None = None
        if scale != 1 or msaa:
            self._buffer = self._draw_through_buffer(msaa)
        else:
            self._region.camera = self.camera
        (self._buffer or base.win).clear_color = LColor(*ambience.landscape.horizon, 1)  # below the horizon
        # Not M_auto: with no samples that smooths each polygon, and leaves seams between them.
        self.root.set_antialias(AntialiasAttrib.M_multisample)
        self.root.set_shader_inputs(reach=ALL_THE_WAY, to_sun=palette.TO_SUN, opacity=1.0, **ambience.shader_inputs())
        self.lit = LitTier(base.win, self.root, SUN, ambience, msaa) if is_high else None

    def _pane_size(self) -> tuple[int, int]:
        window, pane = self._base.win, self._pane
        return max(round(window.get_x_size() * pane.width), 1), max(round(window.get_y_size() * pane.height), 1)

    def _buffer_size(self) -> tuple[int, int]:
        width, height = (max(round(side * self._scale), 1) for side in self._size)
        return width, height

    def _draw_through_buffer(self, samples: int) -> GraphicsBuffer:
        wanted = FrameBufferProperties()
        wanted.set_rgba_bits(8, 8, 8, 0)
        wanted.depth_bits, wanted.stencil_bits, wanted.multisamples = 24, 8, samples
        picture = Texture("scene")
        picture.wrap_u = picture.wrap_v = SamplerState.WM_clamp
        buffer = self._base.win.make_texture_buffer("scene", *self._buffer_size(), picture, False, wanted)
        assert isinstance(buffer, GraphicsBuffer)
        buffer.set_clear_stencil_active(True)
        buffer.make_display_region().camera = self.camera

        flat = OrthographicLens()
        flat.set_film_size(2, 2)
        flat.set_near_far(-1, 1)
        viewer = NodePath(Camera("viewer", flat))
        card = CardMaker("picture")
        card.set_frame_fullscreen_quad()
        viewer.attach_new_node(card.generate()).set_texture(picture)
        viewer.set_depth_test(False)
        viewer.set_depth_write(False)
        self._region.camera = viewer
        return buffer

    def layer(self, name: str, shading: Shading, parent: Node | None = None, *, casts_shadow: bool = False) -> Node:
        """A new node whose children are drawn in this shading."""
        node = (parent or self.root).attach_new_node(name)
        recipe = shading.value
        options = [recipe.option] * bool(recipe.option) + ["SEE_THROUGH"] * recipe.is_see_through
        conditions = self.ambience.conditions
        if recipe.is_lit:
            options += options_in(conditions, self.beams)
        node.set_bin(bin_of(shading), 0)
        node.set_shader(shader_of(recipe.vertex_shader, tuple(options), self._is_embedded))
        if self.lit:
            self.lit.restyle(node, shading, options)
        if not casts_shadow:
            node.hide(SUN)
        if shading is Shading.GROUND and not self.lit:
            node.set_shader_input("grain", grain_texture(puddles=conditions.is_wet))
        if shading is Shading.TOWER:
            glass = palette.SWITCHED_ON[palette.WINDOWS] if conditions.is_dark else palette.WINDOWS
            node.set_shader_input("window_glass", glass)
        if not recipe.is_lit:
            node.set_shader_inputs(skylight=(1, 1, 1), sunlight=(0, 0, 0))
        if recipe.never_overlaps:
            node.set_attrib(ONCE_A_PIXEL)
            node.set_shader_input("opacity", self.ambience.mood.shadows)
        if recipe.is_see_through:
            node.set_transparency(TransparencyAttrib.M_alpha)
            node.set_depth_write(False)
        return node

    def frame(self, field_of_view: float, centre_of_interest: LPoint3f) -> None:
        """Get ready to draw. The field of view is in degrees from top to bottom; a narrow window widens it."""
        if (size := self._pane_size()) != self._size:
            self._size = size
            if self._buffer:
                self._buffer.set_size(*self._buffer_size())
        shape = size[0] / size[1]
        self.lens.set_film_size(shape, 1.0)
        zoom = min(shape / WIDESCREEN, 1.0) ** 0.5 * (self._pane.width / self._pane.height) ** HALF_PANE_ZOOM
        self.lens.focal_length = 0.5 / math.tan(math.radians(field_of_view) / 2) * zoom
        if self.lit:
            self.lit.follow(centre_of_interest)

    def destroy(self) -> None:
        if self.lit:
            self.lit.destroy()
        if self._buffer:
            self._base.graphicsEngine.remove_window(self._buffer)
        self._base.win.clear_color = LColor(0, 0, 0, 1)
        self._base.win.remove_display_region(self._region)
        self.root.get_children().detach()
        self.root.clear_shader()
