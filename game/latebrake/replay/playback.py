"""Shows a replay from its stored poses, with no simulation, so that any build can play it."""

from bisect import bisect_left
from functools import lru_cache

from latebrake.arithmetic import clamp
from latebrake.driving.motion import TICK, TICK_RATE
from latebrake.race.events import Event
from latebrake.race.timing import Timing
from latebrake.race.view import RaceView
from latebrake.replay.recording import Replay
from latebrake.replay.reel import REEL_TICKS
from latebrake.track.circuit import Circuit


class Playback:
    """Times are seconds from 0, where the countdown begins, to `duration`. Any time costs the same."""

    def __init__(self, replay: Replay, circuit: Circuit | None = None) -> None:
        summary = replay.summary
        self.circuit = circuit or replay.load_circuit()
        self.plan, self.result = summary.plan, summary.result
        self.duration = summary.ticks * TICK
        self._ticks = summary.ticks
        self._reel = lru_cache(maxsize=2)(replay.reel)

    def view_at(self, seconds: float) -> RaceView:
        ticks = self._ticks_at(seconds)
        number, into_reel = divmod(ticks, REEL_TICKS)
        cars = self._reel(int(number)).poses.views_at(into_reel * TICK)
        course, time = self.circuit.course, ticks * TICK - self.plan.countdown
        is_won = sum(not car.is_out for car in cars) == 1 < len(cars)  # an elimination
        for car, result in zip(cars, self.result.cars, strict=True):
            car.next_gate %= len(course.gates) or 1  # another build may have placed more of them
            sectors = car.laps * len(course.sector_ends) + bisect_left(course.sector_ends, car.next_gate)
            total_s = result.total_s if car.laps == self.plan.laps_to_drive or car.is_out or is_won else None
            car.timing = Timing(car.penalty_s, result.laps_s[: car.laps], result.sectors_s[:sectors], total_s)
            car.timing.penalties = tuple(penalty for penalty in result.penalties if penalty.at_s <= round(time, 3))
        return RaceView(self.circuit, self.plan, time, cars)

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
