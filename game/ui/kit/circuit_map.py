"""A circuit from above, north up, fitted into a box."""

import numpy as np

from game.track.circuit import Circuit
from game.track.gate import Gate
from game.track.geometry import bends
from game.ui.kit import theme
from game.ui.kit.box import Box
from game.ui.kit.canvas import Align, Canvas

BEND_PER_STROKE = 0.2  # rad
STRAIGHT = 0.002  # rad/m
MOST_STROKES = 200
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
        # A stroke for each bit of turning, so that a straight costs one.
        steps, curvature = bends(middle)
        turning = np.abs(curvature) * steps
        strokes = np.floor(turning.cumsum() / max(BEND_PER_STROKE, turning.sum() / MOST_STROKES))
        bending = np.abs(curvature) > STRAIGHT
        corners = (np.diff(strokes, prepend=-1) > 0) | np.diff(bending, prepend=False)
        points = [place for x, y, _ in middle[corners].tolist() if (place := self.place(x, y))]
        band = float(np.min(road.left_edge - road.right_edge)) * self._scale
        is_band = band >= LEAST_BAND
        coats = ((band + 3, theme.WHITE), (band, ROAD)) if is_band else ((2 * LINE, theme.INK), (LINE, theme.WHITE))
        for width, colour in coats:
            for start, end in zip(points, points[1:] + points[:1], strict=True):
                canvas.line(start, end, width, colour)

    def draw_gate(self, canvas: Canvas, gate: Gate) -> None:
        """A stroke across the road."""
        if centre := self.place(gate.x, gate.y):
            reach = max(gate.half_width * self._scale, 1.5 * LINE)
            start, end = ((centre[0] + side * gate.north, centre[1] + side * gate.east) for side in (-reach, reach))
            canvas.line(start, end, 7, theme.INK)
            canvas.line(start, end, 4, theme.ACCENT)
