"""Shows a replay from its stored poses, with no simulation, so that any build can play it."""

from functools import lru_cache

from latebrake.arithmetic import clamp
from latebrake.driving.motion import TICK, TICK_RATE
from latebrake.race.events import Event
from latebrake.race.view import CarView
from latebrake.replay.poses import SAMPLE_TICKS
from latebrake.replay.recording import Replay
from latebrake.replay.reel import PROGRESS, REEL_TICKS, Progress, Reel
from latebrake.track.circuit import Circuit


class Playback:
    """Times are seconds from 0, where the countdown begins, to `duration`. Any time costs the same."""

    def __init__(self, replay: Replay, circuit: Circuit | None = None) -> None:
        summary = replay.summary
        self.circuit = circuit or replay.load_circuit()
        self.options, self.entrants, self.result = summary.options, summary.entrants, summary.result
        self.duration = summary.ticks * TICK
        self._ticks = summary.ticks
        self._reel = lru_cache(maxsize=2)(replay.reel)

    def race_time(self, seconds: float) -> float:
        """What the race's clock showed; negative during the countdown."""
        return seconds - self.options.countdown

    def views_at(self, seconds: float) -> list[CarView]:
        reel, ticks = self._find(seconds)
        return reel.poses.views_at(ticks * TICK)

    def progress_at(self, seconds: float) -> list[Progress]:
        reel, ticks = self._find(seconds)
        size = len(self.entrants) * PROGRESS.size
        start = int(ticks // SAMPLE_TICKS) * size
        gates = len(self.circuit.gates) or 1  # another build may have placed more of them
        return [
            Progress(position, laps, next_gate % gates)
            for position, laps, next_gate in PROGRESS.iter_unpack(reel.progress[start : start + size])
        ]

    def events_between(self, start: float, end: float) -> list[Event]:
        """What happened after `start`, up to `end`: a frame's events."""
        first, last = int(self._ticks_at(start)), int(self._ticks_at(end))
        return [
            event
            for number in range(first // REEL_TICKS, last // REEL_TICKS + 1)
            for tick, event in self._reel(number).events
            if first <= number * REEL_TICKS + tick < last
        ]

    def _ticks_at(self, seconds: float) -> float:
        return clamp(round(seconds * TICK_RATE, 6), 0.0, self._ticks)

    def _find(self, seconds: float) -> tuple[Reel, float]:
        number, ticks = divmod(self._ticks_at(seconds), REEL_TICKS)
        return self._reel(int(number)), ticks
