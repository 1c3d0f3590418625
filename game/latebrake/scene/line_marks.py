"""The driving line on the road. Its marks are built once, and `line.vert` colours them from the car's speed."""

import math
from enum import StrEnum

import numpy as np

from latebrake.race.view import CarView
from latebrake.rival.driving_line import LIFT, DrivingLine
from latebrake.scene import palette
from latebrake.scene.render.geoms import Rows, attach, never_cull
from latebrake.scene.render.shading import Shading
from latebrake.scene.render.stage import Stage
from latebrake.track.geometry import Floats

MARK = np.dtype([("vertex", "f4", 3), ("swell", "f4", 3), ("mark", "f4", 2)])
PITCH, REACH, BEHIND = 3.0, 160.0, 4.0  # m along the road
MOST_OF_A_LAP = 0.4
HEIGHT = 0.03  # m above the road
# Corners as metres ahead and to the left: the back edge from left to right, and then the front edge.
ARROW = np.array([(-0.9, 0.42), (-0.2, 0), (-0.9, -0.42), (0.2, 0.42), (0.9, 0), (0.2, -0.42)])
BAR = np.array([(-0.9, 0.95), (-0.9, 0), (-0.9, -0.95), (0.9, 0.95), (0.9, 0), (0.9, -0.95)])
TRIANGLES = [0, 1, 4, 0, 4, 3, 1, 2, 5, 1, 5, 4]
GO_OPACITY = 0.8
MARKS_A_MOVE = 8  # that the car passes before the stretch that is drawn moves on


class LineShown(StrEnum):
    FULL = "full"
    BRAKING = "braking"  # only where to lift or brake
    OFF = "off"


class LineMarks:
    def __init__(self, stage: Stage, line: DrivingLine) -> None:
        self._road = road = line.road
        reach = min(REACH, MOST_OF_A_LAP * road.length)
        count = round(road.length / PITCH)
        self._pitch = road.length / count
        self._drawn = math.ceil((BEHIND + reach) / self._pitch) + MARKS_A_MOVE
        self._layer = stage.layer("driving line", Shading.LINE)
        self._layer.set_shader_inputs(
            advice=(reach, LIFT),
            driver=(-road.length, 0, 0),
            go_colour=palette.LINE_GO,
            lift_colour=palette.ACCENT,
            brake_colour=palette.LINE_BRAKE,
        )
        # They run on into a second lap, so that the marks ahead of a car are always one stretch of rows.
        self._marks = attach(self._layer, "marks", _rows(line, np.arange(count + self._drawn) * self._pitch - BEHIND))
        never_cull(self._marks)
        self._first = self._teleports = -1
        self._station = 0

    def show(self, car: CarView, shown: LineShown) -> None:
        if shown is LineShown.OFF or not math.isfinite(car.position.length()):
            self.hide()
            return
        if car.teleports != self._teleports:
            self._teleports, self._station = car.teleports, self._road.nearest_station(*car.position)
            self._layer.show()
        self._station, distance, _ = self._road.locate(car.position.x, car.position.y, self._station)
        self._layer.set_shader_input("driver", (distance, car.forward_speed, GO_OPACITY * (shown is LineShown.FULL)))
        first = int(distance / self._pitch) // MARKS_A_MOVE * MARKS_A_MOVE
        if first != self._first:
            self._first, corners = first, len(TRIANGLES)
            triangles = self._marks.node().modify_geom(0).modify_primitive(0)
            triangles.set_nonindexed_vertices(first * corners, self._drawn * corners)

    def hide(self) -> None:
        """The next `show` searches the whole road for the car."""
        self._teleports = -1
        self._layer.hide()


def _rows(line: DrivingLine, distances: Floats) -> Rows:
    road = line.road

    def at(values: Floats, ahead: float = 0.0) -> Floats:
        columns = np.atleast_2d(values.T)
        return np.column_stack([np.interp(distances + ahead, line.distances, c, period=road.length) for c in columns])

    forwards = at(line.points, 1.0) - at(line.points, -1.0)
    forwards /= np.linalg.norm(forwards, axis=1, keepdims=True)
    left = np.column_stack([-forwards[:, 1], forwards[:, 0], -at(road.banks)])
    axes = np.stack([forwards, left], axis=1)
    rows = np.empty((len(distances), len(TRIANGLES)), MARK)
    rows["vertex"] = np.add(at(line.points), (0, 0, HEIGHT))[:, None] + ARROW[TRIANGLES] @ axes
    rows["swell"] = (BAR - ARROW)[TRIANGLES] @ axes
    rows["mark"] = np.column_stack([distances, at(line.speeds)])[:, None]
    return rows
