"""The ways that a surface can be drawn: its shader, and its turn in the frame."""

from enum import Enum
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from panda3d.core import CullBinManager, Filename, SamplerState, Shader, Texture, VirtualFileSystem

from latebrake.race.conditions import Conditions
from latebrake.storage.cache import cached
from latebrake.storage.paths import shipped

# GLSL 1.20 runs on every desktop, macOS's default context too. These few words make it GLSL ES 3.
DESKTOP = ("#version 120\n", "#version 120\n#define pixel gl_FragColor\n")
EMBEDDED = (
    "#version 300 es\n#define attribute in\n#define varying out\n#define texture2DLod textureLod\n",
    "#version 300 es\nprecision highp float;\n#define varying in\n#define texture2D texture\nout vec4 pixel;\n",
)
TOWER_STOREY = 5.5  # m; the shader puts a band of windows at the top of each, counted from a height of 0
GRAIN_TEXELS = 256
OPAQUE_BIN = 20  # where the engine draws what has no bin of its own


class Recipe(NamedTuple):
    turn: int  # in the frame
    vertex_shader: str
    option: str = ""
    is_lit: bool = True
    is_see_through: bool = False
    never_overlaps: bool = False


class Shading(Enum):
    """What hides the most comes first, so that few pixels are shaded twice."""

    CAR = Recipe(1, "car.vert")
    SOLID = Recipe(2, "world.vert")
    TOWER = Recipe(3, "world.vert", f"STOREYS {TOWER_STOREY}")
    BATCH = Recipe(4, "batch.vert")
    GLOWING = Recipe(5, "world.vert", is_lit=False)
    GROUND = Recipe(6, "world.vert", "GRAIN")
    LAND = Recipe(7, "world.vert")
    SKY = Recipe(8, "world.vert", is_lit=False)
    STAIN = Recipe(9, "stain.vert", is_see_through=True)
    LINE = Recipe(10, "line.vert", is_see_through=True)
    CAR_SHADOW = Recipe(11, "stain.vert", "FLATTEN", is_see_through=True, never_overlaps=True)
    SHADOW = Recipe(12, "stain.vert", is_see_through=True, never_overlaps=True)
    GHOST = Recipe(13, "car.vert", is_see_through=True)
    PUFF = Recipe(14, "puff.vert", is_see_through=True)
    SPRAY = Recipe(15, "spray.vert", is_see_through=True)
    GLOW = Recipe(16, "glow.vert", is_lit=False, is_see_through=True)
    RAIN = Recipe(17, "rain.vert", is_see_through=True)
    STREAK = Recipe(18, "streak.vert", is_see_through=True)


def options_in(conditions: Conditions, beams: int) -> list[str]:
    """For whatever is lit. A dry day has none, so it pays nothing for the others."""
    options = ["DARK"] * conditions.is_dark + ["WET"] * conditions.is_wet
    return options and [*options, f"BEAMS {beams}"]


@cache
def bin_of(shading: Shading) -> str:
    CullBinManager.get_global_ptr().add_bin(
        shading.name,
        CullBinManager.BT_front_to_back
        if shading in (Shading.CAR, Shading.SOLID, Shading.TOWER)
        else CullBinManager.BT_fixed,
        OPAQUE_BIN + shading.value.turn,
    )
    return shading.name


def shader_of(vertex_shader: str, options: tuple[str, ...], embedded: bool) -> Shader:
    heads = EMBEDDED if embedded else DESKTOP
    return shader_from(heads, ("lamps.glsl", "air.glsl", vertex_shader), ("lamps.glsl", "surface.frag"), options)


@cache
def shader_from(
    heads: tuple[str, str], vertex: tuple[str, ...], fragment: tuple[str, ...], options: tuple[str, ...] = ()
) -> Shader:
    """Each stage is its head, the options, and then its files."""
    defines = "".join(f"#define {option}\n" for option in options)
    return Shader.make(
        Shader.SL_GLSL,
        heads[0] + defines + "".join(map(_source, vertex)),
        heads[1] + defines + "".join(map(_source, fragment)),
    )


def _source(name: str) -> str:
    return read_asset(f"shaders/{name}").decode()


def read_asset(name: str) -> bytes:
    return bytes(VirtualFileSystem.get_global_ptr().read_file(Filename.from_os_specific(str(shipped(name))), True))


@cache
def grain_texture(*, puddles: bool = False) -> Texture:
    image = cached("grain", [puddles], lambda: {"texels": _grain(puddles)})["texels"]
    texture = Texture("grain")
    texture.setup_2d_texture(GRAIN_TEXELS, GRAIN_TEXELS, Texture.T_unsigned_byte, Texture.F_rgba)
    texture.set_ram_image(image.tobytes())
    texture.minfilter = texture.magfilter = SamplerState.FT_nearest
    return texture


def _grain(puddles: bool) -> NDArray[np.uint8]:
    """Noise that tiles, with speckle for nearby and blotches for further off. Any puddles are in its green."""
    white = np.random.default_rng(1).normal(size=(GRAIN_TEXELS, GRAIN_TEXELS))
    frequency = np.hypot(np.fft.fftfreq(GRAIN_TEXELS)[:, None], np.fft.rfftfreq(GRAIN_TEXELS))
    noise = np.fft.irfft2(np.fft.rfft2(white) / (frequency + 0.02) ** 0.7)
    texels = np.clip(128 + 17 * (noise - noise.mean()) / noise.std(), 0, 255).astype(np.uint8)
    image: NDArray[np.uint8] = texels[..., None].repeat(
        4, axis=2
    )  # four channels: quick to read, and valid on OpenGL ES
    if puddles:
        depth = np.fft.irfft2(np.fft.rfft2(white.T) / (1 + (frequency / 0.012) ** 2))
        image[..., 1] = 128 + 80 * np.tanh((depth - depth.mean()) / depth.std() + 0.25 * white)
    return image
