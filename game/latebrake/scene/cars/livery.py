"""What tells the cars of a race apart: a number each, and a second colour for those that share a paint."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum

import numpy as np

from latebrake.driving.design import Paint
from latebrake.race.plan import Entry
from latebrake.scene import palette
from latebrake.scene.palette import Colour
from latebrake.scene.render.geoms import Rows
from latebrake.scene.render.mesh import Array, floats


class Pattern(Enum):
    """Planes (x, y, z, distance) cut the body, and the colour changes at each. Both colours show from every side."""

    QUARTERS = ((0, 1, 0, 0), (1, 0, -0.6, -0.75))
    SLASHES = ((1, 1.4, 0, -1.6), (1, 1.4, 0, -0.3), (1, 1.4, 0, 1.0))


# For the second, third and fourth car in each paint. No two colours are paired twice.
SECOND_PAINTS = {
    Paint.ORANGE: (Paint.BLACK, Paint.WHITE, Paint.BLUE),
    Paint.BLUE: (Paint.YELLOW, Paint.PINK, Paint.GREEN),
    Paint.YELLOW: (Paint.BLACK, Paint.RED, Paint.GREEN),
    Paint.GREEN: (Paint.WHITE, Paint.BLACK, Paint.ORANGE),
    Paint.PINK: (Paint.BLACK, Paint.WHITE, Paint.YELLOW),
    Paint.WHITE: (Paint.BLUE, Paint.BLACK, Paint.TEAL),
    Paint.VIOLET: (Paint.GREEN, Paint.YELLOW, Paint.WHITE),
    Paint.TEAL: (Paint.ORANGE, Paint.VIOLET, Paint.YELLOW),
    Paint.RED: (Paint.WHITE, Paint.BLUE, Paint.TEAL),
    Paint.BLACK: (Paint.RED, Paint.TEAL, Paint.VIOLET),
    Paint.GOLD: (Paint.BLACK, Paint.WHITE, Paint.BLUE),
}


@dataclass(frozen=True, slots=True)
class Livery:
    paint: Paint
    number: int = 1
    second: Paint | None = None
    pattern: Pattern = Pattern.QUARTERS

    @property
    def colours(self) -> tuple[Colour, Colour]:
        """The same one twice, if it has no second."""
        return palette.PAINTS[self.paint], palette.PAINTS[self.second or self.paint]


def liveries_of(entries: Sequence[Entry]) -> list[Livery]:
    """The first car in each paint wears it plain, so a player's car is as in the garage."""
    worn: Counter[Paint] = Counter()
    liveries = []
    for number, entry in enumerate(entries, 1):
        paint = entry.car.paint
        seconds, before = SECOND_PAINTS[paint], worn[paint]
        second = seconds[(before - 1) % len(seconds)] if before else None
        liveries.append(Livery(paint, number, second, list(Pattern)[number % len(Pattern)]))
        worn[paint] += 1
    return liveries


def two_tone(panels: Rows, livery: Livery) -> Rows:
    """Painted panels, with the livery's pattern on them."""
    if livery.second is None:
        return panels
    planes = floats(livery.pattern.value)
    for plane in planes:
        panels = cut(panels, plane)
    crossed = (panels["vertex"].mean(axis=1) @ planes[:, :3].T > planes[:, 3]).sum(axis=1)
    panels["color"][crossed % 2 == 1, :, :3] = palette.PAINTS[livery.second]
    return panels


def cut(rows: Rows, plane: Array) -> Rows:
    """Each triangle that crosses the plane becomes three that do not."""
    heights = rows["vertex"] @ plane[:3] - plane[3]
    crosses = (heights.min(axis=1) < -1e-4) & (heights.max(axis=1) > 1e-4)
    above = heights[crosses] > 0
    alone = (above == (above.sum(axis=1, keepdims=True) == 1)).argmax(axis=1)
    turned = np.flatnonzero(crosses)[:, None], (alone[:, None] + np.arange(3)) % 3
    numbers = rows.view(np.float32).reshape(-1, 3, rows.itemsize // 4)  # far quicker to shuffle than records
    (a, b, c), (at_a, at_b, at_c) = numbers[turned].transpose(1, 0, 2), heights[turned].T[..., None]
    ab, ac = a + (b - a) * (at_a / (at_a - at_b)), a + (c - a) * (at_a / (at_a - at_c))
    pieces = np.stack([a, ab, ac, ab, b, c, ab, c, ac], axis=1)
    return np.concatenate([numbers[~crosses].ravel(), pieces.ravel()]).view(rows.dtype).reshape(-1, 3)
