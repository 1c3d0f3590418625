"""Everything that decides a race, other than the controls."""

from dataclasses import dataclass, field

from latebrake.driving.cars import CarSetup
from latebrake.driving.specs import Mode
from latebrake.rival.skill import Difficulty

MAX_RIVALS = 7
MAX_LAPS = 999


@dataclass(frozen=True, slots=True)
class RaceOptions:
    circuit: str = "starter"  # a name or a file
    mode: Mode = Mode.ARCADE
    laps: int = 3
    rivals: int = MAX_RIVALS
    difficulty: Difficulty = Difficulty.STANDARD
    seed: int = 1
    autopilot: bool = False
    skill: Difficulty | None = None  # the autopilot's; by default the rivals' difficulty
    countdown: int = 3  # s
    car: CarSetup = field(default_factory=CarSetup)
    rival_car: CarSetup | None = None  # by default the same as the player's
    start_place: int = MAX_RIVALS + 1  # the player's on the grid; last, in a smaller field

    def __post_init__(self) -> None:
        limits = (
            ("laps", 1, MAX_LAPS),
            ("rivals", 0, MAX_RIVALS),
            ("countdown", 0, 10),
            ("start_place", 1, MAX_RIVALS + 1),
        )
        for name, least, most in limits:
            if not least <= getattr(self, name) <= most:
                raise ValueError(f"{name} must be from {least} to {most}")
