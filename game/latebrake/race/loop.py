"""Turns frames of any length into fixed ticks. Windows, scenarios and benchmarks all run this loop."""

from collections.abc import Callable

from latebrake.driving.controls import RELEASED
from latebrake.driving.motion import TICK
from latebrake.race.events import Event
from latebrake.race.options import RaceOptions
from latebrake.race.race import Race
from latebrake.track.circuit import Circuit

MAX_CATCH_UP_S = 0.25  # the rest of a longer frame is dropped
ROUNDING_S = 1e-9  # so that a frame of exactly two ticks runs two


class RaceLoop:
    def __init__(self, circuit: Circuit, options: RaceOptions) -> None:
        self.race = Race(circuit, options)
        self.paused = False
        self._finished: Race | None = None
        self.before_tick: list[Callable[[Race], None]] = []  # for whatever sets controls
        self.on_tick: list[Callable[[Race], None]] = []  # for whatever must see them once they are all set
        self.after_tick: list[Callable[[Race, list[Event]], None]] = []  # for whatever records
        self._owed_s = 0.0

    @property
    def blend(self) -> float:
        """How far (0 to 1) a frame drawn now is from the last tick but one to the last."""
        return max(self._owed_s / TICK, 0.0)

    @property
    def race_to_report(self) -> Race:
        """This race or, if it is unfinished, the last one that the player finished before a restart."""
        return self.race if self.race.player.route.complete else self._finished or self.race

    def frame(self, dt: float) -> list[Event]:
        """Run the ticks that `dt` seconds pay for, and return their events."""
        events: list[Event] = []
        if not self.paused:
            self._owed_s += min(dt, MAX_CATCH_UP_S)
        while self._owed_s >= TICK - ROUNDING_S and not self.paused:
            self._owed_s -= TICK
            events += self.tick()
        return events

    def tick(self) -> list[Event]:
        for prepare in self.before_tick + self.on_tick:
            prepare(self.race)
        events = self.race.tick()
        for record in self.after_tick:
            record(self.race, events)
        return events

    def pause(self) -> None:
        """Freeze the race and release what the player holds. A menu and lost focus are pauses too."""
        self.paused = True
        self.race.suspend()
        for car in self.race.cars:
            if not car.self_driving:
                car.controls = RELEASED

    def resume(self) -> None:
        self.paused = False

    def restart(self) -> None:
        """Begin again in a fresh world, exactly as the first time."""
        if self.race.player.route.complete:
            self._finished = self.race
        self.race = Race(self.race.circuit, self.race.options)
        self.paused = False
        self._owed_s = 0.0
