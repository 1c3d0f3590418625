"""Ten seconds of a recording. Reels are packed one by one, so a long race costs little memory and seeks at once."""

import math
import struct
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

from latebrake.race.events import EVERYONE, Event, EventKind
from latebrake.replay.poses import SAMPLE_TICKS, PoseTrack, inflate

REEL_TICKS = 200 * SAMPLE_TICKS
CONTROLS = struct.Struct("<ddd???b")  # the fields of Controls, exactly
CHECK = struct.Struct("<H")
EVENT = struct.Struct("<H12sbd")  # the tick within the reel, and the fields of Event
MAX_EVENTS = 40 * REEL_TICKS


class PackedReel(NamedTuple):
    poses: bytes
    rest: bytes


@dataclass(frozen=True, slots=True)
class Reel:
    """Samples are taken at its start and after every SAMPLE_TICKS, so it shares one with the next reel."""

    controls: bytes  # for each tick, each player's
    checks: bytes  # for each tick, a checksum of those controls and of every car's state after it
    poses: PoseTrack
    events: list[tuple[int, Event]]

    def pack(self) -> PackedReel:
        events = b"".join(EVENT.pack(tick, kind.encode(), car, value) for tick, (kind, car, value) in self.events)
        return PackedReel(self.poses.to_bytes(), zlib.compress(self.controls + self.checks + events))

    @classmethod
    def unpack(cls, packed: PackedReel, ticks: int, cars: int, players: int, channels: Sequence[str]) -> Self:
        """Raises ValueError if it is not a reel of that many."""
        (controls, checks), events = split_reel(
            packed.rest, [ticks * players * CONTROLS.size, ticks * CHECK.size], cars
        )
        return cls(
            controls, checks, PoseTrack.from_bytes(packed.poses, ticks // SAMPLE_TICKS + 1, cars, channels), events
        )


def ticks_in_reel(number: int, ticks: int) -> int:
    return min(ticks - number * REEL_TICKS, REEL_TICKS)


def split_reel(packed: bytes, sizes: list[int], cars: int) -> tuple[list[bytes], list[tuple[int, Event]]]:
    """Parts of these sizes, and the events that follow them."""
    data, events_at = inflate(packed, sum(sizes) + MAX_EVENTS * EVENT.size), sum(sizes)
    if len(data) < events_at or (len(data) - events_at) % EVENT.size:
        raise ValueError("a part of it is missing")
    events = [
        (tick, Event(EventKind(kind.rstrip(b"\0").decode()), car, value))
        for tick, kind, car, value in EVENT.iter_unpack(data[events_at:])
    ]
    if not all(EVERYONE <= event.car < cars and math.isfinite(event.value) for _, event in events):
        raise ValueError("an event names a car that is not in the race, or has no value")
    return [data[sum(sizes[:part]) : sum(sizes[: part + 1])] for part in range(len(sizes))], events
