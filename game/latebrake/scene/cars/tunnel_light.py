"""Takes the sun off a car in a tunnel."""

from collections.abc import Sequence

import numpy as np

from latebrake.race.view import CarView
from latebrake.scene.cars.figure import CarFigure
from latebrake.track.road import Road

LAMPLIGHT = (0.14, 0.05, -0.2)  # in the sunlight's place
PROBE_STATIONS = 2
EVERY_S = 0.04  # in which a car goes no further than from one probe to the next


class TunnelLight:
    def __init__(self, road: Road) -> None:
        is_near = np.convolve(np.pad(road.tunnels, 8, mode="wrap"), np.ones(17), mode="valid") > 0
        stations = np.flatnonzero(is_near)[::PROBE_STATIONS]
        self._points, self._is_inside = road.points[stations], road.tunnels[stations]
        self._reach = np.maximum(road.left_barrier, -road.right_barrier)[stations] + road.spacing
        self._dimmed: set[int] = set()
        self._waited = 0.0

    def show(self, figures: Sequence[CarFigure], views: Sequence[CarView], dt: float) -> None:
        self._waited += dt
        if not len(self._points) or (dt and self._waited < EVERY_S):
            return
        self._waited = 0.0
        steps = (np.array([tuple(view.position) for view in views])[:, None] - self._points) * (1, 1, 3)
        distances = np.linalg.norm(steps, axis=2)
        nearest = distances.argmin(axis=1)
        inside = set(np.flatnonzero(self._is_inside[nearest] & (distances.min(axis=1) < self._reach[nearest])).tolist())
        for number in inside - self._dimmed:
            figures[number].node.set_shader_inputs(sunlight=LAMPLIGHT, open_sky=0.0)
        for number in self._dimmed - inside:
            figures[number].node.clear_shader_input("sunlight")
            figures[number].node.clear_shader_input("open_sky")
        self._dimmed = inside
