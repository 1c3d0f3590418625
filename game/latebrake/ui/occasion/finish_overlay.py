"""In place of the HUD while the finish camera runs: the place and the time, and how to skip it."""

from latebrake.race.plan import Contest
from latebrake.race.view import RaceView
from latebrake.ui.kit import theme, widgets, wording
from latebrake.ui.kit.box import Box
from latebrake.ui.kit.canvas import Canvas
from latebrake.ui.occasion.skip_prompt import SkipPrompt
from latebrake.ui.place import Place

HEIGHT = 64


class FinishOverlay:
    def __init__(self, place: Place) -> None:
        self._place, self._caption, self.prompt = place, Canvas(place.plane), SkipPrompt(place.shell)

    def show(self, race: RaceView, seat: int, *, has_caption: bool, can_skip: bool) -> None:
        if can_skip:
            area = self._place.shell.plane.box
            self.prompt.show("Results", area.x, area.bottom - theme.XL)
        else:
            self.prompt.hide()
        if has_caption:
            self._caption.confine(self._place.room)
            with self._caption.painting():
                _draw_caption(self._caption, race, seat)
        self._caption.node.show() if has_caption else self._caption.node.hide()

    def destroy(self) -> None:
        self._caption.destroy()
        self.prompt.destroy()


def _draw_caption(canvas: Canvas, race: RaceView, seat: int) -> None:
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
