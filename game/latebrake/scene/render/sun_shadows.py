"""The sun's shadow map, which follows the camera."""

from panda3d.core import (
    BitMask32,
    Camera,
    CullFaceAttrib,
    FrameBufferProperties,
    GraphicsOutput,
    GraphicsPipe,
    LMatrix4f,
    LPoint3f,
    LVector3f,
    OrthographicLens,
    PTA_LMatrix4f,
    RenderState,
    SamplerState,
    ShaderAttrib,
    Texture,
    WindowProperties,
)

from latebrake.scene.palette import TO_SUN
from latebrake.scene.render.geoms import Node
from latebrake.scene.render.shading import DESKTOP, shader_from

SPAN = (200.0, 116.0)  # m across and along the low sun's view
DEPTH = 170.0  # m each way
PENUMBRA = 0.14  # m
BIAS = 0.1  # m towards the sun
CUT = 8.0  # m in a frame
BEFORE_ALL = -200  # among the buffers


class SunShadows:
    def __init__(self, window: GraphicsOutput, root: Node, mask: BitMask32, texels: int, every: int) -> None:
        """The map is drawn afresh once in `every` frames, and at once after a cut."""
        self._texels, self._every, self._age = texels, every, every
        self._centre = LPoint3f()
        wanted = FrameBufferProperties()
        wanted.depth_bits = 16
        self._buffer = window.engine.make_output(
            window.pipe, "shadows", BEFORE_ALL, wanted, WindowProperties(size=(texels, texels)),
            GraphicsPipe.BF_refuse_window, window.get_gsg(), window,
        )  # fmt: skip
        depths = Texture("shadows")
        depths.format = Texture.F_depth_component
        depths.minfilter = depths.magfilter = SamplerState.FT_shadow
        depths.wrap_u = depths.wrap_v = SamplerState.WM_clamp
        self._buffer.add_render_texture(depths, GraphicsOutput.RTM_bind_or_copy, GraphicsOutput.RTP_depth)
        self._buffer.set_clear_color_active(False)
        self._buffer.set_clear_depth_active(True)

        lens = OrthographicLens()
        lens.set_film_size(*SPAN)
        lens.set_near_far(-DEPTH, DEPTH)
        camera = Camera("sun", lens)
        camera.camera_mask = mask
        only_depth = ShaderAttrib.make(shader_from(DESKTOP, ("depth.vert",), ("depth.frag",)))
        camera.initial_state = RenderState.make(only_depth, CullFaceAttrib.make(CullFaceAttrib.M_cull_none), 1)
        self._sun = root.attach_new_node(camera)
        self._sun.look_at(-LPoint3f(*TO_SUN))
        self._buffer.make_display_region().camera = self._sun

        to_map = LMatrix4f.scale_mat(0.5) * LMatrix4f.translate_mat(0.5, 0.5, 0.5 - BIAS / (2 * DEPTH))
        self._sun_to_map, self._world_to_map = lens.get_projection_mat() * to_map, PTA_LMatrix4f.empty_array(1)
        root.set_shader_inputs(
            shadow_map=depths,
            to_shadow_map=self._world_to_map,
            penumbra=(PENUMBRA / SPAN[0],) * 2,
            shadow_texel=max(SPAN[0] / texels, PENUMBRA),
        )

    def follow(self, centre: LPoint3f) -> None:
        """Move by whole texels, so that the edges of shadows do not crawl."""
        self._age += 1
        if self._age < self._every and (centre - self._centre).length() < CUT:
            return
        self._age, self._centre = 0, centre
        self._buffer.set_one_shot(True)
        turn = self._sun.get_quat()
        across, along, up = turn.conjugate().xform(LVector3f(centre))
        wide, high = (span / self._texels for span in SPAN)
        self._sun.set_pos(turn.xform(LVector3f(across // wide * wide, along, up // high * high)))
        self._world_to_map[0] = self._sun.get_transform().get_inverse().get_mat() * self._sun_to_map

    def destroy(self) -> None:
        self._buffer.engine.remove_window(self._buffer)
