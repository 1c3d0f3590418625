"""Medals, and the lap times that earn them in the career's trials."""

import math
from dataclasses import astuple, dataclass
from enum import StrEnum
from functools import cache
from pathlib import Path

from latebrake.race.options import Difficulty
from latebrake.storage.paths import shipped
from latebrake.storage.typed_files import read_toml

# Each time is the best flying lap of the autopilot at one skill, and this much more.
ALLOWANCES = {Difficulty.EXPERT: 0.02, Difficulty.STANDARD: 0.03, Difficulty.ROOKIE: 0.05}


class Medal(StrEnum):
    GOLD = "gold"
    SILVER = "silver"
    BRONZE = "bronze"


def medal_for(place: int) -> Medal | None:
    return dict(enumerate(Medal, start=1)).get(place)


@dataclass(frozen=True, slots=True)
class MedalTimes:
    gold: float  # s
    silver: float
    bronze: float

    @classmethod
    def from_laps(cls, laps_s: dict[Difficulty, float]) -> "MedalTimes":
        return cls(*(math.ceil(10 * laps_s[skill] * (1 + extra)) / 10 for skill, extra in ALLOWANCES.items()))

    def place_of(self, lap_s: float) -> int:
        """1 for gold, down to 4 for no medal."""
        return 1 + sum(lap_s > time for time in astuple(self))


def medal_times_path() -> Path:
    return shipped("career/medal_times.toml")


@cache
def medal_times() -> dict[str, MedalTimes]:
    """By event id."""
    return read_toml(medal_times_path(), dict[str, MedalTimes])
