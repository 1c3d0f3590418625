"""What a car shows in the dark or the wet: its lamps, their streaks on the road, and its spray."""

from functools import cache, partial

import numpy as np
from panda3d.core import BoundingSphere, LVecBase2f, PTA_LVecBase2f

from latebrake.driving.specs import WHEEL_PLACES
from latebrake.driving.springs import RIDE_HEIGHT
from latebrake.race.view import CarView
from latebrake.scene import palette
from latebrake.scene.cars.figure import CarFigure
from latebrake.scene.render.geoms import Node, Rows, attach
from latebrake.scene.render.glows import disc, glowing_faces, glows, lamp_places
from latebrake.scene.render.mesh import Array
from latebrake.scene.render.shading import Shading
from latebrake.scene.render.stage import Stage

SPRAY = np.dtype([("vertex", "f4", 3), ("rim", "f4", 3), ("plume", "f4", 3)])
PLUMES, LIT_PLUMES = 5, 12  # from each rear wheel
REACH = 11.0  # m from the car, to the end of its spray or streaks


class CarLamps:
    def __init__(self, stage: Stage, car: CarFigure) -> None:
        self._car, self._ambience, self._running = car, stage.ambience, PTA_LVecBase2f.empty_array(1)
        self._layer = stage.layer("lamps", Shading.GLOW, car.node)
        self._fit()
        if stage.ambience.conditions.is_wet:
            self._attach(stage.layer("spray", Shading.SPRAY, car.node), _spray(LIT_PLUMES if stage.lit else PLUMES))

    def _fit(self) -> None:
        self._glass, ambience = self._car.lamp_glass, self._ambience
        self._layer.get_children().detach()
        self._attach(self._layer, _lamps(*self._glass, ambience.mood.lamps, ambience.conditions.is_wet))

    def _attach(self, layer: Node, rows: Rows) -> None:
        layer.set_shader_input("running", self._running)
        layer.set_two_sided(True)
        attach(layer, layer.name, rows).node().set_bounds(BoundingSphere((0, 0, 0), REACH))
        layer.node().set_final(True)

    def show(self, view: CarView) -> None:
        if self._car.lamp_glass is not self._glass:  # a crash has moved or smashed some
            self._fit()
        self._running[0] = LVecBase2f(view.brake > 0.1, view.forward_speed * view.on_ground)


def _lamps(headlights: Array, taillights: Array, darkness: float, is_wet: bool) -> Rows:
    rows, strength = [], 0.45 + 0.55 * darkness
    for glass, colour, facing, radius, brake_gain in (
        (headlights, palette.HEADLIGHT, 1, 0.5, 0.0),
        (taillights, palette.TAIL_GLOW, -1, 0.3, 0.8),
    ):
        places = lamp_places(glass, facing)
        lamp = partial(glows, sides=6, facing=facing, brake_gain=brake_gain)
        if is_wet:
            for x, y, z in places:
                rows.append(lamp((x, y, -RIDE_HEIGHT), (*colour, 0.45 * strength), 0.26, mirrored_from=z + RIDE_HEIGHT))
        rows.append(glowing_faces(glass, (*colour, 0.8 if brake_gain else 1.0), facing, 2 * brake_gain))
        rows.append(lamp(places, (*colour, 0.55 * strength), radius))
    return np.concatenate(rows)


@cache
def _spray(plumes: int) -> Rows:
    shape, random = disc(6, (PLUMES / plumes) ** 0.7), np.random.default_rng(3)
    rows = np.zeros((2, plumes, *shape.shape[:2]), SPRAY)
    for wheel, (x, y) in enumerate(WHEEL_PLACES[2:]):
        turns = (np.arange(plumes) + wheel / 2) / plumes
        scatter = np.column_stack([turns, np.sign(y) * random.uniform(-0.3, 1, plumes), random.uniform(0.3, 1, plumes)])
        rows[wheel]["vertex"], rows[wheel]["plume"] = (x - 0.4, y, 0.12 - RIDE_HEIGHT), scatter[:, None, None]
    rows["rim"] = shape
    return rows.reshape(-1, 3)
