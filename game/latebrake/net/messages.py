"""What must arrive, and so goes by TCP: typed records as JSON, checked as strictly as a file."""

import json
from dataclasses import dataclass
from typing import TypeVar, get_args

from latebrake import VERSION
from latebrake.driving.assists import Assists
from latebrake.errors import BadInput
from latebrake.net.address import MOST_PLAYERS
from latebrake.net.errors import NetError, plain
from latebrake.net.timesheet import TimingChange
from latebrake.race.events import Event
from latebrake.race.result import RaceResult
from latebrake.replay.recording import Summary
from latebrake.storage.typed_files import converter, structure

THIS_VERSION = f"{VERSION}/1"  # the game's, and then the protocol's
NAME_LETTERS, CODE_LETTERS = 16, 32

M = TypeVar("M")


@dataclass(frozen=True, slots=True)
class Hello:
    """Every version begins with its `version`, and understands a `Farewell`."""

    version: str
    code: str
    name: str
    assists: Assists


@dataclass(frozen=True, slots=True)
class Ready:
    is_ready: bool


@dataclass(frozen=True, slots=True)
class Ping:
    """A client sends it back."""

    sent_at: float


@dataclass(frozen=True, slots=True)
class Welcome:
    token: int  # it heads each datagram, both ways
    name: str  # as it was asked for, unless that was taken


@dataclass(frozen=True, slots=True)
class Farewell:
    reason: str


@dataclass(frozen=True, slots=True)
class Member:
    name: str
    ping_ms: int
    is_ready: bool


@dataclass(frozen=True, slots=True)
class Lobby:
    circuit: str
    facts: tuple[str, ...]
    members: tuple[Member, ...]
    seats: int
    has_host: bool  # who starts each race; otherwise it starts once all are ready
    waits_until_full: bool
    is_racing: bool

    def __post_init__(self) -> None:
        if len(self.members) > MOST_PLAYERS or len(self.facts) > 20:
            raise ValueError("the lobby is too large")


@dataclass(frozen=True, slots=True)
class Start:
    number: int  # of the race, so that a late datagram of the last one counts for nothing
    seat: int
    race: Summary  # as a replay has it: the circuit and the plan
    shape: str  # of a car's state

    def __post_init__(self) -> None:
        if self.seat not in self.race.plan.people:
            raise ValueError("the seat is no player's")
        names = [self.race.circuit, *(entry.name for entry in self.race.entries)]
        if not all(name.isprintable() and len(name) <= 255 for name in names):
            raise ValueError("a name is not plain text")


@dataclass(frozen=True, slots=True)
class Progress:
    """The official times, and the events that only the server may call."""

    changes: tuple[TimingChange, ...]
    events: tuple[Event, ...]


@dataclass(frozen=True, slots=True)
class Finish:
    result: RaceResult
    cars: tuple[str, ...]  # the last state of each, packed and in hex, so that every end shows the same scores
    races_left: int | None  # None if the server has no end

    def __post_init__(self) -> None:
        if not _is_printable(converter.unstructure(self.result)):
            raise ValueError("the result is not plain text")


FromClient = Hello | Ready | Ping
FromServer = Welcome | Farewell | Ping | Lobby | Start | Progress | Finish


def encode(message: FromClient | FromServer) -> bytes:
    table = {"type": type(message).__name__} | converter.unstructure(message)
    return json.dumps(table, separators=(",", ":"), allow_nan=False).encode()


def from_client(data: bytes) -> FromClient:
    table = _table(data)
    if table.get("type") == "Hello" and (theirs := table.get("version")) != THIS_VERSION:
        raise NetError(f"the server runs LateBrake {THIS_VERSION} and you run {plain(str(theirs), 20)}")
    return _typed(table, get_args(FromClient))  # type: ignore[no-any-return]


def from_server(data: bytes) -> FromServer:
    return _typed(_table(data), get_args(FromServer))  # type: ignore[no-any-return]


def _table(data: bytes) -> dict[str, object]:
    try:
        table = json.loads(data)
    except (ValueError, RecursionError):
        table = None
    if not isinstance(table, dict):
        raise NetError("the other end is not LateBrake")
    return table


def _typed(table: dict[str, object], kinds: tuple[type[M], ...]) -> M:
    name = table.pop("type", None)
    for kind in kinds:
        if kind.__name__ == name:
            try:
                return structure(table, kind, f"a {kind.__name__} message cannot be used")
            except BadInput as error:
                raise NetError(plain(str(error), 300)) from error
    raise NetError("a message of an unknown kind arrived")


def _is_printable(value: object) -> bool:
    if isinstance(value, dict):
        value = list(value.values())
    if isinstance(value, list | tuple):
        return all(map(_is_printable, value))
    return not isinstance(value, str) or value.isprintable()
