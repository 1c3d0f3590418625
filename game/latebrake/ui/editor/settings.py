"""What can be set by steps: of the selected point, or with none selected, of the whole circuit."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from latebrake.track.circuit import Theme
from latebrake.track.waypoints import MAX_BANK, MAX_JUMP, MAX_WIDTH, MIN_CLEARANCE, MIN_WIDTH
from latebrake.ui.editor.layout import Layout
from latebrake.ui.editor.sketch import Sketch, width_of
from latebrake.ui.kit import wording

WIDTHS = range(int(MIN_WIDTH), int(MAX_WIDTH) + 1)
BANKS = range(-int(MAX_BANK), int(MAX_BANK) + 1)
RADII = (0, 6, 8, 10, 12, 15, 20, 25, 30, 35, 40, 50, 60, 70, 80, 100, 120, 150, 200, 250, 300, 400, 500)
JUMPS = [half / 2 for half in range(int(2 * MAX_JUMP) + 1)]
GROWTH = 1.05
LEAST_SPAN, MOST_SPAN = 40.0, 40_000.0  # m


class Setting(NamedTuple):
    label: str
    value: str
    stepped: Callable[[int], Sketch]  # by −1 or +1
    about: str
    is_number: bool = True


def _step(value: float, ladder: Sequence[float], step: int) -> float:
    """The next rung, from a value that may lie between two."""
    beyond = [rung for rung in ladder if (rung - value) * step > 1e-6]
    return float(min(beyond, key=lambda rung: abs(rung - value), default=value))


def _figure(value: float, unit: str) -> str:
    return f"{round(value, 1) + 0.0:g}{unit}".replace("-", "−")


def point_settings(sketch: Sketch, index: int) -> list[Setting]:
    point = sketch.points[index]
    heights = range(math.floor(point.z) - 1, math.ceil(point.z) + 2)

    def widened(step: int) -> Sketch:
        half = _step(width_of(point), WIDTHS, step) / 2
        return sketch.with_point(index, right=half, left=half)

    return [
        Setting("Width", _figure(width_of(point), " m"), widened, "It blends from point to point."),
        Setting(
            "Height",
            _figure(point.z, " m"),
            lambda step: sketch.with_point(index, z=_step(point.z, heights, step)),
            "A higher road is drawn lighter.",
        ),
        Setting(
            "Bank",
            _figure(point.bank, "°"),
            lambda step: sketch.with_point(index, bank=_step(point.bank, BANKS, step)),
            "Plus for a left turn, minus for a right.",
        ),
        Setting(
            "Radius",
            _figure(point.radius, " m") if point.radius else "None",
            lambda step: sketch.with_point(index, radius=_step(point.radius or 0.0, RADII, step) or None),
            "Makes it a corner between straights.",
        ),
        Setting(
            "Jump",
            _figure(point.jump, " m") if point.jump else "None",
            lambda step: sketch.with_point(index, jump=_step(point.jump, JUMPS, step)),
            "The height of a ramp here.",
        ),
        Setting(
            "Surface",
            "Dirt" if point.dirt else "Asphalt",
            lambda _: sketch.with_point(index, dirt=not point.dirt),
            "From here to the next point.",
            is_number=False,
        ),
        Setting(
            "Tunnel",
            "Yes" if point.tunnel else "No",
            lambda _: sketch.with_point(index, tunnel=not point.tunnel),
            "From here to the next point.",
            is_number=False,
        ),
    ]


def circuit_settings(layout: Layout) -> list[Setting]:
    sketch, themes = layout.sketch, list(Theme)
    scenery = Setting(
        "Scenery",
        sketch.theme.title(),
        lambda step: replace(sketch, theme=themes[(themes.index(sketch.theme) + step) % len(themes)]),
        "The land round the circuit.",
        is_number=False,
    )
    if len(sketch.points) < 3:
        return [scenery]
    least, most = (pick(map(width_of, sketch.points)) for pick in (min, max))
    is_dirt = {point.dirt for point in sketch.points}
    x, y = sketch.places.T
    is_clockwise = (x * (np.roll(y, -1) - np.roll(y, 1))).sum() < 0

    def widened(step: int) -> Sketch:
        halves = (_step(width_of(point), WIDTHS, step) / 2 for point in sketch.points)
        points = (replace(point, right=half, left=half) for point, half in zip(sketch.points, halves, strict=True))
        return replace(sketch, points=tuple(points))

    def resized(step: int) -> Sketch:
        scaled, span = sketch.scaled(GROWTH**step), max(np.ptp(x), np.ptp(y))
        is_at_limit = span > MOST_SPAN if step > 0 else span < LEAST_SPAN
        is_too_tight = any(point.radius and point.radius <= MIN_CLEARANCE for point in scaled.points)
        return sketch if is_at_limit or is_too_tight else scaled

    return [
        scenery,
        Setting("Length", wording.distance(layout.road.length) if layout.road else "–", resized, "Scales the plan."),
        Setting(
            "Width",
            f"{least:.0f} m" if round(least) == round(most) else f"{least:.0f}–{most:.0f} m",
            widened,
            "Of every point.",
        ),
        Setting(
            "Surface",
            "Mixed" if len(is_dirt) > 1 else "Dirt" if True in is_dirt else "Asphalt",
            lambda _: sketch.with_all(dirt=True not in is_dirt),
            "Of the whole lap.",
            is_number=False,
        ),
        Setting("Turns", "Right" if is_clockwise else "Left", lambda _: sketch.reversed(), "Reverses the lap.", False),
    ]
