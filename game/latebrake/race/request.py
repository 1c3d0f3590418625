"""A race as people spell it out: on the command line, in a scenario's [race] table, and to the Python API."""

from dataclasses import dataclass

from latebrake.driving.cars import CarSetup, Model
from latebrake.driving.specs import Mode
from latebrake.race.options import Difficulty, RaceOptions

DEFAULTS = RaceOptions()


@dataclass(frozen=True)
class RaceRequest:
    circuit: str = DEFAULTS.circuit
    mode: Mode = DEFAULTS.mode
    laps: int = DEFAULTS.laps
    rivals: int | None = DEFAULTS.rivals
    players: int = DEFAULTS.players
    difficulty: Difficulty = DEFAULTS.difficulty
    skill: Difficulty | None = None
    car: Model = DEFAULTS.car.model
    seed: int = DEFAULTS.seed
    countdown: int = 0
    autopilot: bool = False

    def __post_init__(self) -> None:
        self.options()

    def options(self) -> RaceOptions:
        return RaceOptions(
            circuit=self.circuit,
            mode=self.mode,
            laps=self.laps,
            rivals=self.rivals,
            players=self.players,
            difficulty=self.difficulty,
            skill=self.skill,
            car=CarSetup(self.car),
            seed=self.seed,
            countdown=self.countdown,
            autopilot=self.autopilot,
        )
