"""The career's cups and events, as read from cups.toml."""

from dataclasses import dataclass, field
from enum import StrEnum
from functools import cache

from latebrake.driving.design import Paint
from latebrake.driving.setup import CarSetup
from latebrake.driving.specs import Mode
from latebrake.driving.weather import Weather
from latebrake.race.conditions import Conditions, Light
from latebrake.race.options import Difficulty
from latebrake.race.plan import Contest
from latebrake.storage.typed_files import shipped_toml


class Kind(StrEnum):
    RACE = "race"
    TRIAL = "trial"
    ELIMINATION = "elimination"
    DRIFT = "drift"

    @property
    def has_rivals(self) -> bool:
        """It is then driven in the player's own car, and else in a loaned one."""
        return self in (Kind.RACE, Kind.ELIMINATION)

    @property
    def contest(self) -> Contest:
        return Contest.RACE if self is Kind.TRIAL else Contest(self)


@dataclass(frozen=True, slots=True)
class CareerEvent:
    id: str  # profiles know it by this
    title: str
    kind: Kind
    circuit: str
    prize: int  # credits for first place or gold
    laps: int = 3  # a trial's first lap is not timed, and an elimination has no set number
    mode: Mode = Mode.ARCADE
    difficulty: Difficulty = Difficulty.STANDARD
    start_place: int = 8  # the player's, on a race's grid
    car: CarSetup = field(default_factory=CarSetup)  # the rivals' or, with none, the player's
    light: Light = Light.DAY
    weather: Weather = Weather.DRY

    @property
    def conditions(self) -> Conditions:
        return Conditions(self.light, self.weather)


@dataclass(frozen=True, slots=True)
class Cup:
    id: str
    title: str
    prize: int  # credits for winning it
    event: tuple[CareerEvent, ...]  # in the order that they open
    unlocks_cars: tuple[str, ...] = ()  # for a place on its podium, like the next cup
    unlocks_paint: Paint | None = None


@dataclass(frozen=True, slots=True)
class _CupsFile:
    cup: tuple[Cup, ...]


@cache
def cups() -> tuple[Cup, ...]:
    return shipped_toml("career/cups.toml", _CupsFile).cup


def all_events() -> list[CareerEvent]:
    return [event for cup in cups() for event in cup.event]


def cup_of(event: CareerEvent) -> Cup:
    return next(cup for cup in cups() if event in cup.event)
