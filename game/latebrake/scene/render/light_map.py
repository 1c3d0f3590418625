"""A circuit from above, as the shaders need it in the dark and the wet: its light, its lamps and its shelter."""

from enum import IntEnum

import numpy as np
from numpy.typing import NDArray
from panda3d.core import SamplerState, Texture

from latebrake.scene.render.geoms import Node
from latebrake.track.geometry import Floats
from latebrake.track.road import Road

TEXEL, MOST_TEXELS = 3.0, 2048  # m; along a side
MARGIN = 90.0  # m round the road, so that the map's edge is blank


class Channel(IntEnum):
    """In the engine's order, which is blue first."""

    SHELTER = 0
    LAMPS = 1
    LIGHT = 2


class LightMap:
    def __init__(self, road: Road) -> None:
        widest = float(max(road.left_barrier.max(), -road.right_barrier.min()))
        self._corner = road.points[:, :2].min(axis=0) - widest - MARGIN
        span = road.points[:, :2].max(axis=0) + widest + MARGIN - self._corner
        self.texel = max(TEXEL, float(span.max()) / (MOST_TEXELS - 1))
        columns, rows = (2 ** np.ceil(np.log2(span / self.texel))).astype(int).tolist()  # or the engine rescales it
        self._texels = np.zeros((rows, columns, 4), np.uint8)

    def add(self, channel: Channel, place: Floats, radius: float, middle: float, most: float = 1.0) -> None:
        """A soft pool. Where pools overlap, they come ever nearer to `most`."""
        texels, metres = self._around(channel, place, radius)
        pool = middle / most * np.maximum(1 - (metres / radius) ** 2, 0) ** 2
        texels += (np.maximum(255 * most - texels, 0) * pool).astype(np.uint8)

    def raise_to(self, channel: Channel, place: Floats, radius: float, spill: float, level: float) -> None:
        """Level within `radius`, and falling away over `spill`."""
        texels, metres = self._around(channel, place, radius + spill)
        floor = 255 * level * np.clip(1 + (radius - metres) / spill, 0, 1) ** 2
        np.maximum(texels, floor.astype(np.uint8), out=texels)

    def _around(self, channel: Channel, place: Floats, radius: float) -> tuple[NDArray[np.uint8], Floats]:
        """The texels within reach of a place, to write to, and their distances from it."""
        x, y = ((place[:2] - self._corner) / self.texel - 0.5).tolist()
        reach = radius / self.texel
        west, south = max(int(x - reach), 0), max(int(y - reach), 0)
        texels = self._texels[south : int(y + reach) + 2, west : int(x + reach) + 2, channel]
        north, east = np.arange(len(texels))[:, None] + south - y, np.arange(texels.shape[1]) + west - x
        return texels, np.hypot(east, north) * self.texel

    def apply(self, node: Node) -> None:
        rows, columns, _ = self._texels.shape
        texture = Texture("light map")
        texture.setup_2d_texture(columns, rows, Texture.T_unsigned_byte, Texture.F_rgba)
        texture.set_ram_image(self._texels.tobytes())
        texture.minfilter = texture.magfilter = SamplerState.FT_linear
        texture.wrap_u = texture.wrap_v = SamplerState.WM_clamp
        place = (*self._corner.tolist(), 1 / (columns * self.texel), 1 / (rows * self.texel))
        node.set_shader_inputs(light_map=texture, light_map_place=place)
