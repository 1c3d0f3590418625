"""The buttons and guides for one finger."""

from game.driving.controls import Controls
from game.ui.hud.gauges import MARGIN
from game.ui.input.touch import BRAKE_BELOW, FULL_LOCK, NITRO_ABOVE
from game.ui.kit import theme, widgets
from game.ui.kit.box import Box
from game.ui.kit.canvas import Align, Canvas

BUTTONS = ("Camera", "Pause", "Recover")
BUTTON_WIDTH, BUTTON_HEIGHT = 92, 44
GUIDE = theme.faded(theme.WHITE, 0.55)


def button_boxes(area: Box) -> dict[str, Box]:
    pitch, y = BUTTON_WIDTH + theme.M, MARGIN + BUTTON_HEIGHT / 2
    return {
        name: Box.around(area.x + (number - 1) * pitch, y, BUTTON_WIDTH, BUTTON_HEIGHT)
        for number, name in enumerate(BUTTONS)
    }


def draw_buttons(canvas: Canvas) -> None:
    for name, box in button_boxes(canvas.area).items():
        widgets.panel(canvas, box)
        canvas.text(name, box.x, box.y, theme.CAPTION, align=Align.CENTRE)


def draw_guides(canvas: Canvas, controls: Controls) -> None:
    """The rail that the finger steers along. Under it is the brake, and high above it the nitro."""
    area = canvas.area
    reach, rail = FULL_LOCK * area.width, BRAKE_BELOW * area.height
    canvas.line((area.x - reach, rail), (area.x + reach, rail), 2, GUIDE)
    canvas.disc(area.x + controls.steer * reach, rail, 11, theme.INK)
    canvas.disc(area.x + controls.steer * reach, rail, 9, theme.ACCENT)
    for side, angle in ((-1, widgets.LEFT), (1, widgets.RIGHT)):
        widgets.chevron(canvas, area.x + side * (reach + theme.M), rail, angle, theme.WHITE, 8)
    _draw_zone(canvas, "Brake", area.x, rail + theme.XL + theme.S, widgets.DOWN, controls.brake > 0)
    nitro_x = area.x + reach + theme.M
    _draw_zone(canvas, "Nitro", nitro_x, NITRO_ABOVE * area.height - theme.M, widgets.UP, controls.nitro)


def _draw_zone(canvas: Canvas, name: str, x: float, y: float, angle: float, active: bool) -> None:
    box = Box.around(x, y, BUTTON_WIDTH, 26)
    widgets.panel(canvas, box, theme.ACCENT if active else theme.faded(theme.INK, 0.5))
    colour = theme.INK if active else theme.WHITE
    widgets.chevron(canvas, box.left + theme.M + 2, y, angle, colour, 4)
    canvas.text(name, box.x + theme.S, y, theme.CAPTION, colour, Align.CENTRE)
