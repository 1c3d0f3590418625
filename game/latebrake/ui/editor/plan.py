"""Draws the plan: the ground, the road, its points and its problems."""

import math
from itertools import pairwise

import numpy as np

from latebrake.scene import palette
from latebrake.track.centre_line import MIN_POINTS
from latebrake.track.road import Road
from latebrake.track.waypoints import Waypoint
from latebrake.ui.editor.board import Board, Hold
from latebrake.ui.editor.layout import Layout
from latebrake.ui.editor.sketch import Place
from latebrake.ui.editor.viewport import Viewport
from latebrake.ui.kit import theme, widgets, wording
from latebrake.ui.kit.box import Box
from latebrake.ui.kit.canvas import Align, Canvas
from latebrake.ui.kit.theme import Colour

LEAST_SQUARE = 44  # units, of the grid
STRAY = 0.3  # units by which a stroke may miss the road
LONGEST_STROKE, HIGHEST_STROKE = 60.0, 0.8  # units, and m of climb
LEAST_ROAD = 4.0  # units
ARROW_GAP = 110.0  # units
# A road's strokes are drawn from the lowest up, and its edges as if this much lower, so that bridges show.
EDGE_DEPTH = 4.5  # m
TAG_HEIGHT = 18
SIDES = np.array([(0, 1), (0, -1), (1, 0), (-1, 0), (1, 1), (-1, 1), (1, -1), (-1, -1)])
LOW_ROAD, HIGH_ROAD = (0.2, 0.21, 0.26), (0.46, 0.48, 0.56)
TUNNEL = (0.06, 0.07, 0.11)
LEAST_RELIEF = 14.0  # m from the darkest road to the lightest


def _mixed(one: tuple[float, ...], other: tuple[float, ...], share: float) -> Colour:
    red, green, blue = (a + (b - a) * share for a, b in zip(one[:3], other[:3], strict=True))
    return red, green, blue, 1.0


def draw_plan(canvas: Canvas, board: Board, layout: Layout, pointer: Place | None, covered: list[Box]) -> None:
    """`pointer` is where a mouse hovers. With nothing `covered` by controls, it is a menu's wordless backdrop."""
    view, sketch = board.view, board.work.sketch
    landscape = palette.LANDSCAPES[sketch.theme]
    ground = _mixed(theme.INK, landscape.ground[0], 0.2)
    canvas.box((view.room if covered else canvas.area).inset(-2), ground)
    _draw_grid(canvas, view, _mixed(ground, theme.WHITE, 0.05))
    shown = view.to_screen(sketch.places).tolist()
    if layout.road:
        _draw_road(canvas, view, layout, landscape)
        _draw_arrows(canvas, view, layout.road)
        _draw_lap_line(canvas, view, layout.road)
    for (one, start), (other, end) in pairwise(zip(sketch.points + sketch.points[:1], shown + shown[:1], strict=True)):
        if not layout.road or one.radius or other.radius:
            canvas.line(start, end, 1 if layout.road else 3, theme.faded(theme.WHITE, 0.35))
    if board.gesture and board.gesture.hold is Hold.PEN:
        for start, end in pairwise(view.to_screen(np.array(board.gesture.stroke)).tolist()):
            canvas.line(start, end, 6, theme.ACCENT)
    elif covered and not shown:
        _draw_invitation(canvas, view.room)
    taken = [*covered, *_draw_problems(canvas, view, layout)]
    hovered = _draw_hover(canvas, board, shown, pointer) if pointer and not board.gesture else None
    _draw_points(canvas, board, shown, hovered)
    if covered:
        _draw_tags(canvas, board, layout, taken)


def _draw_invitation(canvas: Canvas, room: Box) -> None:
    for angle in np.linspace(0, math.tau, 90, endpoint=False).tolist():
        x = room.x + 230 * math.cos(angle) + 25 * math.cos(2 * angle + 1)
        canvas.disc(x, room.y + 110 * math.sin(angle) + 22 * math.sin(3 * angle + 0.6), 2, theme.FAINT)
    canvas.text("Draw a loop", room.x, room.y, theme.TITLE, theme.faded(theme.WHITE, 0.3), Align.CENTRE)


def square_size(view: Viewport) -> float:
    """Of the grid, in metres."""
    decade = 10.0 ** math.floor(math.log10(LEAST_SQUARE / view.scale))
    return next(size for size in (decade, 2 * decade, 5 * decade, 10 * decade) if size * view.scale >= LEAST_SQUARE)


