"""Who races, in what and by which rules: all that decides a race, other than its circuit and the commands."""

from dataclasses import dataclass
from enum import StrEnum

from latebrake.arithmetic import require_within
from latebrake.driving.assists import ALL_ASSISTS, Assists
from latebrake.driving.design import require_body
from latebrake.driving.setup import CarSetup
from latebrake.driving.specs import Mode
from latebrake.errors import BadInput
from latebrake.race.conditions import DRY_DAY, Conditions
from latebrake.race.rolling_start import RollingStart

MAX_CARS = 20
MAX_LAPS = 999
MAX_COUNTDOWN_S = 10


class DriverKind(StrEnum):
    PERSON = "person"  # a player's seat, whether a person, a program or the autopilot is in it
    RIVAL = "rival"


class Contest(StrEnum):
    """A kind of event: what decides who wins."""

    RACE = "race"
    ELIMINATION = "elimination"
    DRIFT = "drift"

    @property
    def modes(self) -> list[Mode]:
        """Simulation has no drift."""
        return [mode for mode in Mode if (self, mode) != (Contest.DRIFT, Mode.SIMULATION)]


@dataclass(frozen=True, slots=True)
class Entry:
    name: str
    car: CarSetup
    body: str  # its look, which need not be its car's
    kind: DriverKind
    slot: int  # on the grid; 0 is pole
    level: float = 1.0  # the skill of the computer when it drives this car: 0 is a rookie's
    assists: Assists = ALL_ASSISTS
    start: RollingStart | None = None  # in place of its slot

    def __post_init__(self) -> None:
        require_body(self.body)

    @property
    def is_person(self) -> bool:
        return self.kind is DriverKind.PERSON


@dataclass(frozen=True, slots=True)
class RacePlan:
    entries: tuple[Entry, ...]  # people first
    mode: Mode = Mode.ARCADE
    laps: int = 3
    countdown: int = 0  # s
    seed: int = 1
    event: Contest = Contest.RACE
    conditions: Conditions = DRY_DAY

    def __post_init__(self) -> None:
        require_within(cars=(len(self.entries), 1, MAX_CARS), laps=(self.laps, 1, MAX_LAPS))
        require_within(countdown=(self.countdown, 0, MAX_COUNTDOWN_S))
        if len({entry.slot for entry in self.entries}) < len(self.entries):
            raise ValueError("two cars have the same place on the grid")
        if self.event is Contest.ELIMINATION and len(self.entries) < 2:
            raise BadInput("an elimination needs two cars or more, so add a rival")
        if self.event is Contest.DRIFT and len(self.people) < len(self.entries):
            raise BadInput("a drift event has no rivals, so leave them out")
        if self.mode not in self.event.modes:
            raise BadInput(f"the {self.event} event is driven in {' or '.join(self.event.modes)}, not {self.mode}")

    @property
    def laps_to_drive(self) -> int | None:
        return None if self.event is Contest.ELIMINATION else self.laps

    def has_manual_gearbox(self, index: int) -> bool:
        return self.mode is Mode.PRO and not self.entries[index].assists.automatic

    @property
    def has_run_up(self) -> bool:
        """Whether the first of `laps` is only the way from a rolling start to the line."""
        return self.entries[0].start is not None

    @property
    def people(self) -> list[int]:
        return [index for index, entry in enumerate(self.entries) if entry.is_person]
