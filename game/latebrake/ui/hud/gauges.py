"""The HUD's plates. Each function draws one from plain values."""

from latebrake.driving.gearbox import CHANGE_UP
from latebrake.ui.kit import theme, widgets, wording
from latebrake.ui.kit.box import Box
from latebrake.ui.kit.canvas import Align, Canvas
from latebrake.ui.settings import Units

MARGIN = theme.L
PLATE_HEIGHT = 56
STRIP_HEIGHT = 22
STRIP_PITCH = STRIP_HEIGHT + 2
TIMER_WIDTH, SPEED_WIDTH = 176, 164
REV_ROWS = 2  # of strips, above the speed
REV_STEPS, RED_STEPS = 12, 2
SHIFT_NOW = CHANGE_UP - 0.04  # a person needs a moment


def _under(plate: Box, row: int) -> Box:
    """The strips below a plate follow its lean; negative rows are above it."""
    top = plate.bottom + 2 + row * STRIP_PITCH if row >= 0 else plate.top + row * STRIP_PITCH
    return Box(plate.left - theme.SLANT * (top + STRIP_HEIGHT / 2 - plate.y), top, plate.width, STRIP_HEIGHT)


def draw_place(canvas: Canvas, place: int, cars: int, lap: str) -> None:
    """`lap` is such as `2/3`, or empty where there are no laps."""
    left = float(MARGIN + theme.XS)
    if cars > 1:
        width = 84 + 28 * (place > 9) + 13 * (cars > 9)
        plate = Box(left, MARGIN, width, PLATE_HEIGHT)
        widgets.panel(canvas, plate, theme.ACCENT)
        figure = canvas.text(str(place), plate.left + 12, plate.y, theme.FIGURE, theme.INK)
        canvas.text(f"/{cars}", figure.right + theme.XS, plate.y + 10.5, theme.HEADING, theme.INK)
        left = plate.right + 2
    if lap:
        plate = Box(left, MARGIN, max(canvas.width_of(lap, theme.HEADING) + 2 * theme.M, 62), PLATE_HEIGHT)
        widgets.panel(canvas, plate)
        canvas.text("Lap", plate.left + theme.M + 2, plate.y - 14, theme.CAPTION, theme.MUTED)
        canvas.text(lap, plate.left + theme.M - 2, plate.y + 10.5, theme.HEADING)


def draw_task(canvas: Canvas, name: str, share: float) -> None:
    plate = Box(MARGIN + theme.XS, MARGIN, TIMER_WIDTH, PLATE_HEIGHT)
    widgets.panel(canvas, plate)
    canvas.text(name, plate.left + theme.M + 2, plate.y - 9, theme.HEADING)
    widgets.bar(canvas, Box(plate.left + theme.M - 2, plate.y + 10, plate.width - 2 * theme.M, 8), share)


def timer_plate(canvas: Canvas) -> Box:
    return Box(canvas.area.right - MARGIN - TIMER_WIDTH, MARGIN, TIMER_WIDTH, 40)


def draw_timer(canvas: Canvas, label: str, seconds: float) -> None:
    draw_readout(canvas, label, wording.clock(seconds, 2 if seconds < 600 else 0))


def draw_readout(canvas: Canvas, label: str, reading: str, fill: theme.Colour = theme.PANEL) -> None:
    plate, (strong, quiet) = timer_plate(canvas), _inks_on(fill)
    widgets.panel(canvas, plate, fill)
    canvas.text(label, plate.left + 12, plate.y + 4, theme.CAPTION, quiet)
    canvas.text(reading, plate.right - 14, plate.y, theme.HEADING, strong, Align.RIGHT)


def _inks_on(fill: theme.Colour) -> tuple[theme.Colour, theme.Colour]:
    """A strong one and a quiet one."""
    return (theme.WHITE, theme.MUTED) if fill is theme.PANEL else (theme.INK, theme.INK)


def draw_time_strip(canvas: Canvas, row: int, label: str, time: str, fill: theme.Colour = theme.PANEL) -> None:
    strip = _under(timer_plate(canvas), row)
    widgets.panel(canvas, strip, fill)
    strong, quiet = _inks_on(fill)
    canvas.text(label, strip.left + 12, strip.y, theme.CAPTION, quiet)
    canvas.text(time, strip.right - 12, strip.y, theme.TIME, strong, Align.RIGHT)


