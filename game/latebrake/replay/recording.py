"""What a replay holds. These are stored shapes: changing one takes a migration in `file.py`."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

from latebrake.driving.assists import ALL_ASSISTS, Assists
from latebrake.driving.motion import TICK_RATE
from latebrake.driving.setup import CarSetup
from latebrake.driving.specs import Mode
from latebrake.errors import BadInput
from latebrake.race.conditions import DRY_DAY, Conditions
from latebrake.race.plan import Contest, DriverKind, Entry, RacePlan
from latebrake.race.race import Race
from latebrake.race.result import RaceResult, result_of
from latebrake.race.rolling_start import RollingStart
from latebrake.replay.channels import CHANNELS
from latebrake.replay.reel import PackedReel, Reel, ticks_in_reel
from latebrake.track.catalogue import CODED
from latebrake.track.circuit import Circuit, CircuitFile
from latebrake.track.circuit_files import build_circuit

MAX_HOURS = 4
MAX_TICKS = MAX_HOURS * 3600 * TICK_RATE
MAX_REEL_BYTES = 56_000_000  # of all together, so that the file opens: many players' controls can fill it in an hour


@dataclass(frozen=True, slots=True)
class StoredEntry:
    name: str
    car: CarSetup
    body: str
    kind: DriverKind
    slot: int
    level: float
    assists: Assists = ALL_ASSISTS
    start: RollingStart | None = None

    @classmethod
    def of(cls, entry: Entry) -> Self:
        return cls(entry.name, entry.car, entry.body, entry.kind, entry.slot, entry.level, entry.assists, entry.start)

    def entry(self) -> Entry:
        return Entry(self.name, self.car, self.body, self.kind, self.slot, self.level, self.assists, self.start)


@dataclass(frozen=True)
class Summary:
    circuit: str  # its name; a path would say who recorded it
    circuit_file: CircuitFile | None  # None for the starter and the pad
    mode: Mode
    laps: int
    countdown: int
    seed: int
    entries: tuple[StoredEntry, ...]
    ticks: int
    result: RaceResult
    event: Contest = Contest.RACE
    reverse: bool = False
    conditions: Conditions = DRY_DAY

    def __post_init__(self) -> None:
        if not 0 <= self.ticks <= MAX_TICKS:
            raise ValueError(f"a replay lasts from 0 to {MAX_HOURS} hours")
        if len(self.plan.entries) != len(self.result.cars):
            raise ValueError("the entries and the result disagree about the number of cars")
        if self.circuit_file is None and self.circuit not in CODED:
            raise ValueError(f"it needs the circuit {self.circuit!r:.40}, and does not carry it")

    @classmethod
    def of(cls, race: Race) -> Self:
        circuit, plan = race.circuit, race.plan
        entries = tuple(map(StoredEntry.of, plan.entries))
        rules = plan.mode, plan.laps, plan.countdown, plan.seed
        outcome = race.ticks, result_of(race)
        return cls(
            circuit.name, circuit.file, *rules, entries, *outcome, plan.event, circuit.is_reversed, plan.conditions
        )

    @cached_property
    def plan(self) -> RacePlan:
        entries = tuple(each.entry() for each in self.entries)
        return RacePlan(entries, self.mode, self.laps, self.countdown, self.seed, self.event, self.conditions)

    def load_circuit(self, source: str = "the race") -> Circuit:
        """`source` begins any message."""
        if not self.circuit_file:
            return CODED[self.circuit]()
        return build_circuit(self.circuit, self.circuit_file, f"{source}: its circuit", self.reverse)

    @property
    def is_finished(self) -> bool:
        """By every player."""
        return all(self.result.cars[index].finished for index in self.plan.people)


@dataclass(frozen=True, slots=True)
class Replay:
    summary: Summary
    reels: tuple[PackedReel, ...]  # all of REEL_TICKS but the last, which is shorter
    build: dict[str, str] | None = None  # None until it has been through a file: this build
    source: str = "the recording"  # for messages
    channels: tuple[str, ...] = CHANNELS

    def reel(self, number: int) -> Reel:
        ticks, plan = ticks_in_reel(number, self.summary.ticks), self.summary.plan
        try:
            return Reel.unpack(self.reels[number], ticks, len(plan.entries), len(plan.people), self.channels)
        except ValueError as error:
            raise BadInput(f"{self.source}: in reel {number + 1}: {error}") from error

    def load_circuit(self) -> Circuit:
        return self.summary.load_circuit(self.source)
