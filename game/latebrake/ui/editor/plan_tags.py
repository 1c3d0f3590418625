"""The words beside points on the plan."""

import math

import numpy as np

from latebrake.track.geometry import Floats
from latebrake.track.waypoints import MAX_WIDTH, Waypoint
from latebrake.ui.editor.board import Board
from latebrake.ui.editor.layout import Layout
from latebrake.ui.editor.viewport import Viewport
from latebrake.ui.kit import theme
from latebrake.ui.kit.box import Box
from latebrake.ui.kit.canvas import Align, Canvas

TAG_HEIGHT = 18
SIDES = np.array([(0, 1), (0, -1), (1, 0), (-1, 0), (1, 1), (-1, 1), (1, -1), (-1, -1)])
ROAD_STEP = 4.0  # units between the places of the road that a tag keeps off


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


def draw_tags(canvas: Canvas, board: Board, layout: Layout, taken: list[Box]) -> None:
    """Each stands beside its point, wherever it hides no road and no other tag."""
    points, view = board.work.sketch.points, board.view
    shown = view.to_screen(board.work.sketch.places)
    road = _road_in_view(view, layout, shown)
    for index, point in enumerate(points):
        words = _tag(points[index - 1], point, points[(index + 1) % len(points)])
        words = ", ".join(filter(None, ["start" * (index == 0 and not point.radius), words]))
        if not words or not view.room.contains(*shown[index]):
            continue
        half, clear = np.array([canvas.width_of(words, theme.CAPTION) + 10, TAG_HEIGHT]) / 2, point.right * view.scale
        for side in SIDES:
            centre = shown[index] + side * (half + max(clear + 12, 22) / math.hypot(*side))
            box = Box.around(*centre.tolist(), *(2 * half).tolist())
            is_free = view.room.holds(box) and not (np.abs(road - centre) < half + clear).all(axis=1).any()
            if is_free and not any(box.overlaps(other) for other in taken):
                taken.append(box)
                canvas.box(box, theme.faded(theme.INK, 0.7), radius=theme.XS)
                canvas.text(words, box.x, box.y, theme.CAPTION, theme.MUTED, Align.CENTRE)
                break


def _road_in_view(view: Viewport, layout: Layout, shown: Floats) -> Floats:
    """With its points. There are no more places than the screen can show, however long the circuit is."""
    if road := layout.road:
        stride = max(int(ROAD_STEP / view.scale / road.spacing), 2)
        shown = np.vstack([shown, view.to_screen(road.points[::stride])])
    room = view.room.inset(-MAX_WIDTH * view.scale)
    in_view: Floats = shown[(np.abs(shown - (room.x, room.y)) < (room.width / 2, room.height / 2)).all(axis=1)]
    return in_view
