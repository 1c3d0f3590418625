"""One car on a turntable, for the garage."""

import numpy as np
from direct.showbase.ShowBase import ShowBase
from panda3d.core import LPoint3f, LQuaternionf

from latebrake.driving.design import Paint
from latebrake.driving.springs import RIDE_HEIGHT
from latebrake.race.view import CarView
from latebrake.scene import palette
from latebrake.scene.cars.figure import CarFigure
from latebrake.scene.cars.livery import Livery
from latebrake.scene.render.ambience import Ambience
from latebrake.scene.render.geoms import attach, baked
from latebrake.scene.render.mesh import Mesh, floats, lathe
from latebrake.scene.render.quality import Quality
from latebrake.scene.render.shading import Shading
from latebrake.scene.render.stage import Stage
from latebrake.track.circuit import Theme

TURN_RATE = 22.0  # degrees a second
FIRST_HEADING = -75.0
EYE, TARGET = LPoint3f(-5.4, -10.6, 3.1), LPoint3f(0, 0, 0.45)
FIELD_OF_VIEW = 27.0


class Showroom:
    """It fills the window behind the interface. `centre` is how far across the window the car stands, from 0 to 1."""

    def __init__(
        self, base: ShowBase, quality: Quality, *, centre: float = 0.5, scale: float = 1.0, msaa: int = 0
    ) -> None:
        self._stage = stage = Stage(base, quality, Ambience(palette.LANDSCAPES[Theme.MEADOW]), scale, msaa)
        self._centre = centre
        self._car: CarFigure | None = None
        self._heading = FIRST_HEADING
        attach(stage.layer("floor", Shading.SOLID), "floor", baked(_floor()))
        stage.camera.set_pos(EYE)
        stage.camera.look_at(TARGET)
        self.update(0)

    def show(self, model: str, paint: Paint) -> None:
        """Put this car on the turntable."""
        if self._car:
            self._car.node.remove_node()
        self._car = CarFigure(self._stage, model, Livery(paint))
        self.update(0)

    def update(self, dt: float) -> None:
        self._heading += TURN_RATE * dt
        if self._car:
            rotation = LQuaternionf()
            rotation.set_hpr((self._heading, 0, 0))
            self._car.show(CarView(LPoint3f(0, 0, RIDE_HEIGHT), rotation, wheel_angle=-0.2), dt, is_near=True)
        self._stage.frame(FIELD_OF_VIEW, TARGET)
        lens = self._stage.lens
        lens.set_film_offset((0.5 - self._centre) * lens.film_size.x, 0)

    def destroy(self) -> None:
        self._stage.destroy()


def _floor() -> Mesh:
    """A turntable in a pool of light, in a bowl that fades into the dark."""
    bowl = lathe([(60, 40), (40, -0.12), (9, -0.12), (5.5, -0.12), (3.0, -0.12)], 48, palette.INK)
    glow = np.interp(np.hypot(bowl.corners[..., :1], bowl.corners[..., 1:2]), (3, 5.5, 9), (1, 0.45, 0))
    bowl = Mesh(bowl.corners, floats(bowl.colours + glow * np.subtract(palette.NAVY, palette.INK) * 2))
    table = [(3.0, -0.12), (3.0, 0), (2.92, 0), (2.86, 0), (0, 0)]
    return bowl + lathe(table, 64, [palette.INK, palette.NAVY, palette.ACCENT, palette.TURNTABLE])
