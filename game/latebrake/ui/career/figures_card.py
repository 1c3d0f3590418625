"""A car's figures, and how they differ from another's."""

from latebrake.career.figures import figures_of
from latebrake.driving.catalogue import car_names
from latebrake.driving.setup import MAX_UPGRADE, CarSetup
from latebrake.driving.specs import Mode
from latebrake.ui.career import drawing
from latebrake.ui.kit import theme, widgets, wording
from latebrake.ui.kit.box import Box
from latebrake.ui.kit.canvas import Align, Canvas
from latebrake.ui.settings import Units

HEIGHT = 132


def draw_car_tags(canvas: Canvas, car: CarSetup, room: Box) -> None:
    """What kind of car it is, in a line above the figures."""
    design = car.tuned()
    tags = [f"{design.league} class", f"{design.drive}-wheel drive"]
    tags += [f"{design.engine.power:.0f} kW", f"{design.mass:,.0f} kg"]
    drawing.draw_tags(canvas, tags, room.left + theme.XS, room.bottom - HEIGHT - theme.S - drawing.TAG_HEIGHT)


def draw_figures(
    canvas: Canvas, heading: str, before: CarSetup, after: CarSetup, mode: Mode, units: Units, room: Box
) -> None:
    """Along the bottom of the room. A full bar is the best that any fully tuned car has."""
    inside = widgets.card(canvas, Box(room.left, room.bottom - HEIGHT, room.width, HEIGHT))
    y = inside.top + theme.S
    right = canvas.text(mode, inside.right, y, theme.CAPTION, theme.MUTED, Align.RIGHT).left
    canvas.text(heading, inside.left, y, theme.CAPTION, theme.ACCENT, fit=right - inside.left - theme.S)
    tuned = [
        figures_of(CarSetup(model, power=MAX_UPGRADE, brakes=MAX_UPGRADE, tyres=MAX_UPGRADE), mode)
        for model in car_names()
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
    figures = zip(columns, figures_of(before, mode), figures_of(after, mode), map(max, *tuned), strict=True)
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
