"""Paint on the ground: the lap line, the grid, a shared pit box, and the way through a narrow gate."""

import math

import numpy as np

from latebrake.scene import palette
from latebrake.scene.render.mesh import Mesh, cells, join, quads, rectangle
from latebrake.scene.scenery.builder import SceneryBuilder
from latebrake.scene.scenery.layers import Layer
from latebrake.scene.scenery.lettering import lying_text
from latebrake.track.gate import MARKER_HEIGHT, Gate
from latebrake.track.geometry import Patch, Pose
from latebrake.track.road import Road

UNDERCOAT, TOPCOAT = 0.012, 0.028  # m above the ground
CHEQUER = 0.7
# Round the inner post of a gate that stands in a square corner, as metres ahead of it and to its left.
ISLAND = ((-19.0, 3.0), (0.0, 0.0), (-8.0, 12.5))
ISLAND_CORNER = (-8.0, 3.0)
ARROW = quads([(0.9, 0, 0), (-0.5, 1.5, 0), (-1.3, 1.5, 0), (0.1, 0, 0)], palette.ACCENT).mirrored()
ARROWS = ((-17.0, -0.6, 0), (-10.5, -0.6, 0), (-4.0, 0.0, 14), (2.0, 2.8, 42), (4.6, 8.4, 80))  # ahead, left, degrees


def gate_pose(gate: Gate) -> Pose:
    return Pose(gate.x, gate.y, gate.z - MARKER_HEIGHT, math.atan2(gate.north, gate.east))


def draw_markings(builder: SceneryBuilder) -> None:
    circuit, plan = builder.circuit, builder.circuit.scenery
    marks = [_grid_box().at(slot) for slot in circuit.grid]
    marks += [_lap_line(start.line) for start in plan.starts]
    marks += [_corner_guide(gate, circuit.grid) for gate in plan.narrow_gates]
    if not circuit.pit_lane:
        marks += map(_pit_box, circuit.pit_boxes)
    for road in circuit.ribbons:
        builder.add(Layer.GROUND, join(_apron(road, apron) for apron in circuit.ground.patches))
    builder.add(Layer.GROUND, join(lying_text("LATEBRAKE", 3.6, palette.WHITE).at(logo) for logo in plan.logos))
    builder.add(Layer.PAINT, join(marks))


def _grid_box() -> Mesh:
    half = rectangle(0.16, 1.15, palette.WHITE).moved(2.3, 0.575) + rectangle(1.0, 0.14, palette.WHITE).moved(1.88, 1.2)
    return half.mirrored().moved(z=TOPCOAT)


def _lap_line(line: Patch) -> Mesh:
    pose, width = line.centre, line.width
    count = round(width / CHEQUER)
    rows, columns = np.mgrid[:4, : count + 1]
    grid = np.dstack([(rows - 1.5) * CHEQUER, (columns / count - 0.5) * width, np.full(rows.shape, TOPCOAT)])
    is_white = (rows + columns)[:-1, :-1, None, None] % 2
    return quads(cells(grid), np.where(is_white, palette.WHITE, palette.INK)).at(pose)


def _pit_box(pit: Patch) -> Mesh:
    length, width = pit.length, pit.width
    border = rectangle(length, 0.2, palette.WHITE).moved(0, width / 2) + join(
        rectangle(0.2, width / 2, palette.WHITE).moved(end * (length / 2 - 0.1), width / 4) for end in (-1, 1)
    )
    word = lying_text("PIT", 1.35, palette.WHITE).scaled(1, 3, 1).turned(-math.pi / 2)
    floor = rectangle(length, width, palette.BLUE).moved(z=0.02)
    return (floor + (border.mirrored() + word).moved(z=TOPCOAT + 0.005)).at(pit.centre)


def _apron(road: Road, apron: Patch) -> Mesh:
    """The part of the patch that lies on the run-off, following the road's rise and fall."""
    station = road.nearest_station(*apron.centre[:3])
    rows = []
    for ahead in np.linspace(-apron.length / 2, apron.length / 2, 17).tolist():
        row = []
        for left in (-apron.width / 2, apron.width / 2):
            x, y, *_ = apron.centre.shifted(ahead, left)
            here, distance, offset = road.locate(x, y, station)
            on_left = road.locate(*apron.centre[:2], station)[2] > 0
            limits = (road.left_edge, road.left_barrier) if on_left else (road.right_barrier, road.right_edge)
            row.append(road.pose_at(distance, float(np.clip(offset, limits[0][here], limits[1][here])))[:3])
        rows.append(row)
    return quads(cells(rows), np.multiply(palette.ASPHALT, 1.3)).moved(z=UNDERCOAT)


def _corner_guide(gate: Gate, grid: tuple[Pose, ...]) -> Mesh:
    """A striped island over the asphalt where a car would miss the gate, and arrows round it."""
    start, post, end = np.array(ISLAND)
    rim = np.vstack([np.linspace(start, post, 12), np.linspace(post, end, 9)[1:]])
    inner = np.vstack([np.linspace(start, ISLAND_CORNER, 12), np.linspace(ISLAND_CORNER, end, 9)[1:]])
    is_odd = np.arange(len(rim) - 1)[:, None, None, None] % 2
    edges = np.pad(np.stack([rim, inner], axis=1), ((0, 0), (0, 0), (0, 1)))
    island = quads(cells(edges), np.where(is_odd, palette.ISLAND[0], palette.ISLAND[1]))
    pose = gate_pose(gate)
    marks = [island.moved(0, gate.half_width, UNDERCOAT).at(pose)]
    for ahead, left, degrees in ARROWS:
        place = pose.shifted(ahead, left)
        if all(math.dist(place[:2], slot[:2]) > 4 for slot in grid):
            marks.append(ARROW.turned(math.radians(degrees)).moved(z=TOPCOAT).at(place))
    return join(marks)
