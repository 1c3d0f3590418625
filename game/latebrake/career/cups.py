"""The career's cups and events, as read from cups.toml."""

from dataclasses import dataclass
from enum import StrEnum
from functools import cache

from latebrake.driving.design import League, Paint
from latebrake.driving.setup import CarSetup
from latebrake.driving.specs import Mode
from latebrake.driving.weather import Weather
from latebrake.race.conditions import Conditions, Light
from latebrake.race.options import USUAL_CARS, Difficulty, Level
from latebrake.race.plan import MAX_CARS, Contest
from latebrake.storage.typed_files import shipped_toml

PODIUM = 3


class Kind(StrEnum):
    RACE = "race"
    TRIAL = "trial"
    ELIMINATION = "elimination"
    DRIFT = "drift"

    @property
    def has_rivals(self) -> bool:
        return self in (Kind.RACE, Kind.ELIMINATION)

    @property
    def contest(self) -> Contest:
        return Contest.RACE if self is Kind.TRIAL else Contest(self)


class CarRule(StrEnum):
    """What the player may drive."""

    ANY = "any"  # of their own
    CLASS = "class"  # their own, of the event's class or a lower one
    LOAN = "loan"  # the event's car, as every rival does


@dataclass(frozen=True, slots=True)
class CareerEvent:
    id: str  # profiles know it by this
    title: str
    kind: Kind
    circuit: str
    prize: int  # credits for first place or gold
    about: str = ""
    reverse: bool = False
    laps: int = 3  # a trial's first lap is not timed, and an elimination has no set number
    mode: Mode = Mode.ARCADE
    light: Light = Light.DAY
    weather: Weather = Weather.DRY
    car: str = CarSetup().model  # the one that suits, or is loaned; rivals drive its class
    parts: int = 0  # the level of each, on the rivals' cars and a loaned one
    entry: CarRule = CarRule.ANY
    rivals: int = USUAL_CARS - 1
    difficulty: Level = Difficulty.STANDARD
    start_place: int = MAX_CARS  # the player's; by default last
    needs_stop: bool = False  # only tells the player: it is the tyres that decide

    @property
    def conditions(self) -> Conditions:
        return Conditions(self.light, self.weather)

    @property
    def setup(self) -> CarSetup:
        return CarSetup(self.car, power=self.parts, brakes=self.parts, tyres=self.parts)

    @property
    def league(self) -> League:
        return self.setup.design.league

    @property
    def is_loaned(self) -> bool:
        return self.entry is CarRule.LOAN or not self.kind.has_rivals

    @property
    def cars(self) -> int:
        return 1 + self.rivals * self.kind.has_rivals

    def admits(self, own_car: CarSetup) -> bool:
        leagues = list(League)
        return self.entry is not CarRule.CLASS or leagues.index(own_car.design.league) <= leagues.index(self.league)


@dataclass(frozen=True, slots=True, eq=False)
class Cup:
    id: str  # profiles know it by this
    title: str
    prize: int  # credits for winning it
    event: tuple[CareerEvent, ...]
    about: str = ""
    medals: int = 0  # from anywhere in the career, that open it
    unlocking_place: int = PODIUM  # the worst in its standings that earns the three below
    unlocks_cup: str | None = None  # with however few medals
    unlocks_cars: tuple[str, ...] = ()
    unlocks_paint: Paint | None = None

    @property
    def cars_that_suit(self) -> set[str]:
        return {event.car for event in self.event if not event.is_loaned}


Reward = Cup | str | Paint  # a car is known by its model


@dataclass(frozen=True, slots=True)
class _CupsFile:
    cup: tuple[Cup, ...]


@cache
def cups() -> tuple[Cup, ...]:
    """The easiest first. The last is the final."""
    return shipped_toml("career/cups.toml", _CupsFile).cup


def all_events() -> list[CareerEvent]:
    return [event for cup in cups() for event in cup.event]


def cup_of(event: CareerEvent) -> Cup:
    return next(cup for cup in cups() if event in cup.event)


def rewards_of(cup: Cup) -> list[Reward]:
    early = [other for other in cups() if other.id == cup.unlocks_cup]
    return [*early, *cup.unlocks_cars, *([cup.unlocks_paint] if cup.unlocks_paint else [])]
