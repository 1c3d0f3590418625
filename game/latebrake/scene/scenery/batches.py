"""The counted scenery: one hardware-instanced draw call for each batch of the circuit's plan."""

import numpy as np
from panda3d.core import LPoint3f

from latebrake.scene import palette
from latebrake.scene.render.geoms import MOVING, Node, attach, moving
from latebrake.scene.render.instancing import make_instanced, stock
from latebrake.scene.render.mesh import Array, box
from latebrake.scene.render.shading import Shading
from latebrake.scene.render.stage import Stage
from latebrake.scene.scenery.layers import NEARBY
from latebrake.track.scenery import Batch, Piece, SceneryPlan

INSTANCE = np.dtype([("place", "f4", 4), ("size", "f4", 4), ("lean", "f4", 2)])
COLOURS = {
    Batch.STRIPES: palette.WHITE,
    Batch.RED_KERBS: palette.RED,
    Batch.WHITE_KERBS: palette.WHITE,
    Batch.STAND_BASES: palette.CONCRETE,
    Batch.LIGHT_TIERS: palette.WHITE,
    Batch.DARK_TIERS: palette.NAVY,
    Batch.BANNER: palette.NAVY,
}
FLAT = (Batch.STRIPES, Batch.RED_KERBS, Batch.WHITE_KERBS)  # only their tops can be seen
RESTOCK_M = 30.0  # how far the camera goes before the pieces in sight are chosen again
FEW_PIECES = 64  # a batch this small is always drawn whole


class Batches:
    def __init__(self, stage: Stage, plan: SceneryPlan) -> None:
        self.holder = stage.layer("scenery", Shading.BATCH)
        self._long: list[tuple[Node, Array]] = []
        self._stocked_at: LPoint3f | None = None
        for batch, pieces in plan.batches.items():
            if pieces:
                self._add(batch, pieces)

    def _add(self, batch: Batch, pieces: list[Piece]) -> None:
        unit = box(1, 1, 1, COLOURS[batch], underside=True)
        node = attach(self.holder, batch, moving(unit[:2] if batch in FLAT else unit))
        make_instanced(node, MOVING, INSTANCE)
        instances = np.array([(*base[:4], *size, base.pitch, base.roll, 0) for base, *size in pieces], np.float32)
        instances[:, 7:] = np.tan(instances[:, 7:])
        stock(node, instances)
        if batch in FLAT:
            NEARBY.apply(node)
            if len(pieces) > FEW_PIECES:
                self._long.append((node, instances))

    def follow(self, eye: LPoint3f) -> None:
        """Leave out the stripes and kerbs that are too far off to see: a long circuit has thousands."""
        if self._stocked_at is None or (eye - self._stocked_at).length() > RESTOCK_M:
            self._stocked_at = eye
            for node, instances in self._long:
                squares = (instances[:, 0] - eye.x) ** 2 + (instances[:, 1] - eye.y) ** 2
                # Never none, because a count of 0 turns instancing off.
                stock(node, instances[squares <= max((NEARBY.distance + RESTOCK_M) ** 2, squares.min())])
