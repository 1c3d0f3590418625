"""What is drawn over every screen: notices, and the progress of a long load."""

from latebrake.ui.kit import theme, widgets
from latebrake.ui.kit.box import Box
from latebrake.ui.kit.canvas import Canvas
from latebrake.ui.kit.plane import Plane

NOTICE_LAYER, PROGRESS_LAYER = 20, 30
NOTICE_WIDTH = 440
NOTICE_TOP = 172  # under the HUD's clock and messages
NOTICE_S, NOTICE_S_PER_LETTER = 2.0, 0.05
MOST_NOTICE_HEIGHT = 140  # six lines


class Notices:
    """Sentences for the player, one at a time, each for long enough to read."""

    def __init__(self, plane: Plane) -> None:
        self.waiting: list[str] = []  # the first is on show
        self._canvas = Canvas(plane, NOTICE_LAYER)
        self._canvas.node.hide()
        self._shown_s = 0.0

    def add(self, notice: str) -> None:
        if notice not in self.waiting:
            self.waiting.append(notice)
            self.draw()

    def frame(self, dt: float) -> None:
        if self.waiting:
            self._shown_s += dt
            if self._shown_s > NOTICE_S + NOTICE_S_PER_LETTER * len(self.waiting[0]):
                self._shown_s = 0.0
                del self.waiting[0]
                self.draw()

    def draw(self) -> None:
        canvas = self._canvas
        if not self.waiting:
            canvas.node.hide()
            return
        canvas.node.show()
        height = (
            widgets.height_of(canvas, self.waiting[0], NOTICE_WIDTH - 2 * theme.M, MOST_NOTICE_HEIGHT) + 2 * theme.S
        )
        box = Box(canvas.area.right - theme.L - NOTICE_WIDTH, NOTICE_TOP, NOTICE_WIDTH, height)
        with canvas.painting():
            canvas.box(box, theme.WHITE, radius=theme.XS)
            widgets.paragraph(canvas, self.waiting[0], box.inset(theme.M, theme.S), colour=theme.INK)


def draw_progress(canvas: Canvas, title: str, doing: str, share: float) -> None:
    area = canvas.area
    bar = Box.around(area.x, area.y + theme.L, 480, 6)
    with canvas.painting():
        canvas.box(area.inset(-2), theme.INK)
        canvas.text(title, bar.left, bar.top - theme.XL, theme.TITLE, fit=bar.width)
        widgets.bar(canvas, bar, share)
        canvas.text(doing, bar.left, bar.bottom + theme.L, theme.CAPTION, theme.MUTED)
