"""What the driving line's marks mean, shown before the start."""

from latebrake.scene import palette
from latebrake.ui.kit import theme, widgets
from latebrake.ui.kit.box import Box
from latebrake.ui.kit.canvas import Canvas

MARKS = {"Go": palette.LINE_GO, "Lift": palette.ACCENT, "Brake": palette.LINE_BRAKE}
MARK_WIDTH = 22


def draw_line_legend(canvas: Canvas, y: float) -> None:
    widths = [MARK_WIDTH + theme.S + canvas.width_of(name, theme.CAPTION) + theme.M for name in MARKS]
    strip = Box.around(canvas.area.x, y, sum(widths) + theme.M, 28)
    widgets.panel(canvas, strip)
    left = strip.left + theme.M
    for number, ((name, colour), width) in enumerate(zip(MARKS.items(), widths, strict=True)):
        if colour is palette.LINE_BRAKE:
            canvas.box(Box(left, y - 5, MARK_WIDTH, 10), (*colour, 1.0))
        else:
            widgets.chevron(canvas, left + MARK_WIDTH / 2, y, widgets.UP, (*colour, 1.0), 6 + 2 * number)
        canvas.text(name, left + MARK_WIDTH + theme.S, y, theme.CAPTION)
        left += width
