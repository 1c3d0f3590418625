"""Draws the road on the plan, with the way round and the lap line."""

import math

import numpy as np

from latebrake.scene import palette
from latebrake.track.road import Road
from latebrake.ui.editor.layout import Layout
from latebrake.ui.editor.viewport import Viewport
from latebrake.ui.kit import theme, widgets
from latebrake.ui.kit.canvas import Canvas
from latebrake.ui.kit.theme import Colour

STRAY = 0.3  # units by which a stroke may miss the road
LONGEST_STROKE, HIGHEST_STROKE = 60.0, 0.8  # units, and m of climb
LEAST_ROAD = 4.0  # units
ARROW_GAP = 110.0  # units
# A road's strokes are drawn from the lowest up, and its edges as if this much lower, so that bridges show.
EDGE_DEPTH = 4.5  # m
LOW_ROAD, HIGH_ROAD = (0.2, 0.21, 0.26), (0.46, 0.48, 0.56)
TUNNEL = (0.06, 0.07, 0.11)
LEAST_RELIEF = 14.0  # m from the darkest road to the lightest


def mixed(one: tuple[float, ...], other: tuple[float, ...], share: float) -> Colour:
    red, green, blue = (a + (b - a) * share for a, b in zip(one[:3], other[:3], strict=True))
    return red, green, blue, 1.0


def draw_road(canvas: Canvas, view: Viewport, layout: Layout, landscape: palette.Landscape) -> None:
    if road := layout.road:
        _draw_surface(canvas, view, layout, road, landscape)
        _draw_arrows(canvas, view, road)
        _draw_lap_line(canvas, view, road)


def _stroke_starts(view: Viewport, layout: Layout, road: Road) -> list[int]:
    """As few stations as keep the road's shape and colours at this scale."""
    bend = np.sqrt(np.abs(np.nan_to_num(road.curvature)) * view.scale / (8 * STRAY))
    widths = road.left_edge - road.right_edge, (road.left_barrier - road.right_barrier) / 4  # a verge is faint
    widening = np.abs(np.gradient(widths, axis=1)).max(axis=0) * view.scale
    need = np.maximum(bend, np.abs(np.nan_to_num(road.slopes)) / HIGHEST_STROKE) * road.spacing
    need = np.maximum(np.maximum(need, widening / STRAY), road.spacing * view.scale / LONGEST_STROKE)
    kinds = np.column_stack([np.floor(need.cumsum()), road.dirt, road.tunnels, layout.faulty])
    return sorted({0, *(np.flatnonzero(np.diff(kinds, axis=0).any(axis=1)) + 1).tolist()})


def _draw_surface(canvas: Canvas, view: Viewport, layout: Layout, road: Road, landscape: palette.Landscape) -> None:
    starts = _stroke_starts(view, layout, road)
    lines = [
        (view.to_screen(np.nan_to_num(road.beside((left + right) / 2))[starts]), (left - right)[starts] * view.scale)
        for left, right in ((road.left_edge, road.right_edge), (road.left_barrier, road.right_barrier))
    ]
    (centres, widths), (verges, verge_widths) = ((places.tolist(), sizes.tolist()) for places, sizes in lines)
    heights = road.points[:, 2]
    lowest, relief = float(heights.min()), max(float(np.ptp(heights)), LEAST_RELIEF)
    verge, room = mixed(theme.INK, landscape.verge, 0.36), canvas.area.inset(-LONGEST_STROKE - max(verge_widths))
    paint = theme.WHITE if max(widths) > 2 * LEAST_ROAD else mixed(verge, theme.MUTED, 0.6)  # or it hides the points
    strokes = []
    for number, station in enumerate(starts):
        if not room.contains(*centres[number]):
            continue
        after, height, width = (number + 1) % len(starts), float(heights[station]), max(widths[number], LEAST_ROAD)
        surface, edge = mixed(LOW_ROAD, HIGH_ROAD, (height - lowest) / relief), paint
        if road.dirt[station]:
            surface, edge = mixed(surface, landscape.dirt, 0.65), mixed(verge, landscape.dirt, 0.9)
        if road.tunnels[station]:
            surface, edge = mixed(surface, TUNNEL, 0.9), mixed(verge, theme.MUTED, 0.5)
        if layout.faulty[station]:
            surface, edge = mixed(surface, theme.LOSS, 0.6), theme.LOSS
        ends = centres[number], centres[after]
        strokes += [
            (-math.inf, verges[number], verges[after], max(verge_widths[number], width + 6), verge),
            (height - EDGE_DEPTH, *ends, width + 2.5, edge),
            (height, *ends, width, surface),
        ]
    for _, start, end, width, colour in sorted(strokes, key=lambda stroke: stroke[0]):
        canvas.line(start, end, width, colour)


def _draw_arrows(canvas: Canvas, view: Viewport, road: Road) -> None:
    """The way round. One would lie across a bridge, so none is drawn where a higher road is near."""
    stride = max(round(ARROW_GAP / view.scale / road.spacing), 1)
    for station in range(min(stride // 2, road.count // 8), road.count, stride):
        (x, y), width = view.to_screen(road.points[station]).tolist(), float(road.left_edge[station]) * 2
        if not canvas.area.contains(x, y) or width * view.scale < 1.5 * LEAST_ROAD:
            continue
        away = road.points - road.points[station]
        if not ((away[:, 2] > EDGE_DEPTH) & (np.abs(away[:, :2]).max(axis=1) < width + 4 / view.scale)).any():
            east, north = np.nan_to_num(road.tangents[station]).tolist()
            size = min(max(width * view.scale / 5, 3.0), 7.0)
            widgets.chevron(canvas, x, y, math.atan2(-north, east), theme.faded(theme.WHITE, 0.6), size)


def _draw_lap_line(canvas: Canvas, view: Viewport, road: Road) -> None:
    centre, across = view.to_screen(road.points[0]), np.nan_to_num(road.normals[0]) * (1, -1)
    reach = max(float(road.left_edge[0]) * view.scale + 5, 14)
    marks = [(centre + across * reach * share).tolist() for share in (-1, 1)]
    canvas.line(marks[0], marks[-1], 8, theme.INK)
    canvas.line(marks[0], marks[-1], 4.5, theme.WHITE)
    for end in marks:
        x, y = np.add(end, (9 * -across[1], 9 * across[0])).tolist()
        widgets.chevron(canvas, x, y, math.atan2(across[0], -across[1]), theme.ACCENT, 4.5)
