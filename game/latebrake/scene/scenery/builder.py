"""Collects everything that stands still, and keeps track of where there is room for more."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from latebrake.scene import palette
from latebrake.scene.land.survey import Survey, square_keys
from latebrake.scene.land.terrain import Terrain
from latebrake.scene.render.geoms import Rows
from latebrake.scene.render.mesh import Mesh, floats, triangles
from latebrake.scene.scenery.layers import Layer
from latebrake.scene.scenery.tiling import FACES_AT_ONCE, Tiler
from latebrake.track.circuit import Circuit
from latebrake.track.geometry import Floats, Pose

PLOT = 2.0  # m; the grid on which ground is taken
SHADOWS_WITHIN = 20.0  # m of the barriers


class SceneryBuilder(Tiler):
    def __init__(self, circuit: Circuit, *, paints_shadows: bool, is_dark: bool = False, is_fine: bool = False) -> None:
        super().__init__(is_dark=is_dark)
        self.masts: list[Floats] = []  # rows of x, y, z and heading
        self.tunnel_lamps: list[Floats] = []
        self.is_fine = is_fine
        self.crowns: list[Rows] = []  # for the leaves of `high`
        self.beds: list[Rows] = []  # and for its flowers
        self.circuit, self.landscape = circuit, palette.LANDSCAPES[circuit.theme]
        self.survey = Survey(circuit)
        self.terrain = Terrain(circuit, self.survey)
        self.random = np.random.default_rng(7)
        self._paints_shadows = paints_shadows
        self._taken: set[int] = set()

    def scatter(
        self,
        layer: Layer,
        model: Mesh,
        places: Floats,
        headings: ArrayLike = 0.0,
        sizes: ArrayLike = 1.0,
        tints: ArrayLike = 1.0,
        outline: Mesh | None = None,
        plain: Mesh | None = None,
    ) -> None:
        """Stand copies of a model about, each with its shadow, or that of an `outline`. From afar they are `plain`."""
        spins, scales = (np.broadcast_to(values, len(places)) for values in (headings, sizes))
        colours = np.broadcast_to(tints, (len(places), 3))
        at_once = FACES_AT_ONCE // len(model) + 1
        for start in range(0, len(places), at_once):
            run = slice(start, start + at_once)
            copies = model.copies(places[run], spins[run], scales[run], colours[run])
            if plain:
                self.add_twins(
                    layer, copies, plain.copies(places[run], spins[run], scales[run], colours[run]), places[run]
                )
            else:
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
