"""Medals, and the lap times that earn them."""

import math
from dataclasses import astuple, dataclass
from enum import StrEnum
from functools import cache
from itertools import accumulate
from pathlib import Path

from latebrake.race.options import Difficulty
from latebrake.storage.paths import shipped
from latebrake.storage.typed_files import read_toml

# Each time is a flying lap of the autopilot at one skill, and this much more.
ALLOWANCES = {Difficulty.EXPERT: 0.02, Difficulty.STANDARD: 0.03, Difficulty.ROOKIE: 0.05}
LEAST_STEP = 0.02  # from one medal's time to the next, where a bolder lap was no faster


class Medal(StrEnum):
    GOLD = "gold"
    SILVER = "silver"
    BRONZE = "bronze"


_BY_PLACE = dict(enumerate(Medal, start=1))


def medal_for(place: int) -> Medal | None:
    return _BY_PLACE.get(place)


@dataclass(frozen=True, slots=True)
class MedalTimes:
    gold: float  # s
    silver: float
    bronze: float

    @classmethod
    def from_laps(cls, laps_s: dict[Difficulty, float]) -> "MedalTimes":
        times = (laps_s[skill] * (1 + extra) for skill, extra in ALLOWANCES.items())
        apart = accumulate(times, lambda better, time: max(time, better * (1 + LEAST_STEP)))
        return cls(*(math.ceil(10 * time) / 10 for time in apart))

    def of(self, medal: Medal) -> float:
        time: float = getattr(self, medal)
        return time

    def medal_of(self, lap_s: float | None) -> Medal | None:
        return medal_for(self.place_of(lap_s or math.inf))

    def next_after(self, lap_s: float | None) -> Medal | None:
        """The easiest that this lap has not won."""
        return medal_for(self.place_of(lap_s or math.inf) - 1)

    def place_of(self, lap_s: float) -> int:
        """1 for gold, down to 4 for no medal."""
        return 1 + sum(lap_s > time for time in astuple(self))


def medal_times_path() -> Path:
    return shipped("career/medal_times.toml")


@cache
def medal_times() -> dict[str, MedalTimes]:
    """By event id."""
    return read_toml(medal_times_path(), dict[str, MedalTimes])
