"""The `high` tier: its shaders, its light and its shadows."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from panda3d.core import BitMask32, ColorBlendAttrib, GraphicsOutput, LPoint3f

from latebrake.scene.render.ambience import Ambience
from latebrake.scene.render.capabilities import is_software
from latebrake.scene.render.fine_textures import Picture, fine_textures
from latebrake.scene.render.geoms import Node
from latebrake.scene.render.mesh import floats
from latebrake.scene.render.shading import DESKTOP, Shading, shader_from
from latebrake.scene.render.sun_shadows import SunShadows

SHADOW_TEXELS, SOFTWARE_SHADOW_TEXELS = 4096, 1280
HEADS = (DESKTOP[0], DESKTOP[1] + "#extension GL_ARB_shader_texture_lod : require\n")
CONTRAST = 0.27  # of the sunlight, moved to it from the skylight
ON_THE_LEVEL = 0.7  # of the sunlight that level ground catches
CLEAR_SKY, OVERCAST = 0.53, 0.2  # the thickness from which there is cloud
ADDS_LIGHT = ColorBlendAttrib.make(
    ColorBlendAttrib.M_add, ColorBlendAttrib.O_one, ColorBlendAttrib.O_one_minus_incoming_alpha
)


class Program(NamedTuple):
    vertex_shader: str
    fragment_shader: str


SOLID = Program("world.vert", "fine_solid.frag")
GROUND = Program("fine_ground.vert", "fine_ground.frag")
CARDS = Program("fine_cards.vert", "fine_cards.frag")
CAR_SHADOW = Program("fine_car_shadow.vert", "fine_car_shadow.frag")
PROGRAMS = {
    Shading.CAR: Program("fine_car.vert", "fine_car.frag"),
    Shading.SOLID: SOLID,
    Shading.TOWER: SOLID,
    Shading.BATCH: SOLID._replace(vertex_shader="batch.vert"),
    Shading.GROUND: GROUND,
    Shading.LAND: GROUND,
    Shading.SKY: Program("fine_sky.vert", "fine_sky.frag"),
}
BEHIND_CLOUDS = 2900.0  # m; the mountains are nearer than this


class LitTier:
    def __init__(self, window: GraphicsOutput, root: Node, sun_mask: BitMask32, ambience: Ambience, msaa: int) -> None:
        self.is_software, self.is_sampled = is_software(window.get_gsg()), msaa > 0
        self.followers: list[Callable[[], None]] = []  # called once the camera and its lens are set for a frame
        texels = SOFTWARE_SHADOW_TEXELS if self.is_software else SHADOW_TEXELS
        self._shadows = SunShadows(window, root, sun_mask, texels, every=2 if self.is_software else 1)
        # With no anisotropic filter, the road would blur a few metres ahead.
        self._options = ["SHARPEN -1.0"] if self.is_software else ["SHARPEN 0.0", "MANY_TAPS"]
        self._options += ["FINE", f"PICTURES {len(Picture)}.0", f"BEHIND_CLOUDS {BEHIND_CLOUDS}"]
        root.set_shader_inputs(open_sky=1.0, **_light(ambience), **fine_textures(is_software=self.is_software))

    def restyle(self, node: Node, shading: Shading, options: Sequence[str]) -> None:
        """Give a layer this tier's shader, where it has one."""
        if shading is Shading.GLOW:
            node.set_shader(shader_from(DESKTOP, ("lamps.glsl", "air.glsl", "glow.vert"), ("fine_glow.frag",)))
            node.set_attrib(ADDS_LIGHT)
        elif shading is Shading.PUFF:
            vertex = ("lamps.glsl", "air.glsl", "puff.vert")
            node.set_shader(shader_from(DESKTOP, vertex, ("fine_puff.frag",), ("BILLOW", *options)))
        elif shading in PROGRAMS:
            self.shade_with(node, PROGRAMS[shading], options)

    def shade_with(self, node: Node, program: Program, options: Sequence[str]) -> None:
        vertex = ("lamps.glsl", "air.glsl", "fine_air.glsl", program.vertex_shader)
        fragment = ("lamps.glsl", "fine_light.glsl", program.fragment_shader)
        node.set_shader(shader_from(HEADS, vertex, fragment, (*self._options, *options)))

    def follow(self, centre: LPoint3f) -> None:
        self._shadows.follow(centre)
        for follower in self.followers:
            follower()

    def destroy(self) -> None:
        self.followers.clear()
        self._shadows.destroy()


def _light(ambience: Ambience) -> dict[str, object]:
    """Shade is deeper than on `low`, and level ground in the sun is just as bright."""
    mood, landscape = ambience.mood, ambience.landscape
    sun, is_wet = floats(mood.sunlight), ambience.conditions.is_wet
    moved = CONTRAST * (sun + sun.mean()) / 2
    shaded = 0.5 * (floats(landscape.midway) + floats(landscape.zenith)) * 0.45 + 0.5 * floats(mood.cloud)
    colours = {
        "sunlight": sun + moved,
        "skylight": floats(mood.skylight) - ON_THE_LEVEL * moved,
        "glare": floats(mood.glow) * (0.25 if is_wet else 1.0) * (1.0, 0.9, 0.7),
        "cloud_top": floats(landscape.midway) * 1.08
        if is_wet
        else 0.8 * floats(mood.cloud) + 0.2 * floats(landscape.horizon),
        "cloud_base": 0.85 * floats(mood.cloud) if is_wet else shaded,
    }
    inputs: dict[str, object] = {name: tuple(np.asarray(colour).tolist()) for name, colour in colours.items()}
    return inputs | {"cloud_line": OVERCAST if is_wet else CLEAR_SKY}