def draw_delta(canvas: Canvas, row: int, label: str, seconds: float) -> None:
    draw_time_strip(canvas, row, label, wording.gap(seconds, 2), theme.LOSS if seconds > 0 else theme.GAIN)


def draw_retry(canvas: Canvas, keys: tuple[str, ...]) -> None:
    width = widgets.hint_width(canvas, keys, "Retry")
    strip = Box.around(canvas.area.x, MARGIN + theme.M, width + 2 * theme.M, 2 * theme.M)
    widgets.panel(canvas, strip)
    widgets.hint(canvas, keys, "Retry", strip.left + theme.M, strip.y)


def speed_plate(canvas: Canvas) -> Box:
    area = canvas.area
    top = area.bottom - MARGIN - STRIP_PITCH - PLATE_HEIGHT
    return Box(area.right - MARGIN - theme.S - SPEED_WIDTH, top, SPEED_WIDTH, PLATE_HEIGHT)


def rev_plate(canvas: Canvas) -> Box:
    top, bottom = (_under(speed_plate(canvas), row) for row in (-REV_ROWS, -1))
    return Box((top.left + bottom.left) / 2, top.top, top.width, bottom.bottom - top.top)


def draw_revs(canvas: Canvas, gear: str, revs: float, should_shift: bool) -> None:
    """A ramp of steps up to the red line. The gear lights up when it is time for the next."""
    plate = rev_plate(canvas)
    widgets.panel(canvas, plate)
    window = Box(plate.right - 44, plate.top, 44, plate.height)
    if should_shift:
        widgets.panel(canvas, window, theme.ACCENT)
    canvas.text(gear, window.x - 2, window.y, theme.TITLE, theme.INK if should_shift else theme.ACCENT, Align.CENTRE)
    lit, left, foot = round(revs * REV_STEPS), plate.left + 10, plate.bottom - 9
    for step in range(REV_STEPS):
        colour, height = theme.LOSS if step >= REV_STEPS - RED_STEPS else theme.WHITE, 6 + 2 * step
        box = Box(left + 8.6 * step + theme.SLANT * height / 2, foot - height, 6, height)
        canvas.box(box, colour if step < lit else theme.faded(colour, 0.2), theme.SLANT)


def draw_speed(canvas: Canvas, speed: float, units: Units) -> None:
    plate = speed_plate(canvas)
    widgets.panel(canvas, plate)
    unit = canvas.text(units.value, plate.right - 50, plate.y + 14.5, theme.CAPTION, theme.MUTED)
    canvas.text(f"{units.of(speed):.0f}", unit.left - theme.S, plate.y, theme.FIGURE, align=Align.RIGHT)


def draw_meter(canvas: Canvas, row: int, label: str, share: float, colour: theme.Colour, is_lit: bool = False) -> None:
    """A labelled bar: row 0 is under the speed, and rows from −1 down stack above the revs."""
    strip = _under(speed_plate(canvas), row if row >= 0 else row - REV_ROWS)
    widgets.panel(canvas, strip, colour if is_lit else theme.PANEL)
    canvas.text(label, strip.left + 12, strip.y, theme.CAPTION, theme.INK if is_lit else theme.MUTED)
    colours = (theme.INK, theme.faded(theme.INK, 0.25)) if is_lit else (colour, theme.FAINT)
    widgets.bar(canvas, Box(strip.left + 72, strip.y - 4, strip.width - 84, 8), share, *colours)


def draw_notice(canvas: Canvas, words: str) -> None:
    """In the place of the first ailment."""
    strip = _under(speed_plate(canvas), -1 - REV_ROWS)
    widgets.panel(canvas, strip, theme.ACCENT)
    canvas.text(words, strip.x, strip.y, theme.CAPTION, theme.INK, Align.CENTRE)


def draw_car_title(canvas: Canvas, title: str) -> None:
    """Where the ailments will be."""
    strip = _under(speed_plate(canvas), -1 - REV_ROWS)
    widgets.panel(canvas, strip)
    canvas.text(title, strip.x, strip.y, theme.CAPTION, align=Align.CENTRE, fit=strip.width - theme.M)
