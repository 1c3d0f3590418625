"""The scenario file."""

import difflib
import math
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NewType

from latebrake.driving.catalogue import STANDARD_CAR
from latebrake.driving.controls import Controls
from latebrake.driving.motion import TICK_RATE
from latebrake.race.request import RaceRequest
from latebrake.race.telemetry import COLUMNS
from latebrake.scene.render.quality import Quality
from latebrake.scene.render.size import parse_size
from latebrake.storage.typed_files import converter

MAX_SECONDS = 3600
MAX_FPS, MAX_FRAME_RATES = 1000, 12
MAX_ENTRIES = 10_000
MAX_DISTANCE, MAX_SPEED = 100_000, 5000  # m and m/s: far beyond any use, and still safe for Bullet

Amount = NewType("Amount", float)  # a number; true and false stand for 1 and 0, as in the telemetry
FrameRates = NewType("FrameRates", tuple[float, ...])
Cars = NewType("Cars", range)  # a number, "rivals" or "all"
PLAYER, RIVALS, ALL = Cars(range(1)), Cars(range(1, 99)), Cars(range(99))
GROUPS = {"rivals": RIVALS, "all": ALL}


def ticks_in(seconds: float) -> int:
    return round(seconds * TICK_RATE)


class Directive(StrEnum):
    PAUSE = "pause"
    RESUME = "resume"
    BLUR = "blur"
    FOCUS = "focus"
    RECOVER = "recover"
    RESTART = "restart"
    AUTOPILOT = "autopilot"
    SCREENSHOT = "screenshot"


@dataclass(frozen=True)
class RaceTable(RaceRequest):
    rivals: int = 0
    car: str = STANDARD_CAR  # never a mixed field, so that any car's figures can be expected
    headless: bool = False  # only implies the autopilot: `qa --window` decides what is drawn
    quality: Quality | None = None
    size: str | None = None

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.size is not None:
            parse_size(self.size)

    @property
    def cars(self) -> int:
        return self.players + self.rivals


@dataclass(frozen=True, slots=True)
class Place:
    x: float
    y: float
    z: float | None = None  # as in the telemetry; by default on the ground
    heading: float = 0.0  # degrees
    speed: float = 0.0

    def __post_init__(self) -> None:
        if max(abs(self.x), abs(self.y), abs(self.z or 0)) > MAX_DISTANCE or abs(self.speed) > MAX_SPEED:
            raise ValueError(f"a place must be within {MAX_DISTANCE} m, at up to {MAX_SPEED} m/s")


@dataclass(frozen=True, slots=True)
class HeldControls:
    steer: float = 0.0
    throttle: Amount = Amount(0.0)
    brake: Amount = Amount(0.0)
    handbrake: Amount = Amount(0.0)
    nitro: Amount = Amount(0.0)

    def __post_init__(self) -> None:
        if not self.controls().is_valid() or not {self.handbrake, self.nitro} <= {0, 1}:
            raise ValueError("steer is from -1 to 1, throttle and brake from 0 to 1, handbrake and nitro true or false")

    def controls(self) -> Controls:
        return Controls(self.steer, self.throttle, self.brake, bool(self.handbrake), bool(self.nitro))


@dataclass(frozen=True, slots=True)
class Step:
    at: float
    car: Cars = PLAYER
    do: Directive | None = None
    place: Place | None = None
    controls: HeldControls | None = None
    hitch: float | None = None

    def __post_init__(self) -> None:
        if (self.do, self.place, self.controls, self.hitch) == (None,) * 4:
            raise ValueError("a step needs place, controls, hitch or do")
        if self.hitch is not None and not 0 < self.hitch <= MAX_SECONDS:
            raise ValueError(f"a hitch lasts more than 0 and at most {MAX_SECONDS} seconds")


