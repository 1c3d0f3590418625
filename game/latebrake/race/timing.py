"""One car's sector and lap times."""

from collections.abc import Sequence
from dataclasses import dataclass, field


def best_lap(laps_s: Sequence[float]) -> float | None:
    """Lap 1 begins on the grid and can be the shorter way, so it counts only until there is another."""
    return min(laps_s[1:] or laps_s, default=None)


@dataclass(slots=True)
class Timing:
    """Times include penalties. A car's own clock is the race time plus `penalty_s`."""

    penalty_s: float = 0.0
    laps_s: list[float] = field(default_factory=list)
    sectors_s: list[float] = field(default_factory=list)  # of all laps, in order
    total_s: float | None = None  # once finished
    lap_began: float = 0.0  # on the car's own clock
    sector_began: float = 0.0

    def lap_time(self, race_time: float) -> float:
        """The lap in progress."""
        return max(race_time, 0.0) + self.penalty_s - self.lap_began

    def end_sector(self, race_time: float) -> float:
        clock = race_time + self.penalty_s
        self.sectors_s.append(clock - self.sector_began)
        self.sector_began = clock
        return self.sectors_s[-1]

    def end_lap(self, race_time: float) -> float:
        self.laps_s.append(self.lap_time(race_time))
        self.lap_began = race_time + self.penalty_s
        return self.laps_s[-1]
