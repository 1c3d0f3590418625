"""Draws many copies of a node's triangles in one call."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from panda3d.core import GeomVertexData, GeomVertexFormat

from latebrake.scene.render.geoms import Node, array_format, never_cull


def make_instanced(node: Node, vertex: np.dtype[np.void], instance: np.dtype[np.void]) -> None:
    per_instance = array_format(instance)
    per_instance.divisor = 1
    both = GeomVertexFormat(array_format(vertex))
    both.add_array(per_instance)
    _vertex_data(node).format = GeomVertexFormat.register_format(both)
    never_cull(node)


def stock(node: Node, instances: NDArray[Any]) -> None:
    """There must be one at least, because a count of 0 turns instancing off."""
    _vertex_data(node).modify_array_handle(1).set_data(instances.tobytes())
    node.set_instance_count(len(instances))


def instances_drawn(node: Node) -> int:
    return min(int(node.get_instance_count()), _vertex_data(node).get_array(1).get_num_rows())


def _vertex_data(node: Node) -> GeomVertexData:
    data: GeomVertexData = node.node().modify_geom(0).modify_vertex_data()
    return data
