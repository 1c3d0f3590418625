"""Collects everything that stands still, and sorts it into tiles so that only what is in sight gets drawn."""

from enum import Enum
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray
from panda3d.core import LODNode, LPoint3f

from game.scene import palette
from game.scene.finishes import Finish
from game.scene.geoms import Node, Rows, attach, baked
from game.scene.mesh import Mesh, floats, triangles
from game.scene.stage import Stage
from game.scene.survey import Survey, groups, square_keys
from game.scene.terrain import Terrain
from game.track.circuit import Circuit
from game.track.geometry import Floats, Pose

TILES_IN_DISTRICT = 8  # along each side; the engine passes over a whole district at once
BACKLIGHT = 110  # of 255
PLOT = 2.0  # m; the grid on which ground is taken
SHADOWS_WITHIN = 45.0  # m of the barriers


class Reach(NamedTuple):
    """How far a layer can be seen. Over the last third it sinks or fades, so nothing pops into view."""

    distance: float
    depth: float
    tile: float

    def apply(self, node: Node) -> None:
        node.set_shader_input("reach", (self.distance * 2 / 3, 3 / self.distance, self.depth))


DISTANT, NEARBY = Reach(570.0, 110.0, 192.0), Reach(240.0, 9.0, 80.0)


class Layer(Enum):
    """Its finish, its reach, and whether it casts shadows."""

    GROUND = Finish.GROUND, DISTANT, False
    LAND = Finish.LAND, DISTANT, False
    LANDMARKS = Finish.SOLID, DISTANT, True
    DETAILS = Finish.SOLID, NEARBY, True
    PAINT = Finish.SOLID, NEARBY, False
    SHADOWS = Finish.SHADOW, Reach(180.0, 0.0, 80.0), False


class Site:
    def __init__(self, circuit: Circuit, *, paints_shadows: bool) -> None:
        self.circuit, self.landscape = circuit, palette.LANDSCAPES[circuit.theme]
        self.survey = Survey(circuit)
        self.terrain = Terrain(circuit, self.survey)
        self.random = np.random.default_rng(7)
        self._paints_shadows = paints_shadows
        self._rows: dict[Layer, list[Rows]] = {}
        self._taken = np.zeros(0, np.int64)

    def add(self, layer: Layer, mesh: Mesh) -> None:
        rows = baked(mesh)
        if layer in (Layer.DETAILS, Layer.PAINT):  # signs and crowds stay bright with their backs to the sun
            rows["color"][..., 3] = np.maximum(rows["color"][..., 3], BACKLIGHT)
        self._rows.setdefault(layer, []).append(rows)

    def scatter(
        self,
        layer: Layer,
        model: Mesh,
        places: Floats,
        headings: ArrayLike = 0.0,
        sizes: ArrayLike = 1.0,
        tints: ArrayLike | None = None,
    ) -> None:
        """Stand copies of a model about, each with its shadow."""
        if len(places):
            copies = model.copies(places, headings, sizes, tints)
            self.add(layer, copies)
            self.cast_shadows(copies, places)

    def stand(self, layer: Layer, model: Mesh, pose: Pose) -> None:
        self.scatter(layer, model, np.array([pose[:3]]), pose.heading)

    def cast_shadows(self, mesh: Mesh, feet: Floats) -> None:
        """Without a shadow map, press the sunny faces on to the ground. Each foot has an equal run of the faces."""
        if not self._paints_shadows:
            return
        clearance, road = self.survey.nearest(feet)
        land = self.terrain.plane_at(feet)
        planes = np.where(((clearance < 22) & (np.abs(road[:, 0] - feet[:, 2]) < 1.0))[:, None], road, land)
        owners = np.repeat(np.arange(len(feet)), len(mesh) // len(feet))
        nearby = clearance[owners] < SHADOWS_WITHIN
        mesh, owners, sun = mesh[nearby], owners[nearby], floats(palette.TO_SUN)
        sunny = mesh.normals() @ sun > 0.02
        corners, plane, foot = mesh.corners[sunny], planes[owners[sunny], None], feet[owners[sunny], None]
        heights = corners[..., 2] - plane[..., 0] - ((corners - foot)[..., :2] * plane[..., 1:]).sum(axis=-1)
        travel = np.maximum(heights, 0) / np.maximum(sun[2] - plane[..., 1:] @ sun[:2], 0.25)
        shadow = triangles(corners - travel[..., None] * sun, palette.SHADOW)
        self._rows.setdefault(Layer.SHADOWS, []).append(baked(shadow, palette.SHADOW_OPACITY))

    def take(self, places: Floats, radius: float) -> None:
        """Keep later things away from these places."""
        steps = np.mgrid[-radius : radius + 0.1 : PLOT / 2, -radius : radius + 0.1 : PLOT / 2].reshape(2, -1).T
        disc = steps[np.hypot(*steps.T) <= radius - PLOT / 2]
        self._taken = np.union1d(self._taken, square_keys(places[:, None, :2] + disc, PLOT))

    def is_free(self, places: Floats, clearance: float) -> NDArray[np.bool_]:
        """Whether each place is this far outside the barriers, on dry land, and not taken."""
        free = self.survey.nearest(places)[0] >= clearance
        free &= self.terrain.plane_at(places)[:, 0] > self.terrain.sea_level + 0.8
        return free & ~np.isin(square_keys(places, PLOT), self._taken)

    def on_land(self, places: Floats) -> Floats:
        return np.column_stack([places[:, :2], self.terrain.plane_at(places)[:, 0]])

    def build(self, stage: Stage) -> None:
        while self._rows:
            layer, parts = self._rows.popitem()
            finish, reach, casts_shadow = layer.value
            node = stage.layer(layer.name.lower(), finish, casts_shadow=casts_shadow)
            reach.apply(node)
            rows = np.concatenate([part.view(f"V{part.itemsize}") for part in parts])  # far quicker as plain bytes
            corners = rows.view(parts[0].dtype)["vertex"]
            middles = (corners[:, 0] + corners[:, 1] + corners[:, 2]) / 3
            for _, inside in groups(square_keys(middles, reach.tile * TILES_IN_DISTRICT)):
                district = _seen_within(node, reach.distance + reach.tile, middles[inside])
                for _, chosen in groups(square_keys(middles[inside], reach.tile)):
                    tile = rows[inside[chosen]].view(parts[0].dtype)
                    attach(_seen_within(district, reach.distance, tile["vertex"].reshape(-1, 3)), "tile", tile)


def _seen_within(parent: Node, distance: float, points: NDArray[np.float32]) -> Node:
    """A node that is drawn only while the camera could be within `distance` of one of the points."""
    by_axis = np.ascontiguousarray(points.T)
    low, high = LPoint3f(*by_axis.min(axis=1).tolist()), LPoint3f(*by_axis.max(axis=1).tolist())
    switch = LODNode("in sight")
    switch.center = low + (high - low) / 2
    switch.add_switch(distance + (high - low).length() / 2, 0)
    return parent.attach_new_node(switch).attach_new_node("contents")
