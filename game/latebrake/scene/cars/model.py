"""Reads a car's glTF file, and paints it."""

from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from panda3d.core import NodePath

from latebrake.driving.design import Paint
from latebrake.scene import palette
from latebrake.scene.cars.livery import Livery, two_tone
from latebrake.scene.cars.number_plates import find_plates, numbered
from latebrake.scene.palette import Colour
from latebrake.scene.render.geoms import MOVING, Node, Rows, geom_node, moving, vertex_format
from latebrake.scene.render.mesh import Array, Mesh, lathe
from latebrake.storage.cache import cached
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
    path = shipped(f"models/{model}.glb")
    return cached("car", [model, path.stat().st_mtime_ns], lambda: _read(path))


def _read(path: Path) -> dict[str, Rows]:
    import gltf  # type: ignore[import-untyped]  # slow to import, and seldom needed

    car: Any = NodePath(gltf.load_model(str(path)))
    nodes = {}
    for node in car.find_all_matches("**/+GeomNode"):
        data = node.node().get_geom(0).get_vertex_data().convert_to(vertex_format(MOVING))
        nodes[node.parent.name] = np.frombuffer(data.get_array(0).get_handle().get_data(), MOVING).reshape(-1, 3)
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


def attach_part(parent: Node, name: str, rows: Rows) -> Node:
    return parent.attach_new_node(geom_node(name, rows, shared=True))


def blurred_wheel(model: str, paint: Paint) -> Rows:
    """Its spokes have run together into a disc, with a faint sheen that still turns."""
    rows = car_part(model, paint, "wheel")
    corners = rows["vertex"]
    face = corners[..., 1].max()
    is_spoke = (corners[..., 1] > face - 1e-4).all(axis=1)
    radius = np.hypot(corners[is_spoke, :, 0], corners[is_spoke, :, 2]).max()
    disc = lathe([(radius, 0), (0, 0)], 12, palette.TRIM).turned(-np.pi / 2, 0).moved(y=face)
    x, _, z = disc.corners.T
    solid = np.where(np.hypot(x, z) < 0.01, 0.95, 0.34 + 0.1 * np.cos(2 * np.arctan2(z, x))).T[..., None]
    colours = solid * rows["color"][is_spoke][0, 0, :3] + (1 - solid) * palette.TRIM
    return np.concatenate([rows[~is_spoke], rows_of(disc.painted(colours), SURFACES["tyre"].gloss)])


def liveried(model: str, livery: Livery, part: str) -> Rows:
    """The `body` or the `far` car, as it races."""
    rows = car_part(model, livery.paint, part)
    return dressed(model, livery, part, rows, np.ones(len(rows), bool))


def dressed(model: str, livery: Livery, part: str, rows: Rows, kept: NDArray[np.bool_]) -> Rows:
    """The kept faces of that part's `rows`, with the livery's pattern and number."""
    rows, panels = rows[kept], kept[: len(_load(model)[f"{part}.paint"])].sum()  # they come first
    plates = rows_of(numbered(plates_of(model), livery.number), SURFACES["plate"].gloss)
    return np.concatenate([two_tone(rows[:panels], livery), rows[panels:], plates])


@cache
def plates_of(model: str) -> list[Array]:
    """They lie on both the near and the far body, so that they stay put as one becomes the other."""
    body = np.concatenate([car_part(model, Paint.WHITE, part)["vertex"] for part in ("body", "far")])
    return list(cached("plates", [body], lambda: {"plates": np.array(find_plates(body))})["plates"])


def rows_of(mesh: Mesh, gloss: float) -> Rows:
    rows = moving(mesh, gloss)
    rows["normal"] = rows["normal"].round(3)  # so that corners can be shared
    return rows