def draw_scale(canvas: Canvas, view: Viewport, right: float, y: float) -> Box:
    size = square_size(view)
    bar = Box(right - size * view.scale, y - 1, size * view.scale, 2)
    for part in (bar, Box(bar.left, y - 5, 2, 10), Box(bar.right - 2, y - 5, 2, 10)):
        canvas.box(part, theme.MUTED)
    left = canvas.text(wording.distance(size), bar.left - theme.S, y, theme.TIME, theme.MUTED, Align.RIGHT).left
    return Box(left, y - 10, right - left, 20)


def _draw_grid(canvas: Canvas, view: Viewport, colour: Colour) -> None:
    area, pitch = canvas.area, square_size(view) * view.scale
    across, down = (view.to_screen((0.0, 0.0)) % pitch).tolist()
    for x in np.arange(across, area.right, pitch).tolist():
        canvas.box(Box(x, 0, 1, area.height), colour)
    for y in np.arange(down, area.bottom, pitch).tolist():
        canvas.box(Box(0, y, area.width, 1), colour)


def _stroke_starts(view: Viewport, layout: Layout, road: Road) -> list[int]:
    """As few stations as keep the road's shape and colours at this scale."""
    bend = np.sqrt(np.abs(np.nan_to_num(road.curvature)) * view.scale / (8 * STRAY))
    widths = road.left_edge - road.right_edge, (road.left_barrier - road.right_barrier) / 4  # a verge is faint
    widening = np.abs(np.gradient(widths, axis=1)).max(axis=0) * view.scale
    need = np.maximum(bend, np.abs(np.nan_to_num(road.slopes)) / HIGHEST_STROKE) * road.spacing
    need = np.maximum(np.maximum(need, widening / STRAY), road.spacing * view.scale / LONGEST_STROKE)
    kinds = np.column_stack([np.floor(need.cumsum()), road.dirt, road.tunnels, layout.faulty])
    return sorted({0, *(np.flatnonzero(np.diff(kinds, axis=0).any(axis=1)) + 1).tolist()})


def _draw_road(canvas: Canvas, view: Viewport, layout: Layout, landscape: palette.Landscape) -> None:
    road = layout.road
    assert road
    starts = _stroke_starts(view, layout, road)
    lines = [
        (view.to_screen(np.nan_to_num(road.beside((left + right) / 2))[starts]), (left - right)[starts] * view.scale)
        for left, right in ((road.left_edge, road.right_edge), (road.left_barrier, road.right_barrier))
    ]
    (centres, widths), (verges, verge_widths) = ((places.tolist(), sizes.tolist()) for places, sizes in lines)
    heights = road.points[:, 2]
    lowest, relief = float(heights.min()), max(float(np.ptp(heights)), LEAST_RELIEF)
    verge, room = _mixed(theme.INK, landscape.verge, 0.36), canvas.area.inset(-LONGEST_STROKE - max(verge_widths))
    paint = theme.WHITE if max(widths) > 2 * LEAST_ROAD else _mixed(verge, theme.MUTED, 0.6)  # or it hides the points
    strokes = []
    for number, station in enumerate(starts):
        if not room.contains(*centres[number]):
            continue
        after, height, width = (number + 1) % len(starts), float(heights[station]), max(widths[number], LEAST_ROAD)
        surface, edge = _mixed(LOW_ROAD, HIGH_ROAD, (height - lowest) / relief), paint
        if road.dirt[station]:
            surface, edge = _mixed(surface, landscape.dirt, 0.65), _mixed(verge, landscape.dirt, 0.9)
        if road.tunnels[station]:
            surface, edge = _mixed(surface, TUNNEL, 0.9), _mixed(verge, theme.MUTED, 0.5)
        if layout.faulty[station]:
            surface, edge = _mixed(surface, theme.LOSS, 0.6), theme.LOSS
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


def _draw_problems(canvas: Canvas, view: Viewport, layout: Layout) -> list[Box]:
    """A ring, which leaves the road in it to be seen, and a sign on its rim."""
    signs = []
    for problem in layout.problems:
        if problem.at:
            x, y = view.to_screen(problem.at).tolist()
            canvas.disc(x, y, 24, theme.faded(theme.LOSS, 0.22))
            canvas.disc(x, y, 24, theme.LOSS, outline=2.5)
            signs.append(draw_warning(canvas, x + 18, y - 18))
    return signs


