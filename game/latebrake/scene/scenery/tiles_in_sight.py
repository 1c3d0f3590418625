"""Hands the engine the tiles that are within sight, so that a frame costs no more on a longer circuit."""

import math

import numpy as np
from panda3d.core import BoundingBox, LPoint3f

from latebrake.scene.render.geoms import Node, attach
from latebrake.scene.render.stage import Stage
from latebrake.scene.scenery.layers import Layer
from latebrake.scene.scenery.tiling import Seen, Tiling

RESTOCK_M = 8.0  # how far the camera goes, or the range of fine things changes, before tiles are chosen again
OUT_OF_SIGHT = -1  # in place of a `Seen`


class TilesInSight:
    def __init__(self, stage: Stage, tiling: Tiling) -> None:
        self._tiling, self._tiles = tiling, tiling.tiles
        names = self._tiles["layer"].tolist()
        self._layers = {name: _layer_node(stage, Layer[name]) for name in dict.fromkeys(names)}
        self._sight = np.array([Layer[name].reach.distance + RESTOCK_M for name in names])
        self._low, self._high = self._tiles["low"].T.copy(), self._tiles["high"].T.copy()
        self._has_twins = self._tiles["counts"][:, Seen.NEAR_BY] > 0
        self._shown = np.full(len(names), OUT_OF_SIGHT)
        self._nodes: dict[int, Node] = {}
        self._stocked_for: tuple[float, ...] = (math.inf,) * 4

    def follow(self, eye: LPoint3f, fine_range: float) -> None:
        """Things within `fine_range` of the eye have all of their faces."""
        if math.dist(now := (*eye, fine_range), self._stocked_for) < RESTOCK_M:
            return
        self._stocked_for, place = now, np.array(now[:3], np.float32)[:, None]
        gaps = np.maximum(np.maximum(self._low - place, place - self._high), 0)
        distances = np.sqrt((gaps * gaps).sum(axis=0))
        wanted = np.where(self._has_twins & (distances < fine_range), Seen.NEAR_BY, Seen.FROM_AFAR)
        wanted[distances > self._sight] = OUT_OF_SIGHT
        for number in np.flatnonzero(wanted != self._shown).tolist():
            if old := self._nodes.pop(number, None):
                old.remove_node()
            if wanted[number] != OUT_OF_SIGHT:
                self._nodes[number] = self._attach(number, is_near=wanted[number] == Seen.NEAR_BY)
        self._shown = wanted

    def _attach(self, number: int, *, is_near: bool) -> Node:
        layer, _, _, low, high = self._tiles[number].item()
        bounds = BoundingBox(LPoint3f(*low.tolist()), LPoint3f(*high.tolist()))
        return attach(self._layers[layer], "tile", self._tiling.rows_of(number, is_near=is_near), bounds)


def _layer_node(stage: Stage, layer: Layer) -> Node:
    node = stage.layer(layer.name.lower(), layer.shading, casts_shadow=layer.casts_shadow)
    layer.reach.apply(node)
    return node
