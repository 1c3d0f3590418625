"""The garages along a pit lane, each car's box in its colour, and the light on the box of the car being followed."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np

from latebrake.scene import palette
from latebrake.scene.palette import Colour
from latebrake.scene.render.geoms import attach, baked
from latebrake.scene.render.mesh import Mesh, box, join, lathe, panel, rectangle
from latebrake.scene.render.shading import Shading
from latebrake.scene.render.stage import Stage
from latebrake.scene.scenery import props
from latebrake.scene.scenery.builder import SceneryBuilder
from latebrake.scene.scenery.layers import Layer
from latebrake.scene.scenery.lettering import lying_text, standing_text
from latebrake.scene.scenery.markings import TOPCOAT
from latebrake.scene.scenery.tiling import Tiler
from latebrake.track.geometry import Patch, Pose
from latebrake.track.pit_lane import BOX_SIZE, DOORS, GARAGE_BACKS, PitLane

DEPTH = GARAGE_BACKS - DOORS
DOOR_HEIGHT, FASCIA, UPSTAIRS = 3.0, 1.2, 2.5  # m
PILLAR = 0.6
FOOTING = 5.0  # m into the ground, for where that falls away
IN_LINE = 0.002  # rad between two bays, within which no gap shows
ROOM = 2.6  # m of a garage that can be seen into


def _doors(lane: PitLane) -> Iterator[tuple[Pose, float]]:
    """The middle of each bay's door, and its length."""
    doors = lane.out(DOORS)
    for ends in pairwise(lane.pose_on(doors, along) for along in lane.bays):
        start, end = ends[:: -lane.side]  # so that the lane is to its left
        length = math.dist(start[:2], end[:2])
        x, y, z = ((one + other) / 2 for one, other in zip(start[:3], end[:3], strict=True))
        yield Pose(x, y, z, math.atan2(end.y - start.y, end.x - start.x), math.atan2(end.z - start.z, length)), length


