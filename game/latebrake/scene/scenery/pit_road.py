"""A pit lane's asphalt, paint, wall and signs."""

import math
from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike

from latebrake.scene import palette
from latebrake.scene.render.mesh import Mesh, box, cells, floats, join, lathe, quads, rectangle, without_slivers
from latebrake.scene.scenery import props
from latebrake.scene.scenery.builder import SceneryBuilder
from latebrake.scene.scenery.layers import Layer
from latebrake.scene.scenery.lettering import lying_text, standing_text
from latebrake.scene.scenery.markings import ARROW, TOPCOAT, UNDERCOAT
from latebrake.scene.scenery.roadway import BARRIER_HEIGHT
from latebrake.track.geometry import Floats, Pose, ramp
from latebrake.track.pit_lane import DIVIDER, SPEED_LIMIT, WALL_BACK, WALL_FACE, PitLane, way_in

LINE, BLUE_BAND = 0.2, 0.55  # m wide
HEADROOM = 5.3  # m under a gantry; the far chase camera passes under it
WARNINGS = (15.0, 90.0)  # m before the lane at which a board points to it
LIMIT = f"{SPEED_LIMIT * 3.6:.0f}"


class PitRoad:
    def __init__(self, builder: SceneryBuilder, lane: PitLane) -> None:
        self._builder, self._lane = builder, lane
        divider = lane.out(DIVIDER * ramp(way_in(len(lane.stations)), 0.0, 0.75))
        self._split = lane.side * np.minimum(lane.side * divider, lane.side * lane.outer)  # of asphalt from concrete

    def build(self) -> None:
        self._pave()
        self._paint()
        self._wall()
        self._signs()

    def _band(self, lines: list[Floats], colours: ArrayLike, up: ArrayLike = 0.0, part: slice = slice(None)) -> Mesh:
        """Between lines listed from the road outwards."""
        grid = np.stack([self._lane.points(line)[part] for line in lines], axis=1)
        grid[..., 2] += floats(up)
        band = quads(cells(grid), colours)
        return band if self._lane.side > 0 else band.flipped()

    def _pave(self) -> None:
        """Asphalt to drive on, and concrete to work on."""
        lane, side, split = self._lane, self._lane.side, self._split
        depth = way_in(len(lane.stations))
        colours = np.array([np.multiply(palette.ASPHALT, 1.12), palette.APRON])[:, None]
        self._builder.add(Layer.GROUND, without_slivers(self._band([lane.inner, split, lane.outer], colours)))
        blue = side * np.maximum(side * split - BLUE_BAND, side * lane.inner)
        line = side * np.minimum(side * split + LINE, side * lane.outer)
        marks = self._band([blue, split, line], np.array([palette.BLUE, palette.WHITE])[:, None], UNDERCOAT)
        foot = lane.inner + side * (WALL_BACK - WALL_FACE) * ramp(depth, 0.55, 0.95)
        is_parted = side * (lane.inner - lane.road.edge(side)[lane.stations]) > 0.01
        inner_line = self._band([lane.inner, foot + side * LINE * is_parted], palette.WHITE, UNDERCOAT)
        self._builder.add(Layer.PAINT, without_slivers(marks + inner_line))

    def _paint(self) -> None:
        lane = self._lane
        middle = (lane.inner + self._split) / 2

        def word(text: str, height: float) -> Mesh:
            return lying_text(text, height, palette.WHITE).scaled(1, 2.6, 1).turned(-math.pi / 2)

        marks = [ARROW.scaled(1.5, 0.8, 1).at(lane.pose_on(middle, along)) for along in (14.0, 19.0, 24.0)]
        marks.append(word("PIT", 1.35).at(lane.pose_on(middle, 31.0)))
        marks.append(word(LIMIT, 1.4).at(lane.pose_on(lane.path, lane.limit_begins + 6)))
        marks += [ARROW.scaled(1.5, 0.8, 1).at(lane.pose_on(middle, lane.length - along)) for along in (34.0, 26.0)]
        for along in (lane.limit_begins, lane.limit_ends):
            pose, width = self._across(along)
            marks.append(rectangle(0.6, width, palette.WHITE).at(pose))
        self._builder.add(Layer.PAINT, join(marks).moved(z=TOPCOAT))

    def _across(self, along: float) -> tuple[Pose, float]:
        """The middle of the way from the wall to the barrier, and its length."""
        lane = self._lane
        wall, barrier = (lane.offset_at(line, along) for line in (lane.out((WALL_FACE + WALL_BACK) / 2), lane.barrier))
        return lane.road.pose_at(lane.distance(along), (wall + barrier) / 2), abs(barrier - wall)

    def _wall(self) -> None:
        builder, lane = self._builder, self._lane
        profile = (WALL_FACE, WALL_FACE + 0.08, WALL_BACK - 0.08, WALL_BACK)
        pieces = np.arange(len(lane.stations[lane.walled]) - 1)[:, None, None, None]
        colours = np.where(pieces // 4 % 2, palette.WHITE, builder.landscape.barrier)
        wall = self._band(
            [lane.out(at) for at in profile], colours, (0, BARRIER_HEIGHT, BARRIER_HEIGHT, 0), lane.walled
        )
        builder.add(Layer.LANDMARKS, wall)
        middle = lane.points(lane.out((WALL_FACE + WALL_BACK) / 2))[lane.walled]
        builder.cast_shadows(wall, (middle[:-1] + middle[1:]) / 2)

    def _signs(self) -> None:
        builder, lane = self._builder, self._lane
        for along, title in ((lane.limit_begins, "PIT LANE"), (lane.limit_ends, "PIT EXIT")):
            pose, width = self._across(along)
            frame, face = _gantry(width, title, along == lane.limit_begins)
            builder.stand(frame, pose, frame)
            builder.add(Layer.PAINT, face.at(pose._replace(pitch=0.0)))
        words = "< PIT" if lane.side > 0 else "PIT >"
        board = props.sign(words, 4.2, 1.7, palette.BLUE, palette.WHITE).moved(z=2.2)
        board += props.pole(2.2, 0.1).copies([(-1.5, 0, 0), (1.5, 0, 0)])
        road = builder.circuit.road
        for before in WARNINGS:
            distance = lane.distance(-before)
            pose = road.pose_at(distance, road.barrier(lane.side).item(road.station_at(distance)) + lane.side * 2.0)
            builder.scatter(Layer.DETAILS, board, np.array([pose[:3]]), pose.heading + math.pi / 2)


def _gantry(span: float, title: str, is_entry: bool) -> tuple[Mesh, Mesh]:
    """Its frame, with a striped buffer round each leg, and what a driver reads on it."""
    stripes = list(pairwise(np.linspace(-0.2, 1.4, 6).tolist()))
    buffer = join(
        box(1.0, 0.86, top - foot, palette.INK if n % 2 else palette.ACCENT).moved(z=foot)
        for n, (foot, top) in enumerate(stripes)
    )
    leg = (buffer + box(0.3, 0.3, HEADROOM, palette.WHITE)).moved(y=span / 2)
    frame = leg.mirrored() + box(0.4, span + 0.5, 1.6, palette.BLUE, underside=True).moved(z=HEADROOM)

    def disc(radius: float, colour: palette.Colour, proud: float) -> Mesh:
        return lathe([(radius, 0), (0, 0)], 14, colour).turned(-math.pi / 2, 0).moved(y=proud)

    if is_entry:
        badge = disc(1.05, palette.RED, 0.03) + disc(0.82, palette.WHITE, 0.06)
        badge += standing_text(LIMIT, 0.68, palette.INK).moved(y=0.09)
    else:
        badge = disc(0.7, palette.INK, 0.03) + disc(0.52, palette.GO, 0.06)
    face = standing_text(title, 0.72, palette.WHITE).moved(1.1) + badge.moved(1.0 - span / 2)
    return frame, face.moved(0, 0.24, HEADROOM + 0.8).turned(math.pi / 2)
