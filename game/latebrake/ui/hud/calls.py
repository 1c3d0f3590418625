"""The big messages in the middle: the countdown, trouble, and the finish."""

import math
from typing import NamedTuple

from latebrake.race.recovery import PENALTY_S
from latebrake.race.view import CarView, RaceView
from latebrake.ui.kit import theme, widgets, wording
from latebrake.ui.kit.box import Box
from latebrake.ui.kit.canvas import CAP_HEIGHT, Align, Canvas
from latebrake.ui.kit.theme import Colour, Style

CALL_TOP = 0.145  # of the window's height: under the touch buttons, and above the road
RUN_UP = 3.0  # m before a missed gate, since it only counts when crossed forwards
ARROW_STEP = math.pi / 24
RECOVER = f"Recover +{PENALTY_S:.0f} sec"


class Call(NamedTuple):
    words: str
    fill: Colour = theme.ACCENT
    detail: str = ""
    style: Style = theme.TITLE
    arrow: float | None = None  # rad clockwise from straight ahead
    offers_recovery: bool = False
    hint: tuple[tuple[str, ...], str] = ((), "")  # other keys to offer, and what they do
    share: float | None = None  # of a bar along its foot
    top: float = CALL_TOP


def countdown_call(seconds: float, has_buttons: bool) -> Call:
    """Above the start lights, and so smaller where the touch buttons are over it."""
    words, fill = (f"{seconds:.0f}", theme.WHITE) if seconds else ("Go", theme.ACCENT)
    return Call(words, fill, top=0.125) if has_buttons else Call(words, fill, style=theme.HERO, top=0.03)


def penalty_call(race: RaceView, culprit: int, seat: int) -> Call | None:
    """For the driver who has just been penalised, and for the one who was hit."""
    entries, penalties = race.plan.entries, race.cars[culprit].timing.penalties
    for penalty in penalties[-1:]:
        if culprit == seat:
            return Call(f"+{penalty.seconds:.0f} seconds", theme.LOSS, penalty.reason)
        if penalty.victim == entries[seat].name:
            return Call(f"{entries[culprit].name} +{penalty.seconds:.0f} sec", theme.WHITE, penalty.reason)
    return None


def trouble_call(race: RaceView, car: CarView) -> Call | None:
    """What the driver must put right, if anything."""
    if car.finished:
        return None
    if car.missed_gate:
        gate, nose = race.circuit.course.gate_after(car.next_gate), car.rotation.get_right()
        east, north = gate.x - gate.east * RUN_UP - car.position.x, gate.y - gate.north * RUN_UP - car.position.y
        turn = math.atan2(nose.y, nose.x) - math.atan2(north, east)
        if math.isfinite(turn):
            back = f"Go back {wording.distance(math.hypot(east, north))}"
            return Call("Missed gate", theme.LOSS, back, theme.TITLE, round(turn / ARROW_STEP) * ARROW_STEP, True)
    if car.wrong_way:
        return Call("Wrong way", theme.LOSS, "Turn round", arrow=math.pi, offers_recovery=True)
    return None


def draw_call(canvas: Canvas, call: Call, recovery_keys: tuple[str, ...], recovery: str) -> None:
    height = call.style.size * CAP_HEIGHT + theme.L
    arrow_room = 0 if call.arrow is None else theme.XL + theme.S
    width = max(canvas.width_of(call.words, call.style) + 2 * theme.L + arrow_room, height)
    plate = Box(canvas.area.x - width / 2, canvas.area.height * call.top, width, height)
    widgets.panel(canvas, plate, call.fill)
    canvas.text(
        call.words, plate.x + arrow_room / 2 - call.style.size / 32, plate.y, call.style, theme.INK, Align.CENTRE
    )
    if call.share is not None:
        foot = Box(plate.left + theme.S, plate.bottom - 7, plate.width - theme.L, 4)
        widgets.bar(canvas, foot, call.share, theme.INK, theme.faded(theme.INK, 0.2))
    if call.arrow is not None:
        _draw_arrow(canvas, plate.left + theme.XL - theme.XS, plate.y, call.arrow + widgets.UP)
    keys, offer = (recovery_keys, recovery) if call.offers_recovery else call.hint
    offer_room = widgets.hint_width(canvas, keys, offer) + theme.M * bool(call.detail) if offer else 0
    if call.detail or offer:
        width = canvas.width_of(call.detail, theme.VALUE) + offer_room + 2 * theme.M
        strip = Box.around(plate.x - theme.SLANT * (height / 2 + 18), plate.bottom + 18, max(width, plate.width), 32)
        widgets.panel(canvas, strip)
        detail = canvas.text(call.detail, strip.x - width / 2 + theme.M, strip.y, theme.VALUE)
        if offer:
            widgets.hint(canvas, keys, offer, detail.right + theme.M * bool(call.detail), strip.y)


def _draw_arrow(canvas: Canvas, x: float, y: float, angle: float) -> None:
    across, down = math.cos(angle), math.sin(angle)
    canvas.line((x - 14 * across, y - 14 * down), (x + 13 * across, y + 13 * down), 5.5, theme.INK)
    widgets.chevron(canvas, x + 9 * across, y + 9 * down, angle, theme.INK, 11)
