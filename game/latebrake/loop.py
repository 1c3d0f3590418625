"""Gathers each tick's commands, and turns frames of any length into fixed ticks. Every way in runs this loop."""

from collections.abc import Callable
from typing import NamedTuple, Self

from latebrake.driving.assists import Assists
from latebrake.driving.controls import Controls
from latebrake.driving.motion import TICK
from latebrake.race.car import Car
from latebrake.race.events import Event
from latebrake.race.options import RaceOptions
from latebrake.race.plan import RacePlan
from latebrake.race.race import Race, RaceState
from latebrake.race.view import RaceView, view_of
from latebrake.rival.computer import ComputerDrivers
from latebrake.rival.roster import plan_for
from latebrake.state import State
from latebrake.track.circuit import Circuit

MAX_CATCH_UP_S = 0.25  # the rest of a longer frame is dropped
ROUNDING_S = 1e-9  # so that a frame of exactly two ticks runs two

Source = Callable[[Car], Controls]


class LoopState(NamedTuple):
    race: RaceState
    drivers: State


class RaceLoop:
    """A car takes its commands from its entry in `sources`. With none, or once it has finished, the computer drives."""

    kind_of_race = Race

    def __init__(self, circuit: Circuit, plan: RacePlan) -> None:
        self.sources: dict[int, Source] = {}
        self.after_tick: list[Callable[[Race, list[Event]], None]] = []  # for whatever records
        self.on_restart: list[Callable[[Race], None]] = []  # given the new race
        self.is_ticking = False  # until every recorder has seen the tick
        self.asked_assists: Assists | None = None  # with none, a window fits those of the settings
        self._begin(self.kind_of_race(circuit, plan))

    @classmethod
    def of(cls, circuit: Circuit, options: RaceOptions) -> Self:
        loop = cls(circuit, plan_for(options, circuit))
        loop.asked_assists = options.assists
        return loop

    def _begin(self, race: Race) -> None:
        self.race, self._computer = race, ComputerDrivers(race)
        self.paused = False
        self._owed_s = 0.0

    @property
    def blend(self) -> float:
        """How far (0 to 1) a frame drawn now is from the last tick but one to the last."""
        return max(self._owed_s / TICK, 0.0)

    def view(self) -> RaceView:
        """What a frame drawn now shows."""
        return view_of(self.race, self.blend)

    def frame(self, dt: float) -> list[Event]:
        """Run the ticks that `dt` seconds pay for, and return their events."""
        events: list[Event] = []
        if not self.paused:
            self._owed_s += min(dt, MAX_CATCH_UP_S)
        while self._owed_s >= TICK - ROUNDING_S and not self.paused:
            self._owed_s -= TICK
            events += self.tick()
        return events

    def tick(self, given: dict[int, Controls] | None = None) -> list[Event]:
        """`given` stands in for the sources."""
        race = self.race
        if given is None:
            given = {}
            for index, source in self.sources.items():
                if not race.cars[index].route.complete:
                    given[index] = source(race.cars[index])
        self.is_ticking = True
        events = race.tick(self._computer.commands(given))
        for record in self.after_tick:
            record(race, events)
        self.is_ticking = False
        return events

    def pause(self) -> None:
        """A menu and lost focus are pauses too."""
        self.paused = True
        self.race.suspend()

    def resume(self) -> None:
        self.paused = False

    def restart(self, plan: RacePlan | None = None) -> None:
        """Begin again in a fresh world: exactly as the first time, unless there is a new plan."""
        self._begin(Race(self.race.circuit, plan or self.race.plan))
        for begin in self.on_restart:
            begin(self.race)

    def save(self) -> LoopState:
        return LoopState(self.race.save(), self._computer.save())

    def restore(self, state: LoopState) -> None:
        self.race.restore(state.race)
        self._computer.restore(state.drivers)
