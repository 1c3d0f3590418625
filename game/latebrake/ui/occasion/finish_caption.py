"""In place of the HUD while the finish camera runs: the place and the time, clear of the flag."""

from latebrake.race.plan import Contest
from latebrake.race.view import RaceView
from latebrake.ui.kit import theme, widgets, wording
from latebrake.ui.kit.box import Box
from latebrake.ui.kit.canvas import Canvas

HEIGHT = 64


def draw_finish(canvas: Canvas, race: RaceView, seat: int) -> None:
    car = race.cars[seat]
    figure = wording.points(car.score) if race.plan.event is Contest.DRIFT else wording.clock(race.total_s(seat))
    headline = wording.ordinal(car.place) if len(race.cars) > 1 else "Finish"
    plate = Box(
        theme.XL, canvas.area.bottom - theme.L - HEIGHT, canvas.width_of(headline, theme.FIGURE) + theme.XL, HEIGHT
    )
    widgets.panel(canvas, plate, theme.ACCENT)
    canvas.text(headline, plate.left + 18, plate.y, theme.FIGURE, theme.INK)
    strip = Box(plate.right + theme.XS, plate.top, canvas.width_of(figure, theme.HEADING) + theme.XL + theme.S, HEIGHT)
    widgets.panel(canvas, strip)
    label = "Finish" if len(race.cars) > 1 else "Score" if race.plan.event is Contest.DRIFT else "Time"
    canvas.text(label, strip.left + theme.L, strip.top + 18, theme.CAPTION, theme.MUTED)
    canvas.text(figure, strip.left + theme.L - 3, strip.top + 42, theme.HEADING)
