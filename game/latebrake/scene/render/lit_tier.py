"""The `high` tier: simplepbr's materials and tone mapping, and a sun with a shadow map."""

from typing import Any

import numpy as np
import simplepbr
from direct.task.TaskManagerGlobal import taskMgr
from numpy.typing import ArrayLike
from panda3d.core import (
    BitMask32,
    DirectionalLight,
    GraphicsOutput,
    LColor,
    LPoint3f,
    LVector3f,
    Material,
    PTA_LVecBase3f,
    SamplerState,
    Texture,
)

from latebrake.scene.palette import TO_SUN, Landscape
from latebrake.scene.render.ambience import Ambience
from latebrake.scene.render.capabilities import is_software
from latebrake.scene.render.geoms import Node, Rows, attach
from latebrake.scene.render.mesh import Array, floats

SHADOW_TEXELS, SOFTWARE_SHADOW_TEXELS = 4096, 1536
SHADOW_SPAN = (130.0, 72.0)  # m across and along the low sun's view
SHADOW_DEPTH = 150.0  # m each way
SUN_RADIANCE = (4.2, 3.9, 3.2)
SKY_RADIANCE = (0.27, 0.42, 0.52)
SKY_TEXELS = 32


class LitTier:
    def __init__(
        self,
        output: GraphicsOutput,
        root: Node,
        camera: Node,
        sun_mask: BitMask32,
        ambience: Ambience,
        msaa: int,
    ) -> None:
        self._root, landscape = root, ambience.landscape
        sun_share, sky_share = ambience.light_on_cars()
        output.clear_color = LColor(LVector3f(*_radiance(landscape.horizon).tolist()), 1)
        samples: Any = msaa
        others = set(taskMgr.getAllTasks())
        # One light only: with more, and shadows, simplepbr's shader crashes llvmpipe.
        pipeline = simplepbr.Pipeline(
            render_node=root, window=output, camera_node=camera,
            msaa_samples=samples, max_lights=1, shadow_bias=0.0006, env_map=_surroundings(landscape, sky_share),
        )  # fmt: skip
        # `follow` does the work of simplepbr's task, which would come too late for a screenshot.
        self._task: Any = (set(taskMgr.getAllTasks()) - others).pop()
        self._task.remove()
        self._filters = pipeline._filtermgr  # simplepbr has no public way to resize or remove its buffer

        sun = DirectionalLight("sun")
        sun.color, sun.camera_mask = LColor(LVector3f(*(SUN_RADIANCE * sun_share).tolist()), 1), sun_mask
        self._texels = SOFTWARE_SHADOW_TEXELS if is_software(output.get_gsg()) else SHADOW_TEXELS
        sun.set_shadow_caster(True, self._texels, self._texels, -200)
        sun.get_lens().set_film_size(*SHADOW_SPAN)
        sun.get_lens().set_near_far(-SHADOW_DEPTH, SHADOW_DEPTH)
        self._sun = root.attach_new_node(sun)
        self._sun.look_at(-LPoint3f(*TO_SUN))
        root.set_light(self._sun)
        # simplepbr sets up the shadows of a light only once it sees one in use, which would be a frame late.
        region = output.make_display_region()
        region.camera = self._sun
        self.follow(LPoint3f())
        output.remove_display_region(region)

    def attach_car_part(self, parent: Node, name: str, rows: Rows) -> Node:
        """Give each level of gloss its own material."""
        part = parent.attach_new_node(name)
        levels = rows["color"][:, 0, 3]
        for gloss in np.unique(levels).tolist():
            chosen = rows[levels == gloss]
            colours = chosen["color"]
            # The curve lifts dark channels most, which would wash vivid paint out.
            colours[..., :3], colours[..., 3] = _radiance(0.9 * colours[..., :3] ** 1.05), 1
            material = Material()
            material.base_color, material.metallic, material.roughness = LColor(1), 0.0, 0.75 - 0.6 * gloss**0.4
            attach(part, name, chosen).set_material(material)
        return part

    def follow(self, centre: LPoint3f) -> None:
        """Move the shadow map by whole texels, so that the edges of shadows do not crawl."""
        turn = self._sun.get_quat()
        across, along, up = turn.conjugate().xform(LVector3f(centre))
        wide, high = (span / self._texels for span in SHADOW_SPAN)
        self._sun.set_pos(turn.xform(LVector3f(across // wide * wide, along, up // high * high)))
        self._task.get_function()(self._task)

    def resize(self) -> None:
        self._filters.resize_buffers()

    def destroy(self) -> None:
        self._filters.cleanup()
        self._filters.ignore_all()
        self._sun.node().set_shadow_caster(False)
        self._root.clear_light()


def _radiance(screen: ArrayLike) -> Array:
    """The light that simplepbr's filmic curve turns into a screen colour, as in surface.frag."""
    y = floats(screen)
    a, b = 6.2 * (1 - y), 1.7 * y - 0.5
    return floats((b + np.sqrt(b * b + 0.24 * a * y)) / (2 * a))


def _surroundings(landscape: Landscape, share: Array) -> simplepbr.EnvMap:
    """Made directly: simplepbr would take seconds to filter one."""
    sky = _sky_to_mirror(landscape)
    surroundings = simplepbr.EnvMap(sky, skip_prepare=True)
    surroundings.filtered_env_map, surroundings.sh_coefficients = sky, _skylight(share)
    return surroundings


def _skylight(share: Array) -> PTA_LVecBase3f:
    """As spherical harmonics: the same all round, and more from above. An ambient light would grey the paint."""
    radiance = LVector3f(*(SKY_RADIANCE * share).tolist())
    return PTA_LVecBase3f([radiance * weight for weight in (11, 0, 2, 0, 0, 0, 0, 0, 0)])


def _sky_to_mirror(landscape: Landscape) -> Texture:
    """A cube map of sky over dark ground."""
    across = (np.arange(SKY_TEXELS) + 0.5) / SKY_TEXELS * 2 - 1
    u, v = np.meshgrid(across, across)
    heights = np.stack([-u, u, v, -v, 1 + 0 * u, -1 + 0 * u]) / np.sqrt(1 + u * u + v * v)
    ground = np.multiply(landscape.verge, 0.4)
    bands = np.array([ground, ground, landscape.horizon, landscape.zenith]) ** 2.2 * 0.6
    blue_first = [np.interp(heights, (-1, -0.03, 0.03, 0.6), channel) for channel in bands.T[::-1]]
    texture = Texture("sky")
    texture.setup_cube_map(SKY_TEXELS, Texture.T_unsigned_byte, Texture.F_rgb)
    faces = (np.stack(blue_first, axis=-1) * 255).astype(np.uint8)
    texture.set_ram_image(faces.tobytes(), page_size=faces[0].nbytes)
    texture.minfilter = SamplerState.FT_linear_mipmap_linear
    texture.generate_ram_mipmap_images()  # rough paint mirrors the blurred ones
    return texture
