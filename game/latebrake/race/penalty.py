"""A time penalty for contact, and its reason."""

from dataclasses import dataclass
from enum import StrEnum


class Foul(StrEnum):
    RAMMING = "ramming"
    SWIPING = "swiping"
    FORCING_OFF = "forcing_off"

    def against(self, name: str) -> str:
        return _WORDS[self].format(name)


_WORDS = {Foul.RAMMING: "Ran into {}", Foul.SWIPING: "Turned into {}", Foul.FORCING_OFF: "Knocked {} off"}


@dataclass(frozen=True, slots=True)
class Penalty:
    """Results and replays store it."""

    at_s: float  # race time
    seconds: float
    foul: Foul
    victim: str  # the driver's name

    @property
    def reason(self) -> str:
        return self.foul.against(self.victim)
