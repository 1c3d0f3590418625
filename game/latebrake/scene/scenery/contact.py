"""The soft dark that `high` lays at the feet of barriers and plants, where little of the sky gets in."""

import numpy as np

from latebrake.scene import palette
from latebrake.scene.render.geoms import Rows
from latebrake.scene.render.glows import disc
from latebrake.scene.render.mesh import QUAD_TRIANGLES, cells, quads, triangles
from latebrake.scene.scenery.builder import SceneryBuilder
from latebrake.scene.scenery.layers import Layer
from latebrake.track.geometry import Floats
from latebrake.track.solids import BlockKind

OUT, OPACITIES = (-0.05, 0.35, 1.3), (0.4, 0.16, 0.0)  # m from a barrier, and how dark it is there
UNDER_A_CROWN, SPREAD = 0.5, 1.5  # its opacity; times the crown's radius
WITHIN = 45.0  # m of the barriers


def lay_contact_shadows(builder: SceneryBuilder, crowns: Rows) -> None:
    lane = builder.circuit.pit_lane
    for road in builder.circuit.ribbons:
        for side in (-1, 1):
            lines = np.stack([road.beside(road.barrier(side) - side * out) for out in OUT], axis=1)
            is_there = np.ones(road.count, bool)
            if lane and lane.side == side:
                is_there[lane.stations[lane.built_up]] = False
            _skirt(builder, cells(np.vstack([lines, lines[:1]]))[is_there])
    for block in builder.circuit.blocks:
        if block.kind is BlockKind.BARRIER:
            ring = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1), (-1, -1)])[:, None]
            places = block.centre[:2] + ring * (np.array(block.size[:2]) / 2 + np.array(OUT)[:, None])
            _skirt(builder, cells(np.dstack([places, np.full(places.shape[:2], block.centre[2] - block.size[2] / 2)])))
    _pools(builder, crowns[builder.survey.nearest(crowns["place"][:, :3])[0] < WITHIN])


def _skirt(builder: SceneryBuilder, faces: np.typing.NDArray[np.float32]) -> None:
    """`faces` is (along, outwards, 4, xyz)."""
    opacities = cells(np.tile(np.array(OPACITIES)[:, None], (len(faces) + 1, 1, 1)))
    mesh, alphas = quads(faces, palette.CONTACT), opacities[..., QUAD_TRIANGLES, 0].reshape(-1, 3)
    if len(mesh) and mesh.normals()[:, 2].sum() < 0:
        mesh, alphas = mesh.flipped(), alphas[:, ::-1]
    builder.add_stains(Layer.CONTACT, mesh, alphas)


def _pools(builder: SceneryBuilder, crowns: Rows) -> None:
    shape = disc(7, UNDER_A_CROWN)
    radii: Floats = SPREAD * crowns["first"].max(axis=1, initial=0)
    places = crowns["place"][:, None, None, :2] + radii[:, None, None, None] * shape[..., :2]
    pools = triangles(builder.on_land(places.reshape(-1, 2)), palette.CONTACT)
    builder.add_stains(Layer.CONTACT, pools, np.tile(shape[..., 2], (len(crowns), 1)))
