"""A car's times as what has changed in them, since a long race's would not be worth sending whole."""

from dataclasses import dataclass, fields, replace
from typing import Any, Self

from latebrake.race.timing import Timing

MOST_TIMES = 20_000  # in one list


@dataclass(frozen=True, slots=True)
class TimingChange:
    car: int
    timing: Timing
    extended: tuple[str, ...]  # the fields of which `timing` holds only the new end

    @classmethod
    def between(cls, car: int, before: Timing, now: Timing) -> Self:
        ends: dict[str, Any] = {}
        for each in fields(Timing):
            old, new = getattr(before, each.name), getattr(now, each.name)
            if isinstance(old, tuple) and old and new[: len(old)] == old:
                ends[each.name] = new[len(old) :]
        return cls(car, replace(now, **ends), tuple(ends))

    def applied_to(self, before: Timing) -> Timing:
        whole = {name: getattr(before, name) + getattr(self.timing, name) for name in self.extended}
        if any(len(times) > MOST_TIMES for times in whole.values()):
            raise ValueError("there are too many times")
        return replace(self.timing, **whole)
