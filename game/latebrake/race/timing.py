"""One car's sector and lap times."""

from collections.abc import Sequence
from dataclasses import dataclass

from latebrake.race.penalty import Penalty
from latebrake.state import Stateful


def best_flying_lap(laps_s: Sequence[float]) -> float | None:
    """Lap 1 begins on the grid, and can be the shorter way."""
    return min(laps_s[1:], default=None)


def best_lap(laps_s: Sequence[float]) -> float | None:
    """For a result, in which lap 1 counts until there is another."""
    return best_flying_lap(laps_s) or next(iter(laps_s), None)


@dataclass(slots=True)
class Timing(Stateful):
    """Times include penalties. A car's own clock is the race time plus `penalty_s`."""

    penalty_s: float = 0.0
    laps_s: tuple[float, ...] = ()
    sectors_s: tuple[float, ...] = ()  # of all laps, in order
    total_s: float | None = None  # once finished
    penalties: tuple[Penalty, ...] = ()  # for contact; `penalty_s` has recoveries too

    def lap_time(self, race_time: float) -> float:
        """The lap in progress."""
        return max(race_time, 0.0) + self.penalty_s - sum(self.laps_s)

    def end_sector(self, race_time: float) -> float:
        self.sectors_s += (race_time + self.penalty_s - sum(self.sectors_s),)
        return self.sectors_s[-1]

    def end_lap(self, race_time: float) -> float:
        self.laps_s += (self.lap_time(race_time),)
        return self.laps_s[-1]

    def behind(self, leader: "Timing") -> float | None:
        """At the last sector line that this car has crossed; None if the leader was not ahead there."""
        crossed = len(self.sectors_s)
        gap = sum(self.sectors_s) - sum(leader.sectors_s[:crossed])
        return gap if 0 < crossed <= len(leader.sectors_s) and gap > 0 else None

    def best_sector(self, sector: int, sectors: int, before: int | None = None, skipped: int = 1) -> float | None:
        """Of a lap with that many, among the first `before` driven. Those `skipped` began on the grid or a run-up."""
        return min(self.sectors_s[sector + sectors * (sector < skipped) : before : sectors], default=None)
