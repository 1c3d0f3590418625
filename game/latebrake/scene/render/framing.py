"""Moves a picture about in its window. A stage sets its lens afresh for each frame, so these come after that."""

import math

from panda3d.core import Lens, LPoint3f, LVector2f

from latebrake.scene.render.geoms import Node
from latebrake.scene.render.pane import Pane

SUBJECT_SHAPE = 2.05  # the width of what must fit in a room, over its height


def fit_in(lens: Lens, room: Pane) -> None:
    """Centre the picture on a part of the window. If that is not of the full height, shrink the subject to fit."""
    left, top, width, height = room
    offset = LVector2f((0.5 - left - width / 2) * lens.film_size.x, top + height / 2 - 0.5)
    if offset != lens.film_offset:
        lens.film_offset = offset
    if height < 1:
        lens.focal_length *= min(height, width * lens.film_size.x / SUBJECT_SHAPE)


def show_part(lens: Lens, pane: Pane, field_of_view: float) -> None:
    """Draw only this pane's part of one picture that fills the window."""
    left, top, width, height = pane
    lens.film_offset = LVector2f((left + width / 2 - 0.5) * lens.film_size.x / width, (0.5 - top) / height - 0.5)
    lens.focal_length = 0.5 / math.tan(math.radians(field_of_view) / 2) / height


def on_screen(camera: Node, point: LPoint3f) -> tuple[float, float] | None:
    """Where a point of the world is drawn, in shares of the picture from its top left."""
    flat = LPoint3f()
    is_seen = camera.node().get_lens().project(camera.get_relative_point(camera.get_top(), point), flat)
    return ((1 + flat.x) / 2, (1 - flat.y) / 2) if is_seen else None
