"""Everything that a player has earned."""

from dataclasses import dataclass, field, replace
from typing import Any

from latebrake.driving.catalogue import STANDARD_CAR
from latebrake.driving.setup import CarSetup
from latebrake.driving.specs import Mode
from latebrake.driving.weather import Weather
from latebrake.errors import BadInput
from latebrake.storage.formats import Format, Table, only_adds
from latebrake.storage.paths import user_folder
from latebrake.storage.store import Store
from latebrake.storage.typed_files import UnknownName, structure

STARTING_CREDITS = 300


@dataclass(frozen=True, slots=True)
class Finish:
    """The player's best run of one career event."""

    place: int  # alone, against the medals' times or scores: 1 is gold
    order: tuple[str, ...] = ()  # a race's drivers, the winner first
    lap_s: float | None = None  # a trial's best lap
    score: int = 0  # a drift event's

    def __post_init__(self) -> None:
        if self.place < 1:
            raise ValueError("a place must be 1 or more")


@dataclass(frozen=True, slots=True)
class Record:
    """The best flying lap on one layout, in one mode, car and weather."""

    circuit: str  # a name or a file, as --circuit takes
    layout: str  # the circuit's fingerprint
    mode: Mode
    car: str
    lap_s: float
    sectors_s: tuple[float, ...]  # the best of each, from any lap
    reverse: bool = False
    weather: Weather = Weather.DRY

    def __post_init__(self) -> None:
        if min((self.lap_s, *self.sectors_s)) <= 0:
            raise ValueError("a time must be above zero")

    @property
    def key(self) -> tuple[str, Mode, str, Weather]:
        return self.layout, self.mode, self.car, self.weather

    def merged(self, lap: "Record") -> "Record":
        """With whatever is better about a new lap: its time, any of its sectors, or nothing."""
        sectors_s = tuple(map(min, self.sectors_s, lap.sectors_s)) + lap.sectors_s[len(self.sectors_s) :]
        return replace(lap, lap_s=min(self.lap_s, lap.lap_s), sectors_s=sectors_s)


@dataclass(frozen=True, slots=True)
class DriftRecord:
    """The best score on one layout, in one mode and weather, and over so many laps."""

    circuit: str
    layout: str
    mode: str
    laps: int
    score: int
    reverse: bool = False
    weather: str = Weather.DRY.value

    @property
    def key(self) -> tuple[str, str, int, str]:
        return self.layout, self.mode, self.laps, self.weather


@dataclass(frozen=True, slots=True)
class Profile:
    credits: int = STARTING_CREDITS
    driving: str = STANDARD_CAR
    cars: tuple[CarSetup, ...] = (CarSetup(),)  # those owned
    finishes: dict[str, Finish] = field(default_factory=dict)  # by event id
    trophies: dict[str, int] = field(default_factory=dict)  # by cup id: the best place in its full standings
    records: tuple[Record, ...] = ()
    drift_records: tuple[DriftRecord, ...] = ()
    lessons: tuple[str, ...] = ()  # the ids of those passed
    unknown: dict[str, list[Any]] = field(default_factory=dict)  # cars and records that this game cannot use

    def __post_init__(self) -> None:
        if self.credits < 0 or min(self.trophies.values(), default=1) < 1:
            raise ValueError("credits must be 0 or more, and places 1 or more")
        if self.owned(self.driving) is None:
            raise ValueError(f"the car being driven, {self.driving}, is not among the cars")

    @property
    def car(self) -> CarSetup:
        """The one chosen in the garage."""
        return next(car for car in self.cars if car.model == self.driving)

    def owned(self, model: str) -> CarSetup | None:
        return next((car for car in self.cars if car.model == model), None)


def _sift(table: Table) -> Table:
    """A car, paint or mode that this game does not know costs nothing else, and is kept for one that does."""
    known: Table = {}
    unknown: dict[str, list[Any]] = {}
    for key, kind in (("cars", CarSetup), ("records", Record)):
        for entry in table.get(key, []) + table.get("unknown", {}).get(key, []):
            (unknown if _has_unknown_name(entry, kind) else known).setdefault(key, []).append(entry)
    table = table | {"cars": [{}], "records": []} | known | {"unknown": unknown}
    owned = [structure(car, CarSetup, "cars").model for car in table["cars"]]
    is_lost = "cars" in unknown or _has_unknown_name({"model": table.get("driving", owned[0])}, CarSetup)
    return table | {"driving": owned[0]} if is_lost and table.get("driving") not in owned else table


def _has_unknown_name(entry: object, kind: type) -> bool:
    try:
        structure(entry, kind, "")
    except BadInput as error:
        return isinstance(error, UnknownName)
    return False


PROFILE = Format("profile", Profile, (only_adds,) * 2, sift=_sift)


def open_profile() -> Store[Profile]:
    store = Store(user_folder() / "profile.json", PROFILE)
    store.load()
    return store
