"""The cars on the HUD's map."""

from collections.abc import Sequence

from latebrake.race.view import RaceView
from latebrake.scene.cars.livery import Livery
from latebrake.ui.kit import theme
from latebrake.ui.kit.canvas import Canvas
from latebrake.ui.kit.circuit_map import CircuitMap

RADIUS, OWN_RADIUS = 3.0, 5.0


def draw_cars(canvas: Canvas, chart: CircuitMap, race: RaceView, liveries: Sequence[Livery], seat: int) -> None:
    """In a pack, each lies over the one behind it, and the followed car over all, in a white ring."""
    rings = {seat: theme.WHITE, race.endangered(): theme.LOSS}
    for index in sorted(race.running(), key=lambda index: (index == seat, -race.cars[index].place)):
        car, (first, second) = race.cars[index], liveries[index].colours
        if place := chart.place(car.position.x, car.position.y):
            radius = OWN_RADIUS if index == seat else RADIUS
            if index in rings:
                canvas.disc(*place, radius + 3, rings[index])
            canvas.disc(*place, radius + 1.2, theme.INK)
            canvas.disc(*place, radius, (*first, 1.0))
            if second != first:
                canvas.disc(*place, 0.55 * radius, (*second, 1.0))
