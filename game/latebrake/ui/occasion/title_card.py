"""What is written over the fly-over: the circuit, the conditions, the race, and where on the map the camera is."""

from latebrake.race.plan import Contest
from latebrake.race.view import RaceView
from latebrake.scene.cars.livery import liveries_of
from latebrake.ui.kit import theme, widgets, wording
from latebrake.ui.kit.box import Box
from latebrake.ui.kit.canvas import Align, Canvas
from latebrake.ui.kit.circuit_map import CircuitMap

TOP_BAR, BOTTOM_BAR = 48, 92
MAP_SIZE = (150, 112)
LEFT = theme.XL + theme.M


def facts_of(race: RaceView) -> list[str]:
    plan, conditions = race.plan, race.plan.conditions
    laps = "Last car out" if plan.event is Contest.ELIMINATION else f"{plan.laps} lap{'s' * (plan.laps > 1)}"
    weather = f"{conditions.light}, {conditions.weather}".capitalize()
    return [weather, wording.distance(race.circuit.length), laps, plan.mode.title()]


def draw_title_card(canvas: Canvas, race: RaceView, title: str, place: tuple[float, float], is_grid: bool) -> None:
    """`title` is the event's, if it has one of its own."""
    area, circuit = canvas.area, race.circuit
    canvas.box(Box(-2, -2, area.width + 4, TOP_BAR + 2), theme.INK)
    heading = race.plan.event.title() if title == circuit.title else title
    canvas.text(heading, LEFT, TOP_BAR / 2, theme.LABEL, theme.ACCENT, fit=area.width / 2)
    bar = Box(-2, area.bottom - BOTTOM_BAR, area.width + 4, BOTTOM_BAR + 2)
    canvas.box(bar, theme.INK)
    canvas.box(Box(LEFT - theme.M - theme.XS, bar.top + 17, 6, 58), theme.ACCENT, theme.SLANT)
    room = area.width - 2 * LEFT - MAP_SIZE[0] - theme.XL
    canvas.text(circuit.title, LEFT, bar.top + 32, theme.TITLE, fit=room)
    x = float(LEFT - 3)
    for number, fact in enumerate(facts_of(race)):
        if number:
            canvas.disc(x - theme.M + 2, bar.top + 67, 2, theme.ACCENT)
        x = canvas.text(fact, x, bar.top + 67, theme.LABEL, theme.MUTED).right + 2 * theme.M - 4

    card = Box(area.right - theme.XL - MAP_SIZE[0] - theme.L, area.bottom - MAP_SIZE[1] - theme.XL, 0, 0)
    card = card._replace(width=MAP_SIZE[0] + theme.L, height=MAP_SIZE[1] + theme.L)
    canvas.box(card, theme.INK, radius=theme.S)
    chart = CircuitMap(circuit, card.inset(12))
    chart.draw_loop(canvas)
    if dot := chart.place(*place):
        canvas.disc(*dot, 9, theme.INK)
        canvas.disc(*dot, 6.5, theme.ACCENT)
    if is_grid and len(race.cars) > 1:
        _draw_grid_places(canvas, race, bar.top)


def _draw_grid_places(canvas: Canvas, race: RaceView, bottom: float) -> None:
    entries, liveries = race.plan.entries, liveries_of(race.plan.entries)
    for row, car in enumerate(reversed(race.plan.people)):
        strip = Box(theme.XL, bottom - (row + 1) * 38 - theme.S, 280, 34)
        widgets.panel(canvas, strip)
        left = widgets.number_plate(canvas, strip.left + theme.M, strip.y, liveries[car]).right + theme.S + theme.XS
        words = f"{wording.ordinal(entries[car].slot + 1)} of {len(entries)}"
        place = canvas.text(words, strip.right - theme.M, strip.y, theme.LABEL, theme.ACCENT, Align.RIGHT)
        canvas.text(entries[car].name, left, strip.y, theme.LABEL, fit=place.left - left - theme.S)
