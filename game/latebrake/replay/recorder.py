"""Records a race while it runs."""

import logging
import struct
import zlib
from dataclasses import replace

from latebrake.race.events import Event
from latebrake.race.loop import RaceLoop
from latebrake.race.race import Race
from latebrake.race.standings import result_of, standings
from latebrake.race.view import CarView, view_of
from latebrake.replay.poses import SAMPLE_TICKS, PoseTrack, Sample, sample_of
from latebrake.replay.recording import MAX_HOURS, MAX_TICKS, Action, Command, Replay, Summary
from latebrake.replay.reel import CHECK, CONTROLS, PROGRESS, REEL_TICKS, PackedReel, Reel

STATE = struct.Struct("<d")

log = logging.getLogger(__name__)


class Recorder:
    """Attach it before the loop's first tick. A restart begins the recording again."""

    def __init__(self, loop: RaceLoop) -> None:
        self._loop = loop
        self._finished: Replay | None = None
        self._begin(loop.race)
        loop.on_tick.append(self._note_commands)
        loop.after_tick.append(self._note_tick)

    def replay(self) -> Replay:
        """The race so far. Recording goes on."""
        self._note_commands(self._loop.race)
        return self._so_far()

    def last_finished(self) -> Replay | None:
        """The latest race that the player finished, which a restart does not lose."""
        current = self.replay()
        return current if self._race.player.route.complete else self._finished

    def _so_far(self) -> Replay:
        if self._full:
            return self._full
        race = self._race
        summary = Summary(
            options=replace(race.options, circuit=race.circuit.name),  # a path would say who recorded it
            entrants=tuple(car.entrant for car in race.cars),
            ticks=race.ticks,
            commands=tuple(self._commands),
            result=result_of(race),
            circuit_file=race.circuit.file,
        )
        return Replay(summary, (*self.reels, self._reel().pack()))

    def _begin(self, race: Race) -> None:
        self._race = race
        self._motions = [car.motion for car in race.cars]
        self._self_driving = race.options.autopilot
        self._commands: list[Command] = []
        self._full: Replay | None = None
        self.reels: list[PackedReel] = []  # the complete ones
        self._begin_reel()

    def _begin_reel(self) -> None:
        self._controls, self._checks, self._progress = bytearray(), bytearray(), bytearray()
        self._samples: list[list[Sample]] = []
        self._events: list[tuple[int, Event]] = []
        self._sample()

    def _note_commands(self, race: Race) -> None:
        if race is not self._race:
            if self._race.player.route.complete:
                self._finished = self._so_far()
            self._begin(race)
        player = race.player
        if player.self_driving != self._self_driving:
            self._self_driving = player.self_driving
            self._commands.append(Command(race.ticks, Action.AUTOPILOT if player.self_driving else Action.DRIVE))
        # A recovery that the race orders itself is over by the end of its tick.
        if player.route.pending and (recovery := Command(race.ticks, Action.RECOVER)) not in self._commands[-2:]:
            self._commands.append(recovery)

    def _note_tick(self, race: Race, events: list[Event]) -> None:
        if self._full:
            return
        self._self_driving = race.player.self_driving  # finishing hands the car over, unasked
        controls = CONTROLS.pack(*race.player.controls)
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
            self.reels.append(self._reel().pack())
            self._begin_reel()
            if race.ticks >= MAX_TICKS:
                log.warning("The recording stops here: a replay holds at most %d hours.", MAX_HOURS)
                self._full = self.replay()

    def _sample(self) -> None:
        cars, order = self._race.cars, standings(self._race)
        views = [view_of(car) for car in cars]
        if not self._race.ticks:  # after a restart, the first tick's controls are set by now
            views = [CarView(view.position, view.rotation) for view in views]
        self._samples.append([sample_of(view) for view in views])
        for car in cars:
            self._progress += PROGRESS.pack(order.index(car) + 1, car.route.laps, car.route.next_gate)

    def _reel(self) -> Reel:
        poses = PoseTrack.of(self._samples)
        return Reel(bytes(self._controls), bytes(self._checks), poses, bytes(self._progress), self._events)
