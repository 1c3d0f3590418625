"""A race as a user asks for it. `rival/roster.py` turns that into its plan."""

from dataclasses import dataclass, field
from enum import StrEnum

from latebrake.arithmetic import require_within
from latebrake.driving.assists import Assists
from latebrake.driving.setup import CarSetup
from latebrake.driving.specs import Mode
from latebrake.race.conditions import DRY_DAY, Conditions
from latebrake.race.plan import MAX_CARS, MAX_COUNTDOWN_S, MAX_LAPS, Contest

USUAL_CARS = 8
MAX_PLAYERS = 4
MAX_RIVALS = MAX_CARS - 1


class Difficulty(StrEnum):
    ROOKIE = "rookie"
    STANDARD = "standard"
    EXPERT = "expert"
    LEGEND = "legend"

    @property
    def level(self) -> float:
        return float(list(Difficulty).index(self))


Level = Difficulty | float  # by name, or anywhere from the first's number to the last's
TOP_LEVEL = Difficulty.LEGEND.level


def level_of(level: Level) -> float:
    return level.level if isinstance(level, Difficulty) else float(level)


@dataclass(frozen=True, slots=True)
class RaceOptions:
    circuit: str = "starter"  # a name or a file
    mode: Mode = Mode.ARCADE
    laps: int = 3
    rivals: int | None = None  # by default seven, or as many as the grid has room for
    difficulty: Level = Difficulty.STANDARD
    seed: int = 1
    autopilot: bool = False
    skill: Level | None = None  # the autopilot's; by default the rivals' difficulty
    countdown: int = 3  # s
    car: CarSetup = field(default_factory=CarSetup)
    rival_car: CarSetup | None = None  # by default a mix of the players' class, with their parts
    start_place: int = MAX_CARS  # the first player's on the grid; by default the players are last
    players: int = 1
    event: Contest = Contest.RACE
    assists: Assists | None = None  # the players'; by default their settings in a window, and all of them elsewhere
    run_up: bool = False  # for a car alone: no grid or countdown, and the first of `laps` is a flying run-up
    reverse: bool = False  # the circuit's direction
    conditions: Conditions = DRY_DAY

    def __post_init__(self) -> None:
        require_within(
            laps=(self.laps, 1, MAX_LAPS),
            players=(self.players, 1, MAX_PLAYERS),
            rivals=(self.rivals or 0, 0, MAX_CARS - self.players),
            countdown=(self.countdown, 0, MAX_COUNTDOWN_S),
            start_place=(self.start_place, 1, MAX_CARS),
            difficulty=(level_of(self.difficulty), 0, TOP_LEVEL),
            skill=(self.autopilot_level, 0, TOP_LEVEL),
        )

    @property
    def autopilot_level(self) -> float:
        return level_of(self.difficulty if self.skill is None else self.skill)