def draw_warning(canvas: Canvas, x: float, y: float) -> Box:
    canvas.disc(x, y, 10, theme.LOSS)
    canvas.line((x, y - 5), (x, y + 1), 2.6, theme.INK)
    canvas.disc(x, y + 5, 1.6, theme.INK)
    return Box.around(x, y, 20, 20)


def draw_plus(canvas: Canvas, x: float, y: float, colour: Colour, size: float = 5, is_minus: bool = False) -> None:
    canvas.line((x - size, y), (x + size, y), 2.2, colour)
    if not is_minus:
        canvas.line((x, y - size), (x, y + size), 2.2, colour)


def _draw_hover(canvas: Canvas, board: Board, shown: list[Place], pointer: Place) -> int | None:
    """What a click would add. Returns the point that it would take instead."""
    if (index := board.point_under(*pointer)) is not None:
        return index
    if board.is_drawing and shown:
        selected = board.work.selected
        canvas.line(shown[-1 if selected is None else selected], pointer, 2, theme.faded(theme.ACCENT, 0.6))
    elif (station := board.station_under(*pointer)) is not None and (road := board.layout.road):
        x, y = board.view.to_screen(road.points[station]).tolist()
        canvas.disc(x, y, 9, theme.ACCENT)
        draw_plus(canvas, x, y, theme.INK, 4)
    return None


def _draw_points(canvas: Canvas, board: Board, shown: list[Place], hovered: int | None) -> None:
    room, gaps = canvas.area.inset(-theme.M), np.hypot(*np.diff(np.reshape(shown, (-1, 2)), axis=0).T)
    usual = min(max(float(np.median(gaps)) / 4, 2.2), board.reach / 6 + 3.5) if len(gaps) else 6.0
    for index, ((x, y), point) in enumerate(zip(shown, board.work.sketch.points, strict=True)):
        if room.contains(x, y) and index != board.work.selected:
            radius = 8 if index == hovered else usual
            canvas.disc(x, y, radius * 1.25, theme.INK)
            canvas.disc(x, y, radius, theme.ACCENT if index == hovered else theme.WHITE, 2.2 * bool(point.radius))
    if board.is_drawing and len(shown) >= MIN_POINTS:
        canvas.disc(*shown[0], 14, theme.ACCENT, outline=2)
    if board.work.selected is not None:
        x, y = shown[board.work.selected]
        for radius, colour in ((17, theme.faded(theme.ACCENT, 0.25)), (10, theme.INK), (8, theme.ACCENT)):
            canvas.disc(x, y, radius, colour)


def _tag(before: Waypoint, point: Waypoint, after: Waypoint) -> str:
    """What sets a point apart. A height is written at the tops of hills."""
    is_top = point.z >= max(before.z, after.z) and point.z > before.z
    parts = (
        (is_top, f"{point.z:.0f} m up".replace("-", "−")),
        (point.bank and point.bank != before.bank, f"{abs(point.bank):.0f}° bank"),
        (point.radius, f"R {point.radius or 0:.0f}"),
        (point.jump, "jump"),
        (point.tunnel and not before.tunnel, "tunnel"),
    )
    return ", ".join(words for applies, words in parts if applies)


def _draw_tags(canvas: Canvas, board: Board, layout: Layout, taken: list[Box]) -> None:
    """Each stands beside its point, wherever it hides no road and no other tag."""
    points, view = board.work.sketch.points, board.view
    shown = view.to_screen(board.work.sketch.places)
    road = np.vstack([shown, view.to_screen(layout.road.points[::2])]) if layout.road else shown
    for index, point in enumerate(points):
        words = _tag(points[index - 1], point, points[(index + 1) % len(points)])
        words = ", ".join(filter(None, ["start" * (index == 0 and not point.radius), words]))
        if not words or not view.room.contains(*shown[index]):
            continue
        half, clear = np.array([canvas.width_of(words, theme.CAPTION) + 10, TAG_HEIGHT]) / 2, point.right * view.scale
        for side in SIDES:
            centre = shown[index] + side * (half + max(clear + 12, 22) / math.hypot(*side))
            box = Box.around(*centre.tolist(), *(2 * half).tolist())
            is_free = view.room.holds(box) and not any(box.overlaps(other) for other in taken)
            if is_free and not (np.abs(road - centre) < half + clear).all(axis=1).any():
                taken.append(box)
                canvas.box(box, theme.faded(theme.INK, 0.7), radius=theme.XS)
                canvas.text(words, box.x, box.y, theme.CAPTION, theme.MUTED, Align.CENTRE)
                break
