"""The buttons and guides for one finger."""

from latebrake.input.touch import BRAKE_BELOW, FULL_LOCK, HANDBRAKE_DOWN, HANDBRAKE_OUT, NITRO_ABOVE
from latebrake.race.view import CarView
from latebrake.ui.hud.gauges import MARGIN
from latebrake.ui.kit import theme, widgets
from latebrake.ui.kit.box import Box
from latebrake.ui.kit.canvas import Align, Canvas

BUTTON_WIDTH, BUTTON_HEIGHT = 92, 44
PAD = theme.faded(theme.INK, 0.75)
GUIDE = theme.faded(theme.WHITE, 0.55)


def button_boxes(area: Box, has_run_up: bool = False) -> dict[str, Box]:
    """A recovery spoils a flying lap, so there the last button starts another."""
    pitch, y = BUTTON_WIDTH + theme.M, MARGIN + BUTTON_HEIGHT / 2
    return {
        name: Box.around(area.x + (number - 1) * pitch, y, BUTTON_WIDTH, BUTTON_HEIGHT)
        for number, name in enumerate(("Camera", "Pause", "Retry" if has_run_up else "Recover"))
    }


def draw_buttons(canvas: Canvas, has_run_up: bool) -> None:
    for name, box in button_boxes(canvas.area, has_run_up).items():
        widgets.panel(canvas, box)
        canvas.text(name, box.x, box.y, theme.CAPTION, align=Align.CENTRE)


def draw_guides(canvas: Canvas, car: CarView) -> None:
    """The rail that the finger steers along. Under it is the brake, and high above it the nitro."""
    area = canvas.area
    reach, rail = FULL_LOCK * area.width, BRAKE_BELOW * area.height
    canvas.line((area.x - reach, rail), (area.x + reach, rail), 2, GUIDE)
    canvas.disc(area.x + car.steer * reach, rail, 11, theme.INK)
    canvas.disc(area.x + car.steer * reach, rail, 9, theme.ACCENT)
    for side, angle in ((-1, widgets.LEFT), (1, widgets.RIGHT)):
        widgets.chevron(canvas, area.x + side * (reach + theme.M), rail, angle, theme.WHITE, 8)
        _draw_handbrake(canvas, side, car.handbrake and car.steer * side > 0)
    _draw_zone(canvas, "Nitro", NITRO_ABOVE * area.height, -1, car.nitro)
    _draw_zone(canvas, "Brake", rail, 1, car.brake > 0)


def _draw_handbrake(canvas: Canvas, side: int, active: bool) -> None:
    area, (near, far), (top, bottom) = canvas.area, HANDBRAKE_OUT, HANDBRAKE_DOWN
    x, y = area.x + side * area.width * (near + far) / 2, area.height * (top + bottom) / 2
    widgets.panel(canvas, Box.around(x, y, BUTTON_WIDTH + theme.S, BUTTON_HEIGHT), theme.ACCENT if active else PAD)
    canvas.text("Handbrake", x, y, theme.CAPTION, theme.INK if active else theme.WHITE, Align.CENTRE)


def _draw_zone(canvas: Canvas, name: str, edge: float, side: int, active: bool) -> None:
    """A mark at the left of the window where the zone begins, and its name on the zone's side of that."""
    canvas.box(Box(0, edge - 1, 2 * BUTTON_WIDTH, 2), theme.WHITE, fade=1.0)
    box = Box.around(MARGIN + BUTTON_WIDTH / 2, edge + side * (theme.M + theme.XS), BUTTON_WIDTH, 26)
    widgets.panel(canvas, box, theme.ACCENT if active else theme.PANEL)
    colour = theme.INK if active else theme.WHITE
    widgets.chevron(canvas, box.left + theme.M + 2, box.y, side * widgets.DOWN, colour, 4)
    canvas.text(name, box.x + theme.S, box.y, theme.CAPTION, colour, Align.CENTRE)


def draw_primer(canvas: Canvas) -> None:
    words, area = "Slide a finger to steer. The throttle is automatic.", canvas.area
    strip = Box.around(area.x, area.bottom - MARGIN - theme.M, canvas.width_of(words, theme.VALUE) + theme.XL, 32)
    widgets.panel(canvas, strip)
    canvas.text(words, strip.x, strip.y, theme.VALUE, align=Align.CENTRE)
