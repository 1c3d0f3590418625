"""Draws a circuit that is made of solid blocks."""

import math

import numpy as np

from latebrake.scene import palette
from latebrake.scene.land.terrain import waves
from latebrake.scene.render.mesh import Mesh, box, cells, quads
from latebrake.scene.scenery.builder import SceneryBuilder
from latebrake.scene.scenery.layers import Layer
from latebrake.track.geometry import Floats
from latebrake.track.solids import Block, BlockKind

BARRIER_PANEL = 4.0  # m
MOWN_STRIPE = 5.0
LARGE_CELL = 16.0  # pixels along an edge between faces are shaded twice, so the fewer the better
MOST_CELLS = 80  # along one side of a block


def draw_blocks(builder: SceneryBuilder) -> None:
    roads = [block for block in builder.circuit.blocks if block.kind is BlockKind.ROAD]
    for block in builder.circuit.blocks:
        if block.kind is BlockKind.BARRIER:
            _barrier(builder, block)
        else:
            builder.add(Layer.GROUND, _asphalt(block) if block.kind is BlockKind.ROAD else _lawn(builder, block, roads))


def _footprint(block: Block) -> tuple[Floats, Floats]:
    """Its south-west and north-east corners."""
    half = np.array(block.size[:2]) / 2
    return block.centre[:2] - half, block.centre[:2] + half


def _top(block: Block, cell: tuple[float, float], cuts: list[Floats]) -> Floats:
    """A grid over the block, with lines through the points in `cuts` too."""
    low, high = _footprint(block)
    lines = []
    for axis in (0, 1):
        count = min(math.ceil(block.size[axis] / cell[axis]), MOST_CELLS)
        extra = np.clip([cut[axis] for cut in cuts], low[axis], high[axis])
        lines.append(sorted({*np.linspace(low[axis], high[axis], count + 1), *extra}))
    x, y = np.meshgrid(*lines, indexing="ij")
    return np.dstack([x, y, np.full_like(x, block.centre[2] + block.size[2] / 2)])


def _asphalt(block: Block) -> Mesh:
    grid = _top(block, (LARGE_CELL, LARGE_CELL), [])
    faces = cells(grid)
    tones = cells(0.94 + 0.12 * waves(grid, 60, 5)[..., None])
    if len(faces) == MOST_CELLS:  # an open plain needs slabs, to show speed and heading
        tones = 0.98 + 0.12 * (np.indices(faces.shape[:2]).sum(axis=0) % 2)[..., None, None]
    return quads(faces, tones * palette.ASPHALT)


def _lawn(builder: SceneryBuilder, block: Block, roads: list[Block]) -> Mesh:
    """Nothing is drawn under the roads."""
    covers = [_footprint(road) for road in roads]
    faces = cells(_top(block, (MOWN_STRIPE, 3 * LARGE_CELL), [corner for cover in covers for corner in cover])).reshape(
        -1, 4, 3
    )
    middles = faces.mean(axis=1)[:, :2]
    hidden = np.any([((middles > low) & (middles < high)).all(axis=1) for low, high in covers], axis=0)
    stripes = np.where(middles[:, 0] // MOWN_STRIPE % 2, 1.04, 0.95)[:, None, None]
    return quads(faces[~hidden], stripes[~hidden] * builder.landscape.verge)


def _barrier(builder: SceneryBuilder, block: Block) -> None:
    axis = int(block.size[1] > block.size[0])
    length, thickness, height = block.size[axis], block.size[1 - axis], block.size[2]
    count = round(length / BARRIER_PANEL)
    places = np.tile(np.subtract(block.centre, (0, 0, height / 2)), (count, 1))
    places[:, axis] += (np.arange(count) + 0.5) * length / count - length / 2
    panel = box(length / count, thickness, height, 1.0)
    panel = panel[np.abs(panel.normals()[:, 0]) < 0.5]  # its neighbours hide its ends
    panel = panel.painted(0.78 + 0.22 * panel.corners[..., 2:] / height)
    paints = np.where(np.arange(count)[:, None] % 2, palette.WHITE, builder.landscape.barrier)
    builder.scatter(Layer.LANDMARKS, panel, places, axis * np.pi / 2, tints=paints)