def draw_garages(builder: SceneryBuilder, lane: PitLane) -> None:
    doors = list(_doors(lane))
    for bay, (pose, length) in enumerate(doors):
        building = _building(length, builder.landscape.barrier)
        neighbours = [doors[other][0] for other in (bay - 1, bay + 1) if 0 <= other < len(doors)]
        if len(neighbours) == 2 and all(math.dist(pose[3:], other[3:]) < IN_LINE for other in neighbours):
            building = building[
                np.abs(building.corners[..., 0].mean(axis=1)) < length / 2 - 1e-3
            ]  # its ends are hidden
        builder.add(Layer.LANDMARKS, building.at(pose))
        bulk = box(length, DEPTH, DOOR_HEIGHT + FASCIA + UPSTAIRS, palette.WHITE).moved(y=-DEPTH / 2)
        builder.cast_shadows(bulk.at(pose), np.array([pose[:3]]))
        builder.take(np.array([pose.shifted(0, -DEPTH / 2)[:3]]), length)
        builder.add(Layer.PAINT, _back(length, bay, builder.landscape.barrier).at(pose))
        if bay % 2 == 0:
            flag = props.flag().scaled(0.8, 0.8, 0.8).moved(0, -DEPTH / 2, DOOR_HEIGHT + FASCIA + UPSTAIRS)
            builder.add(Layer.DETAILS, flag.copies([(0, 0, 0)], tints=palette.CLOTHES[bay // 2 % 5]).at(pose))


def draw_teams(tiler: Tiler, lane: PitLane, teams: Sequence[Colour]) -> None:
    """`teams` has a colour for each car. The other garages are shut."""
    car_in, parts = {bay: car for car, bay in enumerate(lane.bay_of_car[: len(teams)])}, []
    for bay, (pose, length) in enumerate(_doors(lane)):
        if (car := car_in.get(bay)) is None:
            parts.append(_shut(length, bay).at(pose))
        else:
            parts += [_manned(length, car, teams[car]).at(pose), _box_paint(car, teams[car]).at(lane.boxes[car].centre)]
    tiler.add(Layer.PAINT, join(parts))


def _building(length: float, roof: Colour) -> Mesh:
    """One bay. Its door is on the X axis, and faces +Y."""
    floor, top = DOOR_HEIGHT + FASCIA, DOOR_HEIGHT + FASCIA + UPSTAIRS
    pillar = box(PILLAR, ROOM, DOOR_HEIGHT, palette.WHITE).moved((length - PILLAR) / 2, -ROOM / 2)
    mullion = box(0.16, 0.1, UPSTAIRS, palette.WHITE)
    return join([
        box(length, DEPTH, FOOTING, palette.APRON).moved(0, -DEPTH / 2, -FOOTING),
        box(length, DEPTH - ROOM, DOOR_HEIGHT, palette.WHITE).moved(y=-(DEPTH + ROOM) / 2),
        pillar, pillar.scaled(-1, 1, 1),
        box(length, DEPTH, FASCIA, palette.WHITE, underside=True).moved(0, -DEPTH / 2, DOOR_HEIGHT),
        box(length, DEPTH - 1.6, UPSTAIRS, palette.WINDOW).moved(0, -DEPTH / 2 - 0.4, floor),
        mullion.copies([(length * (n - 1.5) / 4, -1.15, floor) for n in range(4)]),
        box(length, DEPTH + 0.6, 0.35, roof, underside=True).moved(0, -DEPTH / 2 + 0.1, top),
        rectangle(length, DEPTH - 0.6, palette.WHITE).moved(0, -DEPTH / 2 + 0.1, top + 0.4),
    ])  # fmt: skip


def _back(length: float, bay: int, trim: Colour) -> Mesh:
    """What the paddock sees: a band, and by turns a door or an advert."""
    words, board, ink = props.BRANDS[bay // 2 % len(props.BRANDS)]
    door = panel(3.2, 2.6, palette.STEEL).moved(1.0) + panel(1.0, 2.1, palette.NAVY).moved(-2.0)
    below = props.sign(words, length - 2 * PILLAR, 1.7, board, ink).moved(z=0.8) if bay % 2 else door
    return (below + panel(length, 0.6, trim).moved(z=DOOR_HEIGHT + 0.2)).turned(math.pi).moved(y=-DEPTH - 0.05)


def _shut(length: float, bay: int) -> Mesh:
    slats = [
        panel(length - 2 * PILLAR, DOOR_HEIGHT / 6, (palette.STEEL, palette.CHROME)[n % 2]).moved(
            0, -0.1, n * DOOR_HEIGHT / 6
        )
        for n in range(6)
    ]
    words, board, ink = props.BRANDS[bay // 2 % len(props.BRANDS)]
    return join([*slats, props.sign(words, length - 2 * PILLAR, FASCIA - 0.3, board, ink).moved(z=DOOR_HEIGHT + 0.15)])


def _ink_on(colour: Colour) -> Colour:
    return palette.INK if np.dot(colour, (0.3, 0.6, 0.1)) > 0.6 else palette.WHITE


def _manned(length: float, car: int, colour: Colour) -> Mesh:
    width = length - 2 * PILLAR
    number = standing_text(f"{car + 1:02}", 0.72, _ink_on(colour)).moved(0, 0.1, DOOR_HEIGHT + FASCIA / 2)
    tyres = lathe(
        [(0.4, 0), (0.4, 0.55), (0.4, 0.65), (0.4, 1.1), (0, 1.05)], 6, [palette.RUBBER, colour] + [palette.RUBBER] * 2
    )
    return join([
        box(width, 0.12, FASCIA - 0.2, colour).moved(z=DOOR_HEIGHT + 0.1), number,
        panel(width, DOOR_HEIGHT, palette.NAVY).moved(y=0.05 - ROOM),
        panel(width, 0.5, colour).moved(0, 0.1 - ROOM, 1.7),
        tyres.copies([(x, -0.5, 0) for x in (width / 2 - 0.6, width / 2 - 1.5)]),
        box(1.2, 0.6, 1.0, palette.RED).moved(0.9 - width / 2, -0.4),
    ])  # fmt: skip


def _frame(length: float, width: float, line: float, colour: Colour) -> Mesh:
    side = rectangle(length, line, colour).moved(y=(width - line) / 2)
    return side.mirrored() + rectangle(line, width - 2 * line, colour).copies(
        [((length - line) * end, 0, 0) for end in (-0.5, 0.5)]
    )


def _box_paint(car: int, colour: Colour) -> Mesh:
    length, width = BOX_SIZE
    number = lying_text(f"{car + 1:02}", 1.1, _ink_on(colour)).scaled(1, 2.2, 1).turned(-math.pi / 2)
    floor = rectangle(length - 0.4, width - 0.4, colour) + _frame(length, width, 0.2, palette.WHITE)
    return floor.moved(z=TOPCOAT) + number.moved(z=TOPCOAT + 0.012)


class BoxLight:
    """A glowing frame round a box, and an arrow over it."""

    def __init__(self, stage: Stage) -> None:
        self._node = stage.layer("own box", Shading.GLOWING)
        self._node.hide()
        arrow = lathe([(0, 0), (0.75, 1.0), (0.3, 1.0), (0.3, 1.8), (0, 1.8)], 4, [palette.ACCENT, palette.LAMP] * 2)
        frame = _frame(BOX_SIZE[0] + 0.5, BOX_SIZE[1] + 0.5, 0.25, palette.ACCENT).moved(z=TOPCOAT + 0.012)
        attach(self._node, "light", baked(frame + arrow.scaled(1.5, 1.5, 1.3).moved(z=2.4), 0))
        self._lit: Patch | None = None

    def show(self, lit: Patch | None) -> None:
        if lit is self._lit:
            return
        self._lit = lit
        if lit is None:
            self._node.hide()
            return
        x, y, z, heading, pitch, _ = lit.centre
        self._node.set_pos_hpr(x, y, z, math.degrees(heading), 0, -math.degrees(pitch))
        self._node.show()
