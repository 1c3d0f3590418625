"""The Python API: a race that a program drives. It opens no window, prints nothing and earns nothing."""

import logging
import math
import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import overload

import numpy as np

from latebrake.driving.controls import Controls
from latebrake.driving.key_steering import Keys
from latebrake.errors import BadInput
from latebrake.loop import LoopState, RaceLoop
from latebrake.race import race as core
from latebrake.race.events import Event
from latebrake.race.request import RaceRequest
from latebrake.race.result import RaceResult, result_of
from latebrake.race.telemetry import Telemetry, telemetry_of
from latebrake.replay import Recorder, save_replay
from latebrake.replay.recording import MAX_TICKS
from latebrake.rival.lanes import lanes_for
from latebrake.rival.roster import plan_for
from latebrake.storage.typed_files import structure
from latebrake.track.catalogue import load_circuit
from latebrake.track.geometry import Floats

__all__ = ["BadInput", "Controls", "Event", "Keys", "Race", "RaceResult", "SavedRace", "Telemetry"]

logging.getLogger("latebrake").addHandler(logging.NullHandler())

# The players' commands as a chain that saved states can share: the chain before, and then one tick's.
History = tuple["History", dict[int, Controls]] | None


@dataclass(frozen=True, eq=False)
class SavedRace:
    """The last state that restores exactly, and the commands that lead on from it."""

    _race: core.Race = field(repr=False)
    _ticks: int
    _keyframe: LoopState = field(repr=False)
    _history: History = field(repr=False)


class Cars(Sequence[Telemetry]):
    """The players first. Each item is the car at the moment when it is asked for."""

    def __init__(self, loop: RaceLoop) -> None:
        self._loop = loop

    def __len__(self) -> int:
        return len(self._loop.race.cars)

    @overload
    def __getitem__(self, index: int) -> Telemetry: ...
    @overload
    def __getitem__(self, index: slice) -> list[Telemetry]: ...
    def __getitem__(self, index: int | slice) -> Telemetry | list[Telemetry]:
        race = self._loop.race
        order = race.order() if len(race.cars) > 1 else race.cars
        if isinstance(index, slice):
            return [telemetry_of(race, car, order.index(car) + 1) for car in race.cars[index]]
        return telemetry_of(race, race.cars[index], order.index(race.cars[index]) + 1)

    def __iter__(self) -> Iterator[Telemetry]:
        return iter(self[:])


class Race:
    """Takes the options of `latebrake race`. Raises BadInput, a ValueError, for one that cannot be used."""

    def __init__(
        self,
        circuit: str | os.PathLike[str] = "starter",
        *,
        reverse: bool = False,
        mode: str = "arcade",
        event: str = "race",
        laps: int = 3,
        rivals: int | None = None,
        players: int = 1,
        difficulty: str | float = "standard",
        skill: str | float | None = None,
        car: str | os.PathLike[str] | None = None,
        assists: bool = True,
        light: str = "day",
        weather: str = "dry",
        seed: int = 1,
        countdown: int = 0,
        autopilot: bool = False,
    ) -> None:
        given = {name: _plain(value) for name, value in locals().items() if name != "self"}
        options = structure(given, RaceRequest, "Race").options()
        self._loop = RaceLoop.of(load_circuit(options.circuit, options.reverse), options)
        self._options = options
        self.cars = Cars(self._loop)
        self._begin()

    def _begin(self) -> None:
        self._race = race = self._loop.race
        self._players = [] if self._options.autopilot else [race.cars[index] for index in race.plan.people]
        self._history: History = None
        self._keyframe = self._loop.save()
        self._start = self.save()

    @property
    def time(self) -> float:
        """Seconds since the start."""
        return self._race.time

    @property
    def is_over(self) -> bool:
        """Whether every car has finished, or is out."""
        return self._race.is_over

    def tick(self, *controls: Controls) -> list[Event]:
        """Advance 1/120 s, with one `Controls` for each player; none on autopilot. A finished car drives itself."""
        if len(controls) != len(self._players):
            raise ValueError(
                f"tick takes one Controls for each player, so {len(self._players)}, and got {len(controls)}"
            )
        given = {}
        for car, command in zip(self._players, controls, strict=True):
            if not isinstance(command, Controls):
                raise TypeError(f"tick takes Controls, and got {command!r:.60}")
            command = command.clamped()
            if not car.route.complete:
                given[car.index] = command
        if self._history and self._history[1] == given:
            given = self._history[1]  # held controls are kept once
        self._history = (self._history, given)
        events = self._loop.tick(given)
        if self._race.ticks % core.RENEWAL_TICKS == 0:
            self._keyframe = self._loop.save()
        return events

    def result(self) -> RaceResult:
        return result_of(self._race)

    def save(self) -> SavedRace:
        return SavedRace(self._race, self._race.ticks, self._keyframe, self._history)

    def restore(self, saved: SavedRace) -> None:
        """Go back, or forward, to a state of this race. From there, the same controls always give the same race."""
        if saved._race is not self._race:
            raise ValueError("this state was saved from another race")
        self._keyframe, self._history = saved._keyframe, saved._history
        self._loop.restore(self._keyframe)
        for given in _last(saved._ticks - self._race.ticks, self._history):
            self._loop.tick(given)

    def restart(self, seed: int | None = None) -> None:
        """Back to the grid, far quicker than a new `Race`. Another seed makes it another race."""
        if seed is None or seed == self._options.seed:
            self.restore(self._start)
            return
        seed = structure(_plain(seed), int, "restart: seed")
        self._options = replace(self._options, seed=seed)
        self._loop.restart(plan_for(self._options, self._race.circuit))
        self._begin()

    def record(self, path: str | os.PathLike[str]) -> None:
        """Save a replay of the way from the start to now. That drives it again, so that `tick` need not record."""
        loop = RaceLoop(self._race.circuit, self._race.plan)
        recorder = Recorder(loop)
        for given in _last(self._race.ticks, self._history)[:MAX_TICKS]:
            loop.tick(given)
        save_replay(recorder.replay(), Path(path))

    @cached_property
    def centre_line(self) -> Floats:
        """Rows of x, y, z, right width and left width, evenly spaced from the lap line."""
        road = self._race.circuit.road
        return np.column_stack([road.points, -road.right_edge, road.left_edge])

    @cached_property
    def racing_line(self) -> Floats:
        """Rows of x, y, z and the first player's best speed there, beside those of `centre_line`."""
        circuit = self._race.circuit
        line = lanes_for(circuit, self._race.cars[0].handling.limits).ideal
        return np.column_stack([circuit.road.beside(np.array(line.offsets)), line.profile.speeds()])

    @cached_property
    def gates(self) -> Floats:
        """Rows of x, y, z, heading and half width, in order. The last ends the lap."""
        rows = [
            (gate.x, gate.y, gate.z, math.degrees(math.atan2(gate.north, gate.east)), gate.half_width)
            for gate in self._race.circuit.gates
        ]
        return np.array(rows).reshape(-1, 5)


def core_of(race: Race) -> core.Race:
    """For the game's own packages, which need more of a race than its users see."""
    return race._race


def _last(ticks: int, history: History) -> list[dict[int, Controls]]:
    commands: list[dict[int, Controls]] = []
    while history and len(commands) < ticks:
        history, given = history
        commands.append(given)
    return commands[::-1]


def _plain(value: object) -> object:
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    return value.item() if isinstance(value, np.generic) else value
