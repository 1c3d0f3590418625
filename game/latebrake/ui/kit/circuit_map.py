"""A circuit from above, north up, fitted into a box."""

from itertools import pairwise

import numpy as np

from latebrake.track.circuit import Circuit
from latebrake.track.gate import Gate
from latebrake.track.geometry import Floats, ramp
from latebrake.track.pit_lane import PitLane, way_in
from latebrake.ui.kit import theme
from latebrake.ui.kit.box import Box
from latebrake.ui.kit.canvas import Align, Canvas

TOLERANCE = 0.5  # units by which a stroke may stray from the road
LINE, LEAST_BAND = 4, 14  # units: a road that would be drawn narrower than a band is a line
PIT_GAP, PIT_BADGE = 7.0, 7.5  # units from the road to the pit lane, and the radius of its sign
PIT = (0.42, 0.7, 1.0, 1.0)
ROAD = (0.2, 0.21, 0.27, 1.0)


class CircuitMap:
    def __init__(self, circuit: Circuit, room: Box, align: Align = Align.CENTRE) -> None:
        """`align` places it in the room: LEFT is the bottom left."""
        self._circuit = circuit
        width = min(room.width, room.height * circuit.map.aspect)
        height = width / circuit.map.aspect
        spare_x, spare_y = room.width - width, room.height - height
        self.box = Box(room.left + spare_x * align, room.top + spare_y * (1 - align), width, height)
        self._scale = width / (circuit.map.east - circuit.map.west)  # units to a metre

    def place(self, x: float, y: float) -> tuple[float, float] | None:
        """Where a point of the world is drawn; None if it is not finite."""
        shares = self._circuit.map.project(x, y)
        left, top, width, height = self.box
        return shares and (left + shares[0] * width, top + (1 - shares[1]) * height)

    def draw_loop(self, canvas: Canvas) -> None:
        road = self._circuit.road
        if lane := self._circuit.pit_lane:
            self._draw_pit_lane(canvas, lane)
        middle = road.beside((road.left_edge + road.right_edge) / 2)
        outline = _simplified(np.vstack([middle, middle[:1]])[:, :2], TOLERANCE / self._scale)
        points = [place for x, y in outline if (place := self.place(x, y))]
        band = float(np.min(road.left_edge - road.right_edge)) * self._scale
        under, over = ((band, ROAD), LINE / 2) if band >= LEAST_BAND else ((2 * LINE, theme.INK), LINE)
        for width, colour in (under, (over, theme.WHITE)):
            for start, end in zip(points, points[1:] + points[:1], strict=True):
                canvas.line(start, end, width, colour)

    def _draw_pit_lane(self, canvas: Canvas, lane: PitLane) -> None:
        """Further from the road than it is, where to scale the road would hide it. A P stands beside it."""
        spread = max(PIT_GAP / self._scale / float(np.abs(lane.path).max()), 1.0)
        depth = way_in(len(lane.stations))
        line = lane.points(spread * lane.path * ramp(depth, 0.0, 0.6))[:, :2]
        corners = [*_simplified(line, TOLERANCE / self._scale), line[-1].tolist()]
        points = [place for x, y in corners if (place := self.place(x, y))]
        for width, colour in ((1.4 * LINE, theme.INK), (0.6 * LINE, PIT)):
            for start, end in pairwise(points):
                canvas.line(start, end, width, colour)
        middle = len(line) // 2
        east, north = (lane.side * lane.road.normals[lane.stations[middle]]).tolist()
        if place := self.place(*line[middle]):
            x, y = place[0] + PIT_BADGE * east, place[1] - PIT_BADGE * north
            canvas.disc(x, y, PIT_BADGE + 1, theme.INK)
            canvas.disc(x, y, PIT_BADGE - 0.5, PIT)
            canvas.text("P", x + 0.5, y, theme.CAPTION, theme.INK, Align.CENTRE)

    def draw_gate(self, canvas: Canvas, gate: Gate) -> None:
        """A stroke across the road."""
        if centre := self.place(gate.x, gate.y):
            reach = max(gate.half_width * self._scale, 1.5 * LINE)
            start, end = ((centre[0] + side * gate.north, centre[1] + side * gate.east) for side in (-reach, reach))
            canvas.line(start, end, 7, theme.INK)
            canvas.line(start, end, 4, theme.ACCENT)


def _simplified(line: Floats, tolerance: float) -> list[list[float]]:
    """The few points that a line needs, less its last: it is split at the point furthest from its chord."""
    chord, offsets = line[-1] - line[0], line - line[0]
    along = np.clip(offsets @ chord / max(chord @ chord, 1e-9), 0, 1)
    strays = np.hypot(*(offsets - along[:, None] * chord).T)
    furthest = int(strays.argmax())
    if strays[furthest] <= tolerance:
        return [line[0].tolist()]
    return _simplified(line[: furthest + 1], tolerance) + _simplified(line[furthest:], tolerance)
