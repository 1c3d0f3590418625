"""Ten seconds of a recording. Reels are packed one by one, so a long race costs little memory and seeks at once."""

import struct
import zlib
from dataclasses import dataclass
from typing import NamedTuple, Self

from latebrake.race.events import Event, EventKind
from latebrake.replay.poses import SAMPLE_TICKS, PoseTrack, inflate

REEL_TICKS = 200 * SAMPLE_TICKS
CONTROLS = struct.Struct("<ddd??")  # the fields of Controls, exactly
CHECK = struct.Struct("<H")
PROGRESS = struct.Struct("<BHH")  # the fields of Progress
EVENT = struct.Struct("<H12sBd")  # the tick within the reel, and the fields of Event
MAX_EVENTS = 16 * REEL_TICKS


class Progress(NamedTuple):
    position: int  # 1 leads
    laps: int  # completed
    next_gate: int


class PackedReel(NamedTuple):
    poses: bytes
    rest: bytes


@dataclass(frozen=True, slots=True)
class Reel:
    """Samples are taken at its start and after every SAMPLE_TICKS, so it shares one with the next reel."""

    controls: bytes  # the player's, for each tick
    checks: bytes  # for each tick, a checksum of those controls and of every car's state after it
    poses: PoseTrack
    progress: bytes  # for each sample, each car's
    events: list[tuple[int, Event]]

    def pack(self) -> PackedReel:
        events = b"".join(EVENT.pack(tick, kind.encode(), car, value) for tick, (kind, car, value) in self.events)
        return PackedReel(self.poses.to_bytes(), zlib.compress(self.controls + self.checks + self.progress + events))

    @classmethod
    def unpack(cls, packed: PackedReel, ticks: int, cars: int) -> Self:
        """Raises ValueError if it is not a reel of that many ticks and cars."""
        samples = ticks // SAMPLE_TICKS + 1
        checks_at = ticks * CONTROLS.size
        progress_at = checks_at + ticks * CHECK.size
        events_at = progress_at + samples * cars * PROGRESS.size
        data = inflate(packed.rest, events_at + MAX_EVENTS * EVENT.size)
        if len(data) < events_at or (len(data) - events_at) % EVENT.size:
            raise ValueError("a part of it is missing")
        events = [
            (tick, Event(EventKind(kind.rstrip(b"\0").decode()), car, value))
            for tick, kind, car, value in EVENT.iter_unpack(data[events_at:])
        ]
        if any(event.car >= cars for _, event in events):
            raise ValueError("an event names a car that is not in the race")
        poses = PoseTrack.from_bytes(packed.poses, samples, cars)
        return cls(data[:checks_at], data[checks_at:progress_at], poses, data[progress_at:events_at], events)
