"""A circuit from above, north up, fitted into a box."""

import numpy as np

from latebrake.track.circuit import Circuit
from latebrake.track.gate import Gate
from latebrake.track.geometry import Floats
from latebrake.ui.kit import theme
from latebrake.ui.kit.box import Box
from latebrake.ui.kit.canvas import Align, Canvas

TOLERANCE = 0.5  # units by which a stroke may stray from the road
LINE, LEAST_BAND = 4, 14  # units: a road that would be drawn narrower than a band is a line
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
        middle = road.beside((road.left_edge + road.right_edge) / 2)
        outline = _simplified(np.vstack([middle, middle[:1]])[:, :2], TOLERANCE / self._scale)
        points = [place for x, y in outline if (place := self.place(x, y))]
        band = float(np.min(road.left_edge - road.right_edge)) * self._scale
        under, over = ((band, ROAD), LINE / 2) if band >= LEAST_BAND else ((2 * LINE, theme.INK), LINE)
        for width, colour in (under, (over, theme.WHITE)):
            for start, end in zip(points, points[1:] + points[:1], strict=True):
                canvas.line(start, end, width, colour)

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
