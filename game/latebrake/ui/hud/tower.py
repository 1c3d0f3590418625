"""The order, down the left of the HUD. A long one is cut to the cars round the one that is followed."""

from collections.abc import Container

from latebrake.race.plan import Contest
from latebrake.race.view import RaceView
from latebrake.scene.cars.livery import liveries_of
from latebrake.ui.hud.gauges import MARGIN, PLATE_HEIGHT
from latebrake.ui.kit import theme, widgets, wording
from latebrake.ui.kit.box import Box
from latebrake.ui.kit.canvas import Align, Canvas

TOP = MARGIN + PLATE_HEIGHT + theme.XS
WIDTH, PITCH = 184, 19
DRIVING_ROWS = 5  # more would hide the way into a left-hand corner
COMPACT_ROWS = 3


def rows_above(bottom: float) -> int:
    return int((bottom - TOP - theme.M) / PITCH)


def places_shown(own: int, cars: int, rows: int, ends: Container[int]) -> list[int]:
    """Its own, those next to it, the `ends` that matter, and then the nearest others."""
    by_interest = sorted(range(1, cars + 1), key=lambda place: min(abs(place - own), 1.5 if place in ends else cars))
    return sorted(by_interest[:rows])


def draw_tower(canvas: Canvas, race: RaceView, seat: int, rows: int) -> list[tuple[Box, int]]:
    """Returns each row, and its car."""
    order, liveries = race.order(), liveries_of(race.plan.entries)
    own, last, running = order.index(seat) + 1, race.endangered(), len(race.running())
    listed = len(order) if rows > DRIVING_ROWS else max(running, own)
    places = places_shown(own, listed, rows, (1,) if last is None else (1, running))
    canvas.box(Box(MARGIN, TOP, WIDTH, len(places) * PITCH + 4), theme.PANEL, radius=2)
    drawn = []
    for row, place in enumerate(places):
        strip, car = Box(MARGIN, TOP + 2 + row * PITCH, WIDTH, PITCH), order[place - 1]
        if row and place > places[row - 1] + 1:
            canvas.box(Box(strip.left + theme.XS, strip.top - 0.5, WIDTH - theme.S, 1), theme.MUTED)
        strong, quiet = theme.MUTED if place > running else theme.WHITE, theme.MUTED
        if car in (seat, last):
            canvas.box(strip.inset(2, 0), theme.LOSS if car == last else theme.WHITE, radius=1)
            strong = quiet = theme.INK
        canvas.text(str(place), strip.left + 14, strip.y, theme.CAPTION, quiet, Align.CENTRE)
        left = widgets.number_plate(canvas, strip.left + 27, strip.y, liveries[car]).right + 6
        right = canvas.text(
            _standing(race, car, order[0]), strip.right - 6, strip.y, theme.CAPTION, quiet, Align.RIGHT
        ).left
        canvas.text(race.plan.entries[car].name, left, strip.y, theme.CAPTION, strong, fit=right - left - 2)
        drawn.append((strip, car))
    return drawn


def _standing(race: RaceView, car: int, leader: int) -> str:
    if race.plan.event is Contest.DRIFT:
        return wording.points(race.cars[car].score)
    if race.cars[car].is_out:
        return "Out"
    if car == race.endangered():
        return "Last"
    behind_s = race.cars[car].timing.behind(race.cars[leader].timing)
    return "" if behind_s is None else wording.gap(behind_s, 1 if behind_s < 100 else 0)
