"""Draws the cars' paths over the circuit, north up."""

import math
from collections.abc import Iterator
from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike

from latebrake.qa.history import History
from latebrake.qa.report.markup import Markup, line, round_step, svg, tag
from latebrake.track.circuit import Circuit
from latebrake.track.geometry import Floats, Patch
from latebrake.track.solids import BlockKind

WIDTH, HEIGHT = 340, 270
LEAST_VIEW = 27.0  # m across
MAX_POINTS = 500  # of each car's path


class PathMap:
    """Shows all that was driven and all the barriers, so a circuit whole, and of the pad only a part."""

    def __init__(self, circuit: Circuit, history: History) -> None:
        self._circuit, self._history = circuit, history
        self._paths = np.stack([history.column("x"), history.column("y")], axis=-1)
        driven = self._paths[np.isfinite(self._paths).all(axis=-1)]
        built = [block.solid().points[0] for block in circuit.blocks if block.kind is BlockKind.BARRIER]
        built += [road.beside(edge) for road in circuit.ribbons for edge in (road.left_barrier, road.right_barrier)]
        seen = np.vstack([np.clip(driven, *circuit.map.corners), *(points[:, :2] for points in built)])
        low, high = (seen.min(axis=0), seen.max(axis=0)) if len(seen) else circuit.map.corners
        shown = (low + high) / 2 + np.outer([-0.56, 0.56], np.maximum(high - low, LEAST_VIEW))
        self._middle = shown.mean(axis=0)
        self._scale = float(((WIDTH, HEIGHT) / np.ptp(shown, axis=0)).min())

    def draw(self) -> Markup:
        cars = [self._car(car) for car in reversed(range(self._paths.shape[1]))] if len(self._paths) else []
        return svg("map", WIDTH, HEIGHT, "The paths of the cars", self._ground(), self._grid(), self._gates(), cars)

    def _pixels(self, points: ArrayLike) -> Floats:
        centred = (np.asarray(points)[..., :2] - self._middle) * (self._scale, -self._scale)
        return np.asarray(np.add(centred, (WIDTH / 2, HEIGHT / 2)))

    def _box(self, classes: str, patch: Patch) -> Markup:
        signs = ((1, 1), (1, -1), (-1, -1), (-1, 1))
        corners = [patch.centre.shifted(a * patch.length / 2, b * patch.width / 2) for a, b in signs]
        return line(classes, self._pixels(corners), closed=True)

    def _ground(self) -> Iterator[Markup]:
        circuit = self._circuit
        yield from (self._box("road", patch) for patch in circuit.ground.patches)
        for road in circuit.ribbons:
            every = road.count // MAX_POINTS + 1
            edges = (self._pixels(road.beside(edge)[::every]) for edge in (road.left_edge, road.right_edge))
            yield line("road", *edges, closed=True)
        for block in circuit.blocks:
            if block.kind is BlockKind.BARRIER:
                half = np.array(block.size) / 2 * [[1, 1, 0], [1, -1, 0], [-1, -1, 0], [-1, 1, 0]]
                yield line("barrier", self._pixels(block.centre + half), closed=True)
        if lane := circuit.pit_lane:
            outline = np.vstack([lane.points(lane.inner), lane.points(lane.outer)[::-1]])
            yield line("road", self._pixels(outline[::2]), closed=True)
        yield from (self._box("pit", box) for box in circuit.pit_boxes)

    def _gates(self) -> Iterator[Markup]:
        for number, gate in enumerate(self._circuit.gates):
            posts = self._pixels(gate.posts())
            yield line("gate", posts)
            if math.dist(*posts) > 20:
                x, y = posts[1] + (posts[1] - posts[0]) * 0.2
                yield tag("text.gate-number", str(number), x=x, y=y + 4)

    def _car(self, car: int) -> Iterator[Markup]:
        history, pixels = self._history, self._pixels(self._paths[:, car])
        jumps = (np.diff(history.column("teleports")[:, car]) != 0) | (np.diff(history.column("tick")[:, car]) != 1)
        legs = np.split(pixels, np.flatnonzero(jumps) + 1)
        every = len(pixels) // MAX_POINTS + 1
        yield line(f"trace.car{car}", *(np.vstack([leg[::every], leg[-1:]]) for leg in legs))
        hops = (np.array([leg[-1], after[0]]) for leg, after in pairwise(legs))
        yield line(f"trace.jump.car{car}", *hops)
        for classes, (x, y) in [*(("start", leg[0]) for leg in legs), ("end", pixels[-1])]:
            if math.isfinite(x + y):
                yield tag(f"circle.{classes}.car{car}", cx=x, cy=y, r=3 if car else 3.6)

    def _grid(self) -> Iterator[Markup]:
        metres = round_step(WIDTH / self._scale, 12)
        gap = metres * self._scale
        first = self._pixels((0, 0)) % gap
        across = (np.array([[x, 0], [x, HEIGHT]]) for x in np.arange(first[0], WIDTH, gap))
        down = (np.array([[0, y], [WIDTH, y]]) for y in np.arange(first[1], HEIGHT, gap))
        yield line("grid", *across, *down)
        yield tag("rect.legend", x=0, y=HEIGHT - 16, width=82, height=16)
        yield tag("text", f"{metres:g} m squares", x=1, y=HEIGHT - 3)
