"""Reads a car's glTF file, and paints it."""

from functools import cache
from typing import Any, NamedTuple

import gltf  # type: ignore[import-untyped]
import numpy as np
from panda3d.core import NodePath

from latebrake.driving.design import Paint
from latebrake.scene import palette
from latebrake.scene.palette import Colour
from latebrake.scene.render.geoms import CAR, Rows, vertex_format
from latebrake.storage.paths import shipped


class Material(NamedTuple):
    colour: Colour
    gloss: float


SURFACES = {
    "paint": Material(palette.PAINTS[Paint.ORANGE], 0.7),
    "stripe": Material(palette.STRIPES[Paint.ORANGE], 0.7),
    "glass": Material(palette.GLASS, 1.0),
    "trim": Material(palette.TRIM, 0.1),
    "metal": Material(palette.CHROME, 0.7),
    "tyre": Material(palette.RUBBER, 0.1),
    "plate": Material(palette.ACCENT, 0.1),
    "headlight": Material(palette.HEADLIGHT, 0.7),
    "taillight": Material(palette.TAILLIGHT, 0.7),
}


@cache
def _load(model: str) -> dict[str, Rows]:
    """The triangles of each node, by names like `body.glass`."""
    car: Any = NodePath(gltf.load_model(str(shipped(f"models/{model}.glb"))))
    nodes = {}
    for node in car.find_all_matches("**/+GeomNode"):
        data = node.node().get_geom(0).get_vertex_data().convert_to(vertex_format(CAR))
        nodes[node.parent.name] = np.frombuffer(data.get_array(0).get_handle().get_data(), CAR).reshape(-1, 3)
    return nodes


def car_part(model: str, paint: Paint, part: str, surface: str | None = None) -> Rows:
    """The `body`, one `wheel`, the whole car as seen from `far` away, or its `shadow`; or one surface of them."""
    livery = {"paint": palette.PAINTS[paint], "stripe": palette.STRIPES[paint]}
    pieces = []
    for name, (colour, gloss) in SURFACES.items():
        if surface in (None, name) and (rows := _load(model).get(f"{part}.{name}")) is not None:
            pieces.append(rows.copy())
            pieces[-1]["color"] = (*livery.get(name, colour), gloss)
    return np.concatenate(pieces)
