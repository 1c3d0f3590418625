"""The textures of `high`, all made from noise: the ground, the clouds, and a sheet of leaves and grass."""

from collections.abc import Callable
from enum import IntEnum
from functools import cache

import numpy as np
from numpy.typing import ArrayLike
from panda3d.core import SamplerState, Texture

from latebrake.scene.palette import SUN_BEARING
from latebrake.storage.cache import cached
from latebrake.track.geometry import Floats, ramp

CLOSE_TEXELS, WIDE_TEXELS, PICTURE_TEXELS = 256, 512, 128
ANISOTROPY = 8


class Picture(IntEnum):
    """From left to right on the sheet."""

    LEAVES = 0
    NEEDLES = 1
    SNOWY_NEEDLES = 2
    GRASS = 3
    FLOWERS = 4  # a patch of grass finds it next along


@cache
def fine_textures(*, is_software: bool) -> dict[str, Texture]:
    """By the names that the shaders know. A software renderer reads only the nearest mipmap where that will do."""
    makers: dict[str, Callable[[], Floats]]
    makers = {"close_up": _close_up, "from_afar": _from_afar, "clouds": _clouds, "sheet": _sheet}
    images = cached("textures", [], lambda: {name: _as_bytes(make()) for name, make in makers.items()})
    textures = {name: Texture(name) for name in images}
    for name, texture in textures.items():
        rows, columns, _ = images[name].shape
        texture.setup_2d_texture(columns, rows, Texture.T_unsigned_byte, Texture.F_rgba)
        texture.set_ram_image_as(images[name].tobytes(), "RGBA")
        texture.magfilter = SamplerState.FT_linear
        texture.minfilter = (
            SamplerState.FT_linear_mipmap_nearest if is_software else SamplerState.FT_linear_mipmap_linear
        )
        texture.anisotropic_degree = 1 if is_software else ANISOTROPY
    textures["sheet"].wrap_u = textures["sheet"].wrap_v = SamplerState.WM_clamp
    return textures


def _as_bytes(image: Floats) -> np.typing.NDArray[np.uint8]:
    return np.clip(255 * image + 0.5, 0, 255).astype(np.uint8)


def _noise(texels: int, seed: int, largest: float, fall: float, smallest: float = 1.0) -> Floats:
    """It tiles, and has a deviation of 1. Its features are from `smallest` to `largest` texels across."""
    frequency = np.hypot(np.fft.fftfreq(texels)[:, None], np.fft.rfftfreq(texels))
    phases = np.random.default_rng(seed).normal(size=(*frequency.shape, 2)) @ (1, 1j)
    spectrum = phases * np.exp(-((frequency * smallest) ** 2)) / np.hypot(frequency, 1 / largest) ** fall
    spectrum[0, 0] = 0
    noise: Floats = np.fft.irfft2(spectrum)
    noise /= noise.std()
    return noise


def _close_up() -> Floats:
    """Stones in tar, clumps of blades, and grit."""
    fine, clumps = _noise(CLOSE_TEXELS, 1, 4, 1.0, 1.5), _noise(CLOSE_TEXELS, 2, 50, 0.95, 2.0)
    stones = 0.06 * fine + 0.2 * (ramp(fine, 1.3, 2.2) - 0.05) + 0.022 * clumps.T
    grit = 0.035 * fine.T + 0.032 * _noise(CLOSE_TEXELS, 3, 16, 1.2, 3.0)
    return 0.5 + np.dstack([stones, 0.075 * clumps, grit, 0 * fine])


def _from_afar() -> Floats:
    """The road's wear and its repairs, drifts of grass, their hue, and how near a seam of tar is."""
    random, drifts = np.random.default_rng(4), _noise(WIDE_TEXELS, 5, 90, 1.45)
    wear, repairs = 0.05 * drifts.T, np.zeros_like(drifts)
    for row, column, height, width in random.integers((0, 0, 12, 12), (450, 450, 60, 36), (13, 4)).tolist():
        repairs[row : row + height, column : column + width] = random.choice((-0.17, -0.12, 0.1))
    hue, seams = _noise(WIDE_TEXELS, 7, 200, 1.7), _seams(random) * (repairs == 0)
    return np.dstack([0.5 + wear + repairs, 0.5 + 0.17 * np.tanh(drifts), 0.5 + 0.25 * np.tanh(hue), seams])


