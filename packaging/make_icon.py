"""Draws packaging/icon.png: a corner in the shape of an L, with its kerb and the racing line."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from panda3d.core import Filename, Texture

from latebrake.scene import palette

SIZE = 512
Field = NDArray[np.float64]  # the distance to a shape's edge, negative inside; the icon is 1 wide


def corner(x: Field, y: Field, left: float, bottom: float, radius: float) -> Field:
    """Signed distance to a path that comes down at `left` and leaves along `bottom`; negative on its inner side."""
    across, down = left + radius - x, bottom + radius - y
    rounded: Field = np.hypot(np.maximum(across, 0), np.maximum(down, 0)) + np.minimum(np.maximum(across, down), 0)
    return rounded - radius


def draw() -> NDArray[np.uint8]:
    y, x = (np.mgrid[:SIZE, :SIZE] + 0.5) / SIZE
    tile = corner(0.5 - abs(x - 0.5), 0.5 - abs(y - 0.5), 0.03, 0.03, 0.2)
    x = x - 0.2 * (y - 0.5)  # italic, like the game's title
    road = corner(x, y, 0.36, 0.33, 0.26)
    kerb = abs(road + 0.2) - 0.045
    stripes = np.sin((x - y) * 30) / 40
    layers = (
        (abs(road) - 0.17, palette.ASPHALT),
        (abs(road - 0.17) - 0.012, palette.WHITE),
        (kerb, palette.WHITE),
        (np.maximum(kerb, stripes), palette.RED),
        (abs(corner(x, y, 0.3, 0.36, 0.33)) - 0.05, palette.ACCENT),
    )
    picture = np.full((SIZE, SIZE, 3), palette.INK)
    for shape, colour in layers:
        picture += (colour - picture) * coverage(shape)
    return np.asarray(np.concatenate([picture, coverage(tile)], axis=2) * 255, np.uint8)


def coverage(shape: Field) -> Field:
    return np.clip(0.5 - shape * SIZE, 0, 1)[..., None]


if __name__ == "__main__":
    texture = Texture()
    texture.setup_2d_texture(SIZE, SIZE, Texture.T_unsigned_byte, Texture.F_rgba)
    texture.set_ram_image_as(draw().tobytes(), "RGBA")
    texture.write(Filename.from_os_specific(str(Path(__file__).with_name("icon.png"))))
