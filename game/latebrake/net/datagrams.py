"""What is soon out of date, and so goes by UDP: a player's commands, and the server's snapshots."""

import math
import struct
import zlib
from collections.abc import Sequence
from io import BytesIO
from typing import Any, NamedTuple, Self, get_type_hints

from latebrake.driving.controls import Controls
from latebrake.net.errors import NetError
from latebrake.net.records import RecordCodec, read_struct
from latebrake.race.chassis import BodyState
from latebrake.race.race import Race

SNAPSHOT_TICKS = 8  # fifteen a second
MOST_COMMANDS = 64
MOST_DATAGRAM, MOST_UNPACKED = 2048, 4096  # bytes
FARTHEST, FASTEST = 1e6, 1000.0  # m; and m/s or rad/s

TOKEN = struct.Struct("<Q")
CONTROLS = struct.Struct("<" + "".join({float: "e", bool: "?", int: "b"}[t] for t in get_type_hints(Controls).values()))
COMMANDS_HEAD = struct.Struct("<IId")
SNAPSHOT_HEAD = struct.Struct("<IIdIBB")
EXACT_BODY, ROUGH_BODY = struct.Struct("<13f"), struct.Struct("<3f10e")
SIGHTING_HEAD = struct.Struct("<BH")


def as_sent(controls: Controls) -> Controls:
    """Rounded as the wire rounds it, so that a client predicts with what the server will use."""
    return Controls(*CONTROLS.unpack(CONTROLS.pack(*controls.clamped())))


def seal(token: int, payload: bytes) -> bytes:
    return TOKEN.pack(token) + zlib.compress(payload, wbits=-12)


def token_of(datagram: bytes) -> int | None:
    return TOKEN.unpack_from(datagram)[0] if TOKEN.size < len(datagram) <= MOST_DATAGRAM else None


def unseal(datagram: bytes) -> bytes:
    """Only for one whose token is known."""
    inflater = zlib.decompressobj(wbits=-12)
    try:
        payload = inflater.decompress(datagram[TOKEN.size :], MOST_UNPACKED)
    except zlib.error as error:
        raise NetError("a datagram is damaged") from error
    if not inflater.eof:
        raise NetError("a datagram is cut short or too large")
    return payload


class Commands(NamedTuple):
    """The latest few, so that the next datagram makes up for a lost one. With none, the autopilot is to drive."""

    race: int
    first_tick: int
    sent_at: float  # by the client's clock
    controls: Sequence[Controls]

    def pack(self) -> bytes:
        return COMMANDS_HEAD.pack(*self[:3]) + b"".join([CONTROLS.pack(*each) for each in self.controls])

    @classmethod
    def unpack(cls, payload: bytes) -> Self:
        """The controls are as they came: clamp those that are used."""
        try:
            race, first_tick, sent_at = COMMANDS_HEAD.unpack_from(payload)
            controls = list(map(Controls._make, CONTROLS.iter_unpack(payload[COMMANDS_HEAD.size :])))
        except struct.error as error:
            raise NetError("the commands are damaged") from error
        if len(controls) > MOST_COMMANDS or not math.isfinite(sent_at):
            raise NetError("the commands are damaged")
        return cls(race, first_tick, sent_at, controls)


class Sighting(NamedTuple):
    """What changes fast about another car."""

    body: BodyState
    controls: Controls
    teleports: int


class Snapshot(NamedTuple):
    tick: int
    echo: float  # the `sent_at` of the player's latest commands
    echo_tick: int  # and when they arrived
    body: BodyState  # of the player's own car
    states: dict[int, list[Any]]  # the player's own car's, and now and then another's
    sightings: dict[int, Sighting]


class SnapshotCodec:
    """Make it before the race's first tick. Times are left out: they are official, and go by TCP."""

    def __init__(self, race: Race, number: int) -> None:
        self._race, self._number = race, number
        self.cars = [RecordCodec(car, leaving_out=car.timing) for car in race.cars]
        self._packed_at = -1

    def pack(self, seat: int, echo: float, echo_tick: int, whole: Sequence[int], seen: Sequence[int]) -> bytes:
        """`whole` and `seen` are other cars."""
        race = self._race
        if self._packed_at != race.ticks:  # every player is sent the same sightings
            self._packed_at, self._sightings = race.ticks, [self._sighting(car.index) for car in race.cars]
        return b"".join(
            [
                SNAPSHOT_HEAD.pack(self._number, race.ticks, echo, echo_tick, 1 + len(whole), len(seen)),
                EXACT_BODY.pack(*race.bodies[seat].state()),
                *[bytes([index]) + self.cars[index].pack() for index in (seat, *whole)],
                *[self._sightings[index] for index in seen],
            ]
        )

    def _sighting(self, index: int) -> bytes:
        car, body = self._race.cars[index], self._race.bodies[index].state()
        rough = ROUGH_BODY.pack(*body[:3], *[min(max(value, -FASTEST), FASTEST) for value in body[3:]])
        return SIGHTING_HEAD.pack(index, car.teleports & 0xFFFF) + rough + CONTROLS.pack(*car.controls)

    def unpack(self, payload: bytes, seat: int) -> Snapshot | None:
        """None if it is of another race."""
        source = BytesIO(payload)
        try:
            number, tick, echo, echo_tick, whole, seen = read_struct(SNAPSHOT_HEAD, source)
            if number != self._number:
                return None
            snapshot = Snapshot(tick, echo, echo_tick, _body(EXACT_BODY, source), {}, {})
            for _ in range(whole):
                index = source.read(1)[0]
                snapshot.states[index] = self.cars[index].read(source)
            for _ in range(seen):
                index, teleports = read_struct(SIGHTING_HEAD, source)
                body, controls = _body(ROUGH_BODY, source), Controls(*read_struct(CONTROLS, source)).clamped()
                snapshot.sightings[index] = Sighting(body, controls, teleports)
        except (struct.error, LookupError, ValueError) as error:
            raise NetError("the server sent a damaged snapshot") from error
        others = set(range(len(self.cars))) - {seat}
        is_whole = snapshot.states.keys() - snapshot.sightings.keys() == {seat} and snapshot.sightings.keys() <= others
        if source.read(1) or not is_whole or not abs(echo) < 1e12:
            raise NetError("the server sent a damaged snapshot")
        return snapshot


def _body(form: struct.Struct, source: BytesIO) -> BodyState:
    values = read_struct(form, source)
    size = math.hypot(*values[3:7])
    if not (math.hypot(*values[:3]) < FARTHEST and math.hypot(*values[7:]) < 3 * FASTEST and 0.9 < size < 1.1):
        raise ValueError("a body is out of range")
    return (*values[:3], *[value / size for value in values[3:7]], *values[7:])
