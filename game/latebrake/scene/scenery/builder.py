"""Collects everything that stands still, and sorts it into tiles so that only what is in sight gets drawn."""

from collections import defaultdict
from enum import Enum
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray
from panda3d.core import BoundingSphere, LODNode

from latebrake.scene import palette
from latebrake.scene.land.survey import Survey, groups, square_keys
from latebrake.scene.land.terrain import Terrain
from latebrake.scene.render.geoms import BAKED, Node, Rows, attach, baked
from latebrake.scene.render.mesh import Mesh, floats, triangles
from latebrake.scene.render.shading import Shading
from latebrake.scene.render.stage import Stage
from latebrake.track.circuit import Circuit
from latebrake.track.geometry import Floats, Pose

TILES_IN_DISTRICT = 8  # along each side; the engine passes over a whole district at once
FACES_AT_ONCE = 12_000  # keeps the working arrays small, however long the circuit
BACKLIGHT = 110  # of 255
PLOT = 2.0  # m; the grid on which ground is taken
SHADOWS_WITHIN = 20.0  # m of the barriers


class Reach(NamedTuple):
    """How far a layer can be seen. Over the last third it sinks or fades, so nothing pops into view."""

    distance: float
    depth: float
    tile: float

    def apply(self, node: Node) -> None:
        node.set_shader_input("reach", (self.distance * 2 / 3, 3 / self.distance, self.depth))


DISTANT, NEARBY = Reach(500.0, 110.0, 192.0), Reach(240.0, 9.0, 80.0)


class Layer(Enum):
    """Its shading, its reach, and whether it casts shadows."""

    GROUND = Shading.GROUND, DISTANT, False
    LAND = Shading.LAND, DISTANT, False
    LANDMARKS = Shading.SOLID, DISTANT._replace(distance=450.0, tile=128.0), True
    DETAILS = Shading.SOLID, NEARBY, True
    PAINT = Shading.SOLID, NEARBY, False
    LAMPS = Shading.GLOWING, DISTANT._replace(distance=450.0, tile=128.0), False
    SHADOWS = Shading.SHADOW, Reach(140.0, 0.0, 64.0), False


class SceneryBuilder:
    def __init__(self, circuit: Circuit, *, paints_shadows: bool, is_dark: bool = False) -> None:
        self.is_dark = is_dark
        self.masts: list[Floats] = []  # rows of x, y, z and heading
        self.circuit, self.landscape = circuit, palette.LANDSCAPES[circuit.theme]
        self.survey = Survey(circuit)
        self.terrain = Terrain(circuit, self.survey)
        self.random = np.random.default_rng(7)
        self._paints_shadows = paints_shadows
        self._tiles: dict[Layer, dict[int, bytearray]] = {layer: defaultdict(bytearray) for layer in Layer}
        self._taken: set[int] = set()

    def add(self, layer: Layer, mesh: Mesh, alpha: float | None = None) -> None:
        for start in range(0, len(mesh), FACES_AT_ONCE):
            rows = baked(mesh[start : start + FACES_AT_ONCE], alpha)
            if layer in (Layer.DETAILS, Layer.PAINT):  # signs and crowds stay bright with their backs to the sun
                rows["color"][..., 3] = np.maximum(rows["color"][..., 3], BACKLIGHT)
            if self.is_dark and layer in (Layer.LANDMARKS, Layer.DETAILS, Layer.PAINT):
                _switch_on(rows, mesh[start : start + FACES_AT_ONCE])
            corners = rows["vertex"]
            keys = square_keys((corners[:, 0] + corners[:, 1] + corners[:, 2]) / 3, layer.value[1].tile)
            faces = rows.view(f"V{3 * rows.itemsize}")  # far quicker to shuffle as plain bytes
            for key, chosen in groups(keys):
                self._tiles[layer][key] += faces[chosen].tobytes()

    def scatter(
        self,
        layer: Layer,
        model: Mesh,
        places: Floats,
        headings: ArrayLike = 0.0,
        sizes: ArrayLike = 1.0,
        tints: ArrayLike = 1.0,
        outline: Mesh | None = None,
    ) -> None:
        """Stand copies of a model about, each with its shadow, or that of a plainer `outline`."""
        spins, scales = (np.broadcast_to(values, len(places)) for values in (headings, sizes))
        colours = np.broadcast_to(tints, (len(places), 3))
        at_once = FACES_AT_ONCE // len(model) + 1
        for start in range(0, len(places), at_once):
            run = slice(start, start + at_once)
            copies = model.copies(places[run], spins[run], scales[run], colours[run])
            self.add(layer, copies)
            self.cast_shadows(outline.copies(places[run], spins[run], scales[run]) if outline else copies, places[run])

    def stand(self, model: Mesh, pose: Pose, outline: Mesh) -> None:
        self.scatter(Layer.LANDMARKS, model, np.array([pose[:3]]), pose.heading, outline=outline)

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
        self.add(Layer.SHADOWS, shadow, palette.SHADOW_OPACITY)

    def take(self, places: Floats, radius: float) -> None:
        """Keep later things away from these places."""
        steps = np.mgrid[-radius : radius + 0.1 : PLOT / 2, -radius : radius + 0.1 : PLOT / 2].reshape(2, -1).T
        disc = steps[np.hypot(*steps.T) <= radius - PLOT / 2]
        self._taken.update(square_keys(places[:, None, :2] + disc, PLOT).tolist())

    def is_free(self, places: Floats, clearance: float) -> NDArray[np.bool_]:
        """Whether each place is this far outside the barriers, on dry land, and not taken."""
        free = self.survey.nearest(places)[0] >= clearance
        free &= self.terrain.plane_at(places)[:, 0] > self.terrain.water_at(places) + 0.8
        free &= np.array([plot not in self._taken for plot in square_keys(places, PLOT).tolist()], bool)
        return free

    def on_land(self, places: Floats) -> Floats:
        return np.column_stack([places[:, :2], self.terrain.plane_at(places)[:, 0]])

    def build(self, stage: Stage) -> None:
        for layer, tiles in self._tiles.items():
            shading, reach, casts_shadow = layer.value
            node = stage.layer(layer.name.lower(), shading, casts_shadow=casts_shadow)
            reach.apply(node)
            district_size = reach.tile * TILES_IN_DISTRICT
            districts: dict[tuple[float, float], Node] = {}
            while tiles:
                rows = np.frombuffer(tiles.popitem()[1], BAKED)
                square = tuple((rows["vertex"][0, :2] // district_size).tolist())
                if square not in districts:
                    districts[square] = node.attach_new_node("district")
                tile = attach(districts[square], "tile", rows)
                draw_only_within(tile, reach.distance)
            for district in districts.values():
                draw_only_within(district, reach.distance)


def _switch_on(rows: Rows, mesh: Mesh) -> None:
    """Lamps and windows are known by their colours. A full alpha tells the shader that a face has its own light."""
    colours = rows["color"]
    np.minimum(colours[..., 3], 254, out=colours[..., 3])
    for unlit, lit in palette.SWITCHED_ON.items():
        colours[(mesh.colours[:, 0] == floats(unlit)).all(axis=1)] = (*np.multiply(lit, 255), 255)


def draw_only_within(node: Node, distance: float) -> None:
    """Skip the node whenever all of it is further than this from the camera."""
    bounds = node.get_bounds()
    assert isinstance(bounds, BoundingSphere)
    switch = LODNode("in sight")
    switch.center = bounds.center
    switch.add_switch(distance + bounds.radius, 0)
    node.reparent_to(node.get_parent().attach_new_node(switch))
