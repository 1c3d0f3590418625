"""A car's figures, and how they differ from another's."""

from latebrake.career.figures import figures_of
from latebrake.driving.catalogue import car_names
from latebrake.driving.setup import MAX_UPGRADE, CarSetup
from latebrake.ui.kit import theme, widgets, wording
from latebrake.ui.kit.box import Box
from latebrake.ui.kit.canvas import Canvas
from latebrake.ui.settings import Units

HEIGHT = 132


def draw_figures(canvas: Canvas, heading: str, before: CarSetup, after: CarSetup, units: Units, room: Box) -> None:
    """Along the bottom of the room. A full bar is the best that any fully tuned car has."""
    inside = widgets.card(canvas, Box(room.left, room.bottom - HEIGHT, room.width, HEIGHT))
    canvas.text(heading, inside.left, inside.top + theme.S, theme.CAPTION, theme.ACCENT, fit=inside.width)
    tuned = [
        figures_of(CarSetup(model, power=MAX_UPGRADE, brakes=MAX_UPGRADE, tyres=MAX_UPGRADE)) for model in car_names()
    ]
    # In the order of Figures: the name, the unit, how many of those to one, and the decimals.
    columns = (
        ("Speed", units, units.of(1.0), 0),
        ("Pull", "g", 1, 2),
        ("Braking", "g", 1, 2),
        ("Cornering", "g", 1, 2),
        ("Tyre life", "%", 100, 0),
    )
    pitch = (inside.width + theme.M) / len(columns)
    figures = zip(columns, figures_of(before), figures_of(after), map(max, *tuned), strict=True)
    for number, ((name, unit, scale, decimals), old, new, best) in enumerate(figures):
        bar = Box(inside.left + number * pitch, inside.top + 70, pitch - theme.M, 6)
        canvas.text(name, bar.left, bar.top - 36, theme.CAPTION, theme.MUTED)
        canvas.text(f"{new * scale:.{decimals}f} {unit}", bar.left, bar.top - 15, theme.TIME)
        change = round(new * scale, decimals) - round(old * scale, decimals)
        colour = theme.GAIN if change > 0 else theme.LOSS
        widgets.bar(canvas, bar, max(old, new) / best, colour if change else theme.WHITE)
        widgets.bar(canvas, bar, min(old, new) / best, theme.WHITE, theme.faded(theme.WHITE, 0.0))
        if change:
            canvas.text(wording.gap(change, decimals), bar.left, bar.bottom + theme.M, theme.TIME, colour)
