"""Judges expectations."""

import math
from dataclasses import dataclass

import numpy as np

from latebrake.qa.history import History
from latebrake.qa.scenario import MAX_SECONDS, Expectation, Scenario
from latebrake.race.telemetry import unit_of

TOLERANCE = 1e-6  # of a bound, or of 1 if that is more: Bullet counts in single precision


@dataclass(frozen=True, slots=True)
class Check:
    """One expectation, for one car."""

    value: str
    car: int
    when: str
    expected: str
    seen: str
    passed: bool
    failed_at: float | None  # on the script's clock

    def __str__(self) -> str:
        return f"{self.value} of car {self.car} {self.when}: expected {self.expected}, saw {self.seen}"


def judge(scenario: Scenario, expectation: Expectation, history: History) -> list[Check]:
    start, end = expectation.span
    times, values = history.during(expectation.column, start, min(end, 2 * MAX_SECONDS))
    low, high = expectation.bounds
    within = (values >= low - TOLERANCE * max(abs(low), 1)) & (values <= high + TOLERANCE * max(abs(high), 1))
    when = f"at {start:g} s" if start == end else f"between {start:g} and {end:g} s"
    unit = f" {unit_of(expectation.column)}".rstrip()
    expected = "sometime " * expectation.sometime + _describe(low, high) + unit
    checks = []
    for car in scenario.cars_of(expectation.car):
        series, good = values[:, car], within[:, car]
        passed = bool(good.any() if expectation.sometime else good.all())
        least, most = f"{series.min():.6g}", f"{series.max():.6g}"
        seen = (least if least == most else f"{least} to {most}") + unit
        first_bad = int(np.argmin(good))
        if not passed and not expectation.sometime and len(series) > 1:
            seen = f"{series[first_bad]:.6g}{unit} at {times[first_bad]:.3f} s (in all, {seen})"
        failed_at = None if passed else float(times[first_bad])
        checks.append(Check(expectation.column, car, when, expected, seen, passed, failed_at))
    return checks


def _describe(low: float, high: float) -> str:
    if low == high:
        return f"{low:.10g}"
    if math.isinf(low):
        return f"at most {high:.10g}"
    return f"at least {low:.10g}" if math.isinf(high) else f"{low:.10g} to {high:.10g}"
