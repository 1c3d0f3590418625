"""Plots one telemetry column against the script's clock, with its bounds drawn in."""

import math
from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import ArrayLike

from latebrake.qa.checks import Check
from latebrake.qa.history import History
from latebrake.qa.report.markup import Markup, line, round_step, svg, tag
from latebrake.qa.scenario import Expectation, Scenario
from latebrake.race.telemetry import unit_of
from latebrake.track.geometry import Floats

WIDTH, HEIGHT = 340, 150
LEFT, RIGHT, TOP, BOTTOM = 46, WIDTH - 10, 24, HEIGHT - 20
LEAST_BAND = 5.0  # pixels, so that a bound on one moment or one value can be seen
STALL_S = 0.02  # a longer gap between ticks is a pause or a hitch

Judged = Sequence[tuple[Expectation, list[Check]]]


class Plot:
    def __init__(self, column: str, scenario: Scenario, history: History, judged: Judged) -> None:
        self._column, self._scenario, self._judged = column, scenario, judged
        self._times = history.times
        self._cars = sorted({check.car for _, checks in judged for check in checks}, reverse=True)
        self._values = history.column(column)
        bounds = [bound for expectation, _ in judged for bound in expectation.bounds]
        shown = np.r_[self._values[:, self._cars].ravel(), bounds]
        shown = shown[np.isfinite(shown)].clip(-1e12, 1e12)
        low, high = float(shown.min()), float(shown.max())
        margin = 0.1 * (high - low) if high - low > 1e-5 * max(abs(high), 1) else max(0.1 * abs(high), 1)
        self._low, self._high = low - margin, high + margin

    def draw(self) -> Markup:
        unit = unit_of(self._column)
        title = tag("text.title", self._column, tag("tspan", f"\u2002{unit}"), x=LEFT, y=14)
        traces = [self._trace(car) for car in self._cars]
        bands = [self._band(*each) for each in self._judged]
        return svg("plot", WIDTH, HEIGHT, self._column, title, self._axes(), self._stalls(), bands, traces)

    def _x(self, seconds: ArrayLike) -> Floats:
        return np.asarray(np.interp(np.asarray(seconds, float), (0, self._scenario.seconds), (LEFT, RIGHT)))

    def _y(self, values: ArrayLike) -> Floats:
        return np.asarray(np.interp(np.asarray(values, float), (self._low, self._high), (BOTTOM, TOP)))

    def _axes(self) -> Iterator[Markup]:
        step = round_step(self._high - self._low, 5)
        if self._high - self._low >= 1 and (self._values == self._values.round()).all():
            step = max(step, 1)  # there are no half gates
        for count in range(math.ceil(self._low / step), math.floor(self._high / step) + 1):
            y = float(self._y(count * step))
            yield line("grid", np.array([[LEFT, y], [RIGHT, y]]))
            yield tag("text.y", f"{count * step:.6g}", x=LEFT - 6, y=y + 3.5)
        step = round_step(self._scenario.seconds, 6)
        for count in range(math.floor(self._scenario.seconds / step + 1e-6) + 1):
            yield tag("text.x", f"{count * step:g}" + " s" * (not count), x=float(self._x(count * step)), y=HEIGHT - 4)
        moments = np.unique(self._x([step.at for step in self._scenario.step]).round())
        yield line("step", *(np.array([[x, BOTTOM], [x, BOTTOM + 5]]) for x in moments))

    def _stalls(self) -> Iterator[Markup]:
        times = np.r_[0, self._times, self._scenario.seconds]
        for row in np.flatnonzero(np.diff(times) > STALL_S)[: RIGHT - LEFT]:
            left, right = self._x(times[row : row + 2]).tolist()
            yield tag("rect.stall", x=left, y=TOP, width=right - left, height=BOTTOM - TOP)

    def _band(self, expectation: Expectation, checks: list[Check]) -> Iterator[Markup]:
        left, right = _widened(*self._x(expectation.span).tolist())
        top, bottom = _widened(*self._y(expectation.bounds[::-1]).tolist())
        classes = ("good" if all(check.passed for check in checks) else "bad") + ".sometime" * expectation.sometime
        hint = tag("title", "\n".join(map(str, checks)))
        yield tag(f"rect.band.{classes}", hint, x=left, y=top, width=right - left, height=bottom - top)
        edges = [y for y, bound in zip((bottom, top), expectation.bounds, strict=True) if math.isfinite(bound)]
        yield line(f"bound.{classes}", *(np.array([[left, y], [right, y]]) for y in edges))
        for moment in {check.failed_at for check in checks if not expectation.sometime} - {None}:
            x = float(self._x(moment or 0.0))
            yield line("failure", np.array([[x, TOP], [x, BOTTOM]]))

    def _trace(self, car: int) -> Markup:
        """Each pixel column keeps its lowest and highest row, so that no spike is lost."""
        x, values = self._x(self._times), self._values[:, car]
        kept = np.arange(len(x))
        if len(x) > 2 * WIDTH:
            order = np.lexsort((values, x.round()))
            ends = np.flatnonzero(np.diff(x.round()[order]))
            kept = np.unique(order[np.r_[0, ends, ends + 1, -1]])
        return line(f"trace.car{car}", np.column_stack([x[kept], self._y(values[kept])]))


def _widened(low: float, high: float) -> tuple[float, float]:
    spare = max(LEAST_BAND - (high - low), 0.0) / 2
    return low - spare, high + spare