@dataclass(frozen=True, slots=True)
class Expectation:
    value: str
    at: float | None = None
    between: tuple[float, ...] | None = None
    car: Cars = PLAYER
    min: Amount | None = None
    max: Amount | None = None
    equals: Amount | None = None
    sometime: bool = False  # one row within the bounds is enough

    def __post_init__(self) -> None:
        if self.column not in COLUMNS:
            likely = difflib.get_close_matches(self.column[:40], COLUMNS, n=1)
            raise ValueError(f"{self.value!r:.40} is not a telemetry column" + "".join(f"; try {c}" for c in likely))
        if (self.at is None) == (self.between is None):
            raise ValueError("an expectation needs either at or between")
        if self.between is not None and (len(self.between) != 2 or self.between[0] > self.between[1]):
            raise ValueError("between takes two times, the earlier one first")
        if (self.min, self.max, self.equals) == (None,) * 3:
            raise ValueError("an expectation needs min, max or equals")
        if self.bounds[0] > self.bounds[1]:
            raise ValueError("no value can meet this min, max and equals")

    @property
    def column(self) -> str:
        return self.value.strip().lower()

    @property
    def span(self) -> tuple[float, float]:
        times = self.between or (self.at or 0.0,)
        return times[0], times[-1]

    @property
    def bounds(self) -> tuple[float, float]:
        lows = [bound for bound in (self.min, self.equals) if bound is not None]
        highs = [bound for bound in (self.max, self.equals) if bound is not None]
        return max(lows, default=-math.inf), min(highs, default=math.inf)


@dataclass(frozen=True, slots=True)
class Scenario:
    seconds: float
    name: str = ""
    about: str = ""  # where the bounds come from
    fps: FrameRates = FrameRates((60.0,))
    race: RaceTable = field(default_factory=RaceTable)
    step: tuple[Step, ...] = ()
    expect: tuple[Expectation, ...] = ()

    def __post_init__(self) -> None:
        if not (0 < self.seconds <= MAX_SECONDS and ticks_in(self.seconds)):
            raise ValueError(f"seconds must be from one tick (1/{TICK_RATE}) to {MAX_SECONDS}")
        if not self.expect:
            raise ValueError("the scenario expects nothing; add an [[expect]]")
        if len(self.step) + len(self.expect) > MAX_ENTRIES:
            raise ValueError(f"a scenario has at most {MAX_ENTRIES} steps and expectations")
        for number, step in enumerate(self.step):
            self._check(f"step[{number}]", step.at, step.at, step.car)
        for number, expectation in enumerate(self.expect):
            self._check(f"expect[{number}]", *expectation.span, expectation.car)

    def _check(self, place: str, start: float, end: float, cars: Cars) -> None:
        if not (0 <= start < self.seconds or start == end == self.seconds):
            raise ValueError(f"{place}: the time {start:g} is outside the scenario's {self.seconds:g} seconds")
        if not self.cars_of(cars):
            raise ValueError(f"{place}: there is no car {cars.start} with rivals = {self.race.rivals}")

    @property
    def has_screenshots(self) -> bool:
        return any(step.do is Directive.SCREENSHOT for step in self.step)

    def cars_of(self, cars: Cars) -> list[int]:
        return [car for car in range(self.race.players * (cars is RIVALS), self.race.cars) if car in cars]


def _amount(value: object, _: object) -> float:
    return float(value) if isinstance(value, bool) else converter.structure(value, float)


def _frame_rates(value: object, _: object) -> tuple[float, ...]:
    rates = tuple(converter.structure(rate, float) for rate in (value if isinstance(value, list) else [value]))
    if not (0 < len(rates) <= MAX_FRAME_RATES and all(1 <= rate <= MAX_FPS for rate in rates)):
        raise ValueError(f"expected up to {MAX_FRAME_RATES} frame rates from 1 to {MAX_FPS}")
    return rates


def _cars(value: object, _: object) -> range:
    if type(value) is int:
        return range(value, value + 1)
    if (group := GROUPS.get(str(value).lower())) is None:
        raise ValueError(f'expected a car\'s number, "rivals" or "all", found {value!r:.40}')
    return group


converter.register_structure_hook(Amount, _amount)
converter.register_structure_hook(FrameRates, _frame_rates)
converter.register_structure_hook(Cars, _cars)
