"""Records a race while it runs."""

import logging
import struct
import zlib
from array import array

from latebrake.loop import RaceLoop
from latebrake.race.events import Event
from latebrake.race.race import Race
from latebrake.race.view import view_of
from latebrake.replay.channels import sample_of
from latebrake.replay.poses import SAMPLE_TICKS, PoseTrack
from latebrake.replay.recording import MAX_HOURS, MAX_REEL_BYTES, MAX_TICKS, Replay, Summary
from latebrake.replay.reel import CHECK, CONTROLS, REEL_TICKS, PackedReel, Reel

STATE = struct.Struct("<d")

log = logging.getLogger(__name__)


class Recorder:
    """Attach it before the loop's first tick. A restart begins the recording again."""

    def __init__(self, loop: RaceLoop) -> None:
        self._loop = loop
        self.finished_earlier: Replay | None = None  # the last race that the players finished before a restart
        self._begin(loop.race)
        loop.after_tick.append(self._note_tick)
        loop.on_restart.append(self._restart)

    def replay(self) -> Replay:
        """The race so far. Recording goes on."""
        return self._full or Replay(Summary.of(self._race), (*self.reels, self._reel().pack()))

    def best_kept(self) -> Replay:
        """This race or, if it is unfinished, the last one that was finished."""
        return self.replay() if self._race.have_people_finished else self.finished_earlier or self.replay()

    def _restart(self, race: Race) -> None:
        if self._race.have_people_finished:
            self.finished_earlier = self.replay()
        self._begin(race)

    def _begin(self, race: Race) -> None:
        self._race = race
        self._players = [race.cars[index] for index in race.plan.people]
        self._motions = [car.motion for car in race.cars]
        self._full: Replay | None = None
        self.reels: list[PackedReel] = []  # the complete ones
        self._reel_bytes = 0
        self._begin_reel()

    def _begin_reel(self) -> None:
        self._controls, self._checks, self._samples = bytearray(), bytearray(), array("d")
        self._events: list[tuple[int, Event]] = []
        self._sample()

    def _note_tick(self, race: Race, events: list[Event]) -> None:
        if self._full:
            return
        controls = b"".join([CONTROLS.pack(*car.controls) for car in self._players])
        state = 0.0
        for motion in self._motions:
            state += motion.x + motion.y + motion.z + motion.speed + motion.yaw_rate
        self._controls += controls
        self._checks += CHECK.pack(zlib.crc32(controls + STATE.pack(state)) & 0xFFFF)
        if events:
            self._events += [((race.ticks - 1) % REEL_TICKS, event) for event in events]
        if race.ticks % SAMPLE_TICKS == 0:
            self._sample()
        if race.ticks % REEL_TICKS == 0:
            self._change_reel()

    def _change_reel(self) -> None:
        self.reels.append(packed := self._reel().pack())
        self._reel_bytes += len(packed.poses) + len(packed.rest)
        self._begin_reel()
        if self._race.ticks >= MAX_TICKS or self._reel_bytes >= MAX_REEL_BYTES:
            log.warning("The recording stops here: a replay holds %d hours or %g MB.", MAX_HOURS, MAX_REEL_BYTES / 1e6)
            self._full = self.replay()

    def _sample(self) -> None:
        for view in view_of(self._race).cars:
            self._samples.extend(sample_of(view))

    def _reel(self) -> Reel:
        poses = PoseTrack.of(self._samples, len(self._motions))
        return Reel(bytes(self._controls), bytes(self._checks), poses, self._events)
