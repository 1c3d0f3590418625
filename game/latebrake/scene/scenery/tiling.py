"""Sorts what stands still into square tiles, as plain arrays that can be kept for the next race."""

import zlib
from collections import defaultdict
from enum import IntEnum
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from latebrake.scene import palette
from latebrake.scene.land.survey import groups, square_keys
from latebrake.scene.render.geoms import BAKED, Rows, baked
from latebrake.scene.render.mesh import Mesh, floats
from latebrake.scene.scenery.layers import Layer
from latebrake.track.geometry import Floats

FACES_AT_ONCE = 12_000  # keeps the working arrays small, however long the circuit
BACKLIGHT, MOST_SUN = 110, 254  # of 255: bright with its back to the sun, and never taken for a lamp
# `span` is where its packed rows are. `counts` has the rows of each `Seen`, and `low` and `high` are its box's corners.
TILE = np.dtype([("layer", "U16"), ("span", "i4", 2), ("counts", "i4", 3), ("low", "f4", 3), ("high", "f4", 3)])


class Seen(IntEnum):
    """In this order, a tile is one run of rows from near by, and one from afar."""

    NEAR_BY = 0
    ALWAYS = 1
    FROM_AFAR = 2


class Tiling(NamedTuple):
    tiles: Rows
    packed: NDArray[np.uint8]  # compressed to a quarter, since most of a long circuit is out of sight

    def rows_of(self, number: int, *, is_near: bool) -> Rows:
        tile = self.tiles[number]
        (start, end), (near_by, always, _) = tile["span"].tolist(), tile["counts"].tolist()
        rows = np.frombuffer(zlib.decompress(self.packed[start:end].data), BAKED)
        return rows[: near_by + always] if is_near else rows[near_by:]


class Tiler:
    def __init__(self, *, is_dark: bool) -> None:
        self.is_dark = is_dark
        self._tiles: dict[tuple[Layer, int], list[bytearray]] = defaultdict(lambda: [bytearray() for _ in Seen])

    def add(self, layer: Layer, mesh: Mesh, alpha: float | None = None) -> None:
        for start in range(0, len(mesh), FACES_AT_ONCE):
            some = mesh[start : start + FACES_AT_ONCE]
            first, second, third = some.corners.transpose(1, 0, 2)
            self._sort(layer, self._baked(layer, some, alpha), (first + second + third) / 3, Seen.ALWAYS)

    def add_stains(self, layer: Layer, mesh: Mesh, alphas: ArrayLike) -> None:
        """With an alpha for each corner."""
        self._sort(layer, baked(mesh, alphas), mesh.corners.mean(axis=1), Seen.ALWAYS)

    def add_twins(self, layer: Layer, fine: Mesh, plain: Mesh, feet: Floats) -> None:
        """Things that are `plain` from afar. Each foot has an equal run of the faces of both."""
        for seen, mesh in ((Seen.NEAR_BY, fine), (Seen.FROM_AFAR, plain)):
            if len(mesh):
                self._sort(layer, self._baked(layer, mesh), feet.repeat(len(mesh) // len(feet), axis=0), seen)

    def _baked(self, layer: Layer, mesh: Mesh, alpha: float | None = None) -> Rows:
        rows = baked(mesh, alpha)
        if layer in (Layer.DETAILS, Layer.PAINT):  # signs and crowds stay bright with their backs to the sun
            rows["color"][..., 3] = np.maximum(rows["color"][..., 3], BACKLIGHT)
        if self.is_dark and layer in (Layer.LANDMARKS, Layer.DETAILS, Layer.PAINT):
            _switch_on(rows, mesh)
        return rows

    def _sort(self, layer: Layer, rows: Rows, places: Floats, seen: Seen) -> None:
        faces = rows.view(f"V{3 * rows.itemsize}")  # far quicker to shuffle as plain bytes
        for key, chosen in groups(square_keys(places, layer.reach.tile)):
            self._tiles[layer, key][seen] += faces[chosen].tobytes()

    def finish(self) -> Tiling:
        tiles, packed = np.zeros(len(self._tiles), TILE), bytearray()
        for number in range(len(tiles)):
            (layer, _), parts = self._tiles.popitem()
            rows, start = b"".join(parts), len(packed)
            packed += zlib.compress(rows, 1)
            corners, counts = (
                np.frombuffer(rows, BAKED)["vertex"].T.copy(),
                [len(part) // BAKED.itemsize for part in parts],
            )
            tiles[number] = layer.name, (start, len(packed)), counts, corners.min(axis=1), corners.max(axis=1)
        return Tiling(tiles, np.frombuffer(packed, np.uint8))


def _switch_on(rows: Rows, mesh: Mesh) -> None:
    """Lamps and windows are known by their colours. A full alpha tells the shader that a face has its own light."""
    colours = rows["color"]
    np.minimum(colours[..., 3], MOST_SUN, out=colours[..., 3])
    for unlit, lit in palette.SWITCHED_ON.items():
        colours[(mesh.colours[:, 0] == floats(unlit)).all(axis=1)] = (*np.multiply(lit, 255), 255)
