"""Lines that rush past a fast car, in the air and on the ground. They grow in number and length with its speed."""

import math

import numpy as np
from panda3d.core import LVecBase3f, PTA_LVecBase3f

from latebrake.driving.springs import RIDE_HEIGHT
from latebrake.race.view import CarView
from latebrake.scene.render.geoms import Rows, attach, never_cull
from latebrake.scene.render.shading import Shading
from latebrake.scene.render.stage import EYE, Stage
from latebrake.scene.rush import FAST, FASTEST
from latebrake.track.geometry import Floats

IN_THE_AIR, ON_THE_GROUND = 36, 30
SLOWEST = 19.0  # m/s, below which there are none
NITRO_SPEED = 12.0  # m/s more that nitro looks
SHUTTER_S = 0.14  # a streak is about as long as the car travels in this
SPAN = 26.0  # m of road over which they come and go
STREAK = np.dtype([("vertex", "f4", 3), ("color", "f4", 4), ("streak", "f4", 2)])


class Streaks:
    def __init__(self, stage: Stage) -> None:
        self._node = stage.layer("streaks", Shading.STREAK)
        self._node.set_two_sided(True)
        self._rush = PTA_LVecBase3f.empty_array(1)
        self._node.set_shader_inputs(rush=self._rush, span=SPAN)
        # Drawn in the first frame, so that its shader is ready.
        never_cull(attach(self._node, "streaks", _rows()))
        self._travelled, self._has_been_drawn = 0.0, False

    def show(self, car: CarView, dt: float, is_wanted: bool) -> None:
        speed = car.speed
        strength = (speed + NITRO_SPEED * car.nitro - SLOWEST) / (FAST - SLOWEST) if speed > SLOWEST / 2 else 0.0
        strength = min(max(strength, 0.0), FASTEST) * is_wanted
        if not strength and self._has_been_drawn:
            self._node.hide(EYE)
            return
        self._node.show(EYE)
        self._has_been_drawn, self._travelled = True, (self._travelled + speed * dt) % SPAN
        self._rush[0] = LVecBase3f(self._travelled, SHUTTER_S * FAST * math.sqrt(strength), strength)
        self._node.set_pos_quat(car.position, car.rotation)
        self._node.set_h(self._node, math.degrees(math.atan2(car.side_speed, car.forward_speed)))


def _spread(low: float, high: float, count: int, prime: int) -> Floats:
    """Evenly, but in no order that shows. Each prime gives another order."""
    return low + (high - low) * (np.arange(count) * math.sqrt(prime) % 1)


def _rows() -> Rows:
    """Slim darts, about a car that travels along +X. None crosses the road ahead of it."""
    angles, radii = _spread(-0.12, np.pi + 0.12, IN_THE_AIR, 2), _spread(3.6, 7.0, IN_THE_AIR, 3)
    air = np.c_[1.3 * radii * np.cos(angles), 1.2 + 0.8 * radii * np.sin(angles)]
    air_edges = 0.008 * radii[:, None] * np.c_[-np.sin(angles), np.cos(angles)]
    sides = _spread(1.2, 7.0, ON_THE_GROUND, 2) * np.resize((1, -1), ON_THE_GROUND)
    ground = np.c_[sides, np.full(ON_THE_GROUND, 0.12 - RIDE_HEIGHT)]
    ground_edges = np.c_[_spread(0.08, 0.2, ON_THE_GROUND, 3), np.zeros(ON_THE_GROUND)]
    middles, edges = np.vstack([air, ground]), np.vstack([air_edges, ground_edges])

    rows = np.zeros((len(middles), 3), STREAK)
    rows["vertex"][..., 0] = _spread(0, SPAN, len(rows), 7)[:, None]
    rows["vertex"][..., 1:] = middles[:, None] + edges[:, None] * np.array([0, 1, -1])[:, None]
    rows["color"] = (1, 1, 1, 0.6)
    rows["color"][IN_THE_AIR:] = (0.9, 0.9, 0.9, 0.13)  # wide and faint, or they would look like scratches
    rows["streak"][..., 0] = (0.5, -0.4, -0.5)
    rows["streak"][..., 1] = np.r_[np.linspace(0.1, 0.9, IN_THE_AIR), np.linspace(0, 0.6, ON_THE_GROUND)][:, None]
    return rows
