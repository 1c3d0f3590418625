"""A race as people spell it out: on the command line, in a scenario's [race] table, and to the Python API."""

from dataclasses import dataclass

from latebrake.driving.assists import ALL_ASSISTS, NO_ASSISTS
from latebrake.driving.setup import CarSetup
from latebrake.driving.specs import Mode
from latebrake.driving.weather import Weather
from latebrake.race.conditions import Conditions, Light
from latebrake.race.options import Level, RaceOptions
from latebrake.race.plan import Contest

DEFAULTS = RaceOptions()


@dataclass(frozen=True)
class RaceRequest:
    circuit: str = DEFAULTS.circuit
    reverse: bool = DEFAULTS.reverse
    mode: Mode = DEFAULTS.mode
    event: Contest = DEFAULTS.event
    laps: int = DEFAULTS.laps
    rivals: int | None = DEFAULTS.rivals
    players: int = DEFAULTS.players
    difficulty: Level = DEFAULTS.difficulty
    skill: Level | None = None
    car: str | None = None  # a name or a file, for everyone; by default the standard car among others of its class
    assists: bool | None = None
    seed: int = DEFAULTS.seed
    countdown: int = 0
    autopilot: bool = False
    light: Light = Light.DAY
    weather: Weather = Weather.DRY

    def __post_init__(self) -> None:
        self._options(None)  # its car's file is read only when it is wanted

    def options(self) -> RaceOptions:
        return self._options(None if self.car is None else CarSetup.named(self.car))

    def _options(self, car: CarSetup | None) -> RaceOptions:
        return RaceOptions(
            circuit=self.circuit,
            reverse=self.reverse,
            mode=self.mode,
            event=self.event,
            laps=self.laps,
            rivals=self.rivals,
            players=self.players,
            difficulty=self.difficulty,
            skill=self.skill,
            car=car or DEFAULTS.car,
            rival_car=car,
            assists=None if self.assists is None else ALL_ASSISTS if self.assists else NO_ASSISTS,
            seed=self.seed,
            countdown=self.countdown,
            autopilot=self.autopilot,
            conditions=Conditions(self.light, self.weather),
        )
