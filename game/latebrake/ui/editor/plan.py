"""Draws the plan: the ground, the road, its points and its problems."""

import math
from itertools import pairwise

import numpy as np

from latebrake.scene import palette
from latebrake.track.centre_line import MIN_POINTS
from latebrake.ui.editor.board import Board, Hold
from latebrake.ui.editor.layout import Layout
from latebrake.ui.editor.plan_road import draw_road, mixed
from latebrake.ui.editor.plan_tags import draw_tags
from latebrake.ui.editor.sketch import Place
from latebrake.ui.editor.viewport import Viewport
from latebrake.ui.kit import theme, wording
from latebrake.ui.kit.box import Box
from latebrake.ui.kit.canvas import Align, Canvas
from latebrake.ui.kit.theme import Colour

LEAST_SQUARE = 44  # units, of the grid


def draw_plan(canvas: Canvas, board: Board, layout: Layout, pointer: Place | None, covered: list[Box]) -> None:
    """`pointer` is where a mouse hovers. With nothing `covered` by controls, it is a menu's wordless backdrop."""
    view, sketch = board.view, board.work.sketch
    landscape = palette.LANDSCAPES[sketch.theme]
    ground = mixed(theme.INK, landscape.ground[0], 0.2)
    canvas.box((view.room if covered else canvas.area).inset(-2), ground)
    _draw_grid(canvas, view, mixed(ground, theme.WHITE, 0.05))
    shown = view.to_screen(sketch.places).tolist()
    draw_road(canvas, view, layout, landscape)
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
        draw_tags(canvas, board, layout, taken)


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
