"""What a driver is told before the start: the keys, and what the driving line's marks mean."""

from latebrake.input.bindings import Action, Device
from latebrake.race.plan import Contest
from latebrake.race.view import RaceView
from latebrake.scene import palette
from latebrake.scene.line_marks import LineShown
from latebrake.ui.hud import gauges, touch_layout
from latebrake.ui.kit import theme, widgets
from latebrake.ui.kit.box import Box
from latebrake.ui.kit.canvas import Canvas
from latebrake.ui.place import Place

KEYS = {
    "Accelerate": (Action.THROTTLE,),
    "Brake": (Action.BRAKE,),
    "Steer": (Action.LEFT, Action.RIGHT),
    "Handbrake": (Action.HANDBRAKE,),
    "Nitro": (Action.NITRO,),
}
MANUAL_KEYS = KEYS | {"Gear down, up": (Action.GEAR_DOWN, Action.GEAR_UP)}
MARKS = {"Go": palette.LINE_GO, "Lift": palette.ACCENT, "Brake": palette.LINE_BRAKE}
MARK_WIDTH = 22


def draw_primer(canvas: Canvas, race: RaceView, seat: int, place: Place) -> None:
    shell = place.shell
    has_line = race.circuit.course.has_laps and race.plan.event is not Contest.DRIFT
    if has_line and shell.settings.driving_line is not LineShown.OFF:
        _draw_line_legend(canvas, canvas.area.bottom - gauges.MARGIN - (50 if shell.touch else theme.M))
    if shell.device is Device.TOUCH:
        touch_layout.draw_primer(canvas)
    else:
        named = MANUAL_KEYS if race.plan.has_manual_gearbox(seat) else KEYS
        keys = {name: place.keys_for(*actions) for name, actions in named.items()}
        if place.is_shared and named is MANUAL_KEYS:
            del keys["Steer"]  # a pane has room for five rows
        bottom = gauges.rev_plate(canvas).top - gauges.STRIP_PITCH - theme.S
        widgets.key_card(canvas, keys, canvas.area.right - gauges.MARGIN, bottom)


def _draw_line_legend(canvas: Canvas, y: float) -> None:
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
