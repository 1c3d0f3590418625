"""Hands meshes to the engine."""

from functools import cache
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from panda3d.core import (
    BoundingSphere,
    BoundingVolume,
    Geom,
    GeomNode,
    GeomTriangles,
    GeomVertexArrayFormat,
    GeomVertexData,
    GeomVertexFormat,
    LODNode,
    NodePath,
    OmniBoundingVolume,
)

from latebrake.scene.palette import TO_SUN
from latebrake.scene.render.mesh import Mesh, floats

if TYPE_CHECKING:
    Node = NodePath[Any]
else:
    Node = NodePath  # which is generic only in the type stubs
Rows = NDArray[np.void]
BAKED = np.dtype([("vertex", "f4", 3), ("color", "u1", 4)])
MOVING = np.dtype([("vertex", "f4", 3), ("normal", "f4", 3), ("color", "f4", 4)])
HASH_FACTOR = 0x9E3779B97F4A7C15  # odd, with well-mixed bits
CONTENTS: dict[str, Any] = {"vertex": Geom.C_point, "normal": Geom.C_normal, "color": Geom.C_color}


def array_format(layout: np.dtype[np.void]) -> GeomVertexArrayFormat:
    columns = GeomVertexArrayFormat()
    for name in layout.names or ():
        number: Any = Geom.NT_uint8 if layout[name].base == np.uint8 else Geom.NT_float32
        columns.add_column(name, layout[name].shape[0], number, CONTENTS.get(name, Geom.C_other))
    return columns


@cache
def vertex_format(layout: np.dtype[np.void]) -> GeomVertexFormat:
    return GeomVertexFormat.register_format(GeomVertexFormat(array_format(layout)))


def geom_node(name: str, rows: Rows, *, shared: bool = False) -> GeomNode:
    """Every three rows are a triangle. Equal rows can be `shared`, which is slower to build and faster to draw."""
    data = GeomVertexData(name, vertex_format(rows.dtype), Geom.UH_static)
    primitive = GeomTriangles(Geom.UH_static)
    if shared:
        _, firsts, indices = np.unique(_hashes(rows), return_index=True, return_inverse=True)
        rows = rows.ravel().view(f"V{rows.itemsize}")[firsts]
        primitive.modify_vertices().modify_handle().set_data(indices.astype(np.uint16).tobytes())
    else:
        primitive.set_nonindexed_vertices(0, rows.size)
    data.modify_array_handle(0).set_data(rows.tobytes())
    geom = Geom(data)
    geom.add_primitive(primitive)
    node = GeomNode(name)
    node.add_geom(geom)
    return node


def _hashes(rows: Rows) -> NDArray[np.uint64]:
    """Sorting these is ten times as quick as sorting the rows."""
    words = rows.ravel().view(np.uint32).reshape(rows.size, -1).astype(np.uint64)
    factors = np.full(words.shape[1], HASH_FACTOR, np.uint64).cumprod()
    hashes: NDArray[np.uint64] = (words ^ words >> np.uint64(15)) @ factors
    return hashes


def baked(mesh: Mesh, alpha: ArrayLike | None = None) -> Rows:
    """The rows of a mesh that never turns. Unless it is given, alpha is how much sun each face catches."""
    rows = np.empty((len(mesh), 3), BAKED)
    rows["vertex"] = mesh.corners
    colours = mesh.colours
    if alpha is None:
        normals = mesh.normals()
        alpha = np.sqrt(np.maximum(normals @ floats(TO_SUN), 0))[:, None]
        # Faces see less of the sky as they turn down, and a little less to one side, so shaded ones still differ.
        colours = colours * (0.9 + normals @ floats((0.04, 0, 0.1)))[:, None, None]
    rows["color"][..., :3] = np.clip(colours * 255 + 0.5, 0, 255)
    rows["color"][..., 3] = floats(alpha) * 255
    return rows


def moving(mesh: Mesh, gloss: float = 0.0) -> Rows:
    """The rows of a mesh that is lit as it is drawn."""
    rows = np.empty((len(mesh), 3), MOVING)
    rows["vertex"], rows["normal"] = mesh.corners, mesh.normals()[:, None]
    rows["color"][..., :3], rows["color"][..., 3] = mesh.colours, gloss
    return rows


def attach(parent: Node, name: str, rows: Rows, bounds: BoundingVolume | None = None) -> Node:
    """Given `bounds`, the engine need not measure the rows."""
    node = parent.attach_new_node(geom_node(name, rows))
    if bounds:
        _bound(node, bounds)
    return node


def never_cull(node: Node) -> None:
    """For geometry that its shader moves, or that changes too often to measure."""
    _bound(node, OmniBoundingVolume())


def _bound(node: Node, bounds: BoundingVolume) -> None:
    node.node().set_bounds(bounds)
    node.node().set_bounds_type(BoundingVolume.BT_box)
    node.node().set_final(True)
    if isinstance(geoms := node.node(), GeomNode):
        geoms.modify_geom(0).set_bounds(bounds)


def draw_only_within(node: Node, distance: float) -> None:
    """Skip the node whenever all of it is further than this from the camera."""
    bounds = node.get_bounds()
    assert isinstance(bounds, BoundingSphere)
    switch = LODNode("in sight")
    switch.center = bounds.center
    switch.add_switch(distance + bounds.radius, 0)
    node.reparent_to(node.get_parent().attach_new_node(switch))
