"""Each driver's name, under their step of the podium."""

from collections.abc import Sequence

from latebrake.race.view import RaceView
from latebrake.ui.kit import theme, widgets
from latebrake.ui.kit.box import Box
from latebrake.ui.kit.canvas import Canvas

HEIGHT = 28


def draw_names(canvas: Canvas, race: RaceView, winners: Sequence[int], feet: Sequence[tuple[float, float]]) -> None:
    """`feet` has the foot of each step, in shares of the window."""
    area, entries = canvas.area, race.plan.entries
    room = abs(feet[0][0] - feet[1][0]) * area.width - 3 * theme.M
    for car, (across, down) in zip(winners, feet, strict=True):
        name, is_person = entries[car].name, entries[car].is_person
        width = min(canvas.width_of(name, theme.LABEL), room) + theme.XL
        plate = Box.around(across * area.width, down * area.height + HEIGHT / 2, width, HEIGHT)
        widgets.panel(canvas, plate, theme.WHITE if is_person else theme.SCRIM)
        canvas.box(
            Box(plate.left + theme.S, plate.y - 9, 6, 18), widgets.paint_colour(entries[car].car.paint), theme.SLANT
        )
        canvas.text(name, plate.left + theme.L, plate.y, theme.LABEL, theme.INK if is_person else theme.WHITE, fit=room)