def _seams(random: "np.random.Generator") -> Floats:
    """Cracks that wander a little, and fade at each end."""
    count, steps, seams = 26, 220, np.zeros((WIDE_TEXELS, WIDE_TEXELS))
    bearings = random.uniform(0, 2 * np.pi, (count, 1)) + 0.45 * random.normal(size=(count, steps // 20)).repeat(20, 1)
    strides = 0.3 * np.dstack([np.cos(bearings), np.sin(bearings)])
    points = random.uniform(0, WIDE_TEXELS, (count, 1, 2)) + strides.cumsum(axis=1)
    depths = np.sin(np.linspace(0, np.pi, steps)) ** 0.3
    for step in np.ndindex(4, 4):
        texels = np.floor(points).astype(int) + step - 1
        nearness = depths * (1 - np.linalg.norm(texels - points, axis=2) / 2)
        np.maximum.at(seams, tuple(np.moveaxis(texels % WIDE_TEXELS, 2, 0)), nearness)
    return seams


def _clouds() -> Floats:
    """Their thickness, and how much sun gets to each part."""
    thickness = _noise(WIDE_TEXELS, 8, 85, 1.9, 2.0)
    sunward = np.array([np.sin(SUN_BEARING), np.cos(SUN_BEARING)])
    in_the_way = sum(np.roll(thickness, -np.rint(steps * sunward).astype(int), (0, 1)) for steps in (2, 4, 8)) / 3
    lit = 0.9 + 0.55 * (thickness - in_the_way) - 0.3 * np.maximum(thickness - 0.5, 0)
    return np.dstack([0.5 + 0.16 * thickness, lit, 0 * lit, 0 * lit])


def _sheet() -> Floats:
    pictures = [_leaves(), _needles(snow=0.0), _needles(snow=1.0), _grass(flowers=0), _grass(flowers=7)]
    return np.hstack(pictures)


def _blank() -> Floats:
    return np.tile((0.5, 0.0, 0.0, 0.0), (PICTURE_TEXELS, PICTURE_TEXELS, 1))


def _paint(picture: Floats, foot: ArrayLike, tip: ArrayLike, width: float, light: float, petal: float = 0.0) -> None:
    """A pointed leaf, lighter towards its tip. The picture runs from −1 to 1 each way."""
    start, end = (complex(*np.asarray(point).tolist()) for point in (foot, tip))
    steps = (np.arange(PICTURE_TEXELS) + 0.5) / PICTURE_TEXELS * 2 - 1
    place = (steps + 1j * steps[:, None] - start) / (end - start)
    is_leaf = np.abs(place.imag) * abs(end - start) < 4 * width * place.real * (1 - place.real)
    picture[is_leaf] = light, petal, 0, 1
    picture[is_leaf, 0] += 0.14 * (place.real[is_leaf] - 0.5)


def _leaves() -> Floats:
    picture, random = _blank(), np.random.default_rng(9)
    for number in range(46):
        bearing, out = 2.4 * number, 0.6 * (1 - number / 46) ** 0.6
        foot, lean = out * np.array([np.cos(bearing), np.sin(bearing)]), bearing + random.uniform(-0.9, 0.9)
        tip = foot + 0.36 * np.array([np.cos(lean), np.sin(lean)])
        _paint(picture, foot, tip, 0.105, random.uniform(0.36, 0.64))
    return picture


def _needles(snow: float) -> Floats:
    """Boughs that droop from the top."""
    picture, random = _blank(), np.random.default_rng(10)
    for tier, (top, length) in enumerate(((0.1, 0.95), (0.5, 0.95), (0.9, 0.85))):
        for lean in random.permutation(np.linspace(-1.15, 1.15, 11)) * (1 - 0.2 * tier):
            tip = np.array([np.sin(lean), -np.cos(lean)]) * length * random.uniform(0.8, 1.05) + (0, top)
            _paint(picture, (0, top), tip, 0.075, random.uniform(0.3, 0.5) + 0.1 * tier, snow * (tier == 2))
    return picture


def _grass(flowers: int) -> Floats:
    picture, random = _blank(), np.random.default_rng(11 + flowers)
    for root in random.permutation(np.linspace(-0.62, 0.62, 21)):
        tip = 1.2 * root + random.uniform(-0.2, 0.2), random.uniform(0.0, 0.95) - 0.9 * root**2 - 0.04 * flowers
        _paint(picture, (0.7 * root, -1.45 + 0.8 * root**2), tip, 0.036, random.uniform(0.4, 0.6))
    for across in np.linspace(-0.66, 0.66, flowers):
        up = random.uniform(0.0, 0.75)
        _paint(picture, (0.7 * across, -1.9), (across, up + 0.2), 0.025, 0.45)
        _paint(picture, (across, up - 0.19), (across, up + 0.19), 0.095, 0.5, 1.0)
    return picture
