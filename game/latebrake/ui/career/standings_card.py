"""The top of a cup's points table."""

from latebrake.career.cups import Cup
from latebrake.career.profile import Profile
from latebrake.career.standings import POINTS, cup_place, cup_standings
from latebrake.rival.roster import SOLE_PLAYER, rivals_for
from latebrake.scene.cars.livery import Livery
from latebrake.ui.kit import theme
from latebrake.ui.kit.box import Box
from latebrake.ui.kit.canvas import Align, Canvas
from latebrake.ui.screens import tables

MOST_ROWS = len(POINTS)


def draw_standings(canvas: Canvas, profile: Profile, cup: Cup, room: Box) -> Box:
    """At the top of the room. A player who is further down takes its last row. Returns the card."""
    table = list(enumerate(cup_standings(profile, cup), start=1))
    rivals = enumerate(rivals_for(len(table) - 1, profile.car.paint), start=2)
    liveries = {rival.name: Livery(rival.paint, number) for number, rival in rivals}
    liveries[SOLE_PLAYER] = Livery(profile.car.paint)
    shown = table[: MOST_ROWS - 1] + table[max(cup_place(profile, cup), MOST_ROWS) - 1 :][:1]
    boxes = tables.draw_frame(canvas, room, len(shown), cup.title, ("Points",), 0)
    for (place, (name, points)), box in zip(shown, boxes, strict=True):
        colour = tables.draw_driver(canvas, box, place, name, liveries[name], name == SOLE_PLAYER)
        canvas.text(str(points), box.right, box.y, theme.TIME, colour, Align.RIGHT)
    return room._replace(height=tables.height_of(len(shown)))
