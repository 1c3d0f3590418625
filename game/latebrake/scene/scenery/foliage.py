"""Draws the leaves and the grass of `high`, as hardware-instanced cards. Further off, an instance has fewer."""

import math
from typing import NamedTuple

import numpy as np
from panda3d.core import LPoint3f, LVecBase3f, PTA_LVecBase3f, TransparencyAttrib

from latebrake.scene.render.geoms import Node, Rows, geom_node
from latebrake.scene.render.instancing import make_instanced, stock
from latebrake.scene.render.lit_tier import CARDS, LitTier
from latebrake.scene.render.shading import Shading, options_in
from latebrake.scene.render.stage import Stage
from latebrake.scene.scenery.crowns import CLUMP
from latebrake.scene.scenery.layers import Layer
from latebrake.scene.scenery.tufts import MEADOWS, PATCH
from latebrake.track.circuit import Theme

CARD = np.dtype([("vertex", "f4", 3), ("corner", "f4", 2)])
CORNERS = [(-1, -1), (1, -1), (1, 1), (-1, -1), (1, 1), (-1, 1)]
SPACINGS = np.array([0.7548777, 0.5698403])  # any first few multiples of these cover a square evenly
RESTOCK_M = 25.0  # how far the camera goes before those within reach are chosen again
RING_GROWTH = 1.5  # each ring of instances reaches this much further, with that many times fewer cards


class Density(NamedTuple):
    cards: int  # for each instance
    full_within: float  # m; beyond it they thin in step with the range
    reach: float


LEAVES, SOFTWARE_LEAVES = Density(96, 90.0, Layer.LANDMARKS.reach.distance), Density(64, 34.0, 420.0)
GRASS, SOFTWARE_GRASS = Density(110, 20.0, 150.0), Density(48, 13.0, 85.0)


def grow_foliage(stage: Stage, lit: LitTier, theme: Theme, crowns: Rows, tufts: Rows) -> None:
    options = options_in(stage.ambience.conditions, stage.beams) + ["SAMPLED"] * lit.is_sampled
    leaves, grass = stage.layer("leaves", Shading.BATCH), stage.layer("grass", Shading.BATCH)
    lit.shade_with(leaves, CARDS, [*options, "CROWN"])
    lit.shade_with(grass, CARDS, options)
    Layer.LANDMARKS.reach.apply(leaves)
    grass.set_shader_input("petals", PTA_LVecBase3f([LVecBase3f(*colour) for colour in MEADOWS[theme].petals]))
    for node, clumps, radii, spread, density in (
        (leaves, crowns, crowns["place"][:, 3] + 4, 0.0, SOFTWARE_LEAVES if lit.is_software else LEAVES),
        (grass, tufts, np.full(len(tufts), PATCH), PATCH * 0.7, SOFTWARE_GRASS if lit.is_software else GRASS),
    ):
        if lit.is_sampled:
            node.set_transparency(TransparencyAttrib.M_multisample)
        if len(clumps):
            lit.followers.append(Swarm(stage, node, clumps, radii, spread, density).follow)


class Swarm:
    """All of a clump is within its radius. Its cards may count themselves up to `spread` nearer than its place."""

    def __init__(
        self, stage: Stage, node: Node, clumps: Rows, radii: np.typing.ArrayLike, spread: float, density: Density
    ) -> None:
        self._stage, self._all, self._reach = stage, clumps, density.reach
        self._spheres = np.column_stack([clumps["place"][:, :3], radii]).astype(np.float32)
        self._stocked_at = LPoint3f(math.inf)
        node.set_shader_inputs(thinning=density[:2], ends_at=density.reach)
        shares = RING_GROWTH ** -np.arange(math.log(density.reach / density.full_within, RING_GROWTH))
        self._rings = [_ring(node, math.ceil(density.cards * share)) for share in shares]
        self._ends = np.append(density.full_within / shares[1:], density.reach) + spread
        self._has_been_drawn = False

    def follow(self) -> None:
        """Hand the engine those in view, the nearest first."""
        camera = self._stage.camera
        eye = camera.get_pos()
        if not (eye - self._stocked_at).length() < RESTOCK_M:
            self._stocked_at = eye
            is_near = np.linalg.norm(self._spheres[:, :3] - tuple(eye), axis=1) < self._ends[-1] + RESTOCK_M
            self._near, self._near_spheres = self._all[is_near].view(f"V{CLUMP.itemsize}"), self._spheres[is_near]
        to_screen = np.array(camera.get_transform().get_inverse().get_mat() * self._stage.lens.get_projection_mat())
        sides = to_screen[:, 3:] + np.hstack([to_screen[:, :2], -to_screen[:, :2]])
        sides = (sides / np.linalg.norm(sides[:3], axis=0)).astype(np.float32)
        places, radii = self._near_spheres[:, :3], self._near_spheres[:, 3]
        seen = np.flatnonzero((sides[:3].T @ places.T + sides[3:].T).min(axis=0) > -radii)
        ranges = np.linalg.norm(places[seen] - np.array(eye), axis=1)
        order = ranges.argsort()
        rings = np.split(self._near[seen[order]], np.searchsorted(ranges[order], self._ends))
        for node, clumps in zip(self._rings, rings, strict=False):
            if len(clumps) or not self._has_been_drawn:  # any one will do to get the shader ready
                stock(node, clumps if len(clumps) else self._all[:1])
                node.show()
            else:
                node.hide()
        self._has_been_drawn = True


def _ring(parent: Node, cards: int) -> Node:
    rows, ranks = np.zeros((cards, len(CORNERS)), CARD), np.arange(cards)[:, None]
    rows["vertex"], rows["corner"] = np.hstack([(0.5 + ranks * SPACINGS) % 1, ranks])[:, None], CORNERS
    node = parent.attach_new_node(geom_node("cards", rows.reshape(-1, 3), shared=True))
    make_instanced(node, CARD, CLUMP)
    return node
