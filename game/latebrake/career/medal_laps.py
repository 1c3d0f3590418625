"""The laps that the autopilot drives to set a circuit's medal times, and to be their ghosts."""

from collections.abc import Generator, Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import islice

from latebrake.career.cups import CareerEvent
from latebrake.career.event_races import event_circuit, event_plan
from latebrake.career.medals import ALLOWANCES, Medal, MedalTimes
from latebrake.driving.setup import CarSetup
from latebrake.errors import BadInput
from latebrake.loop import RaceLoop
from latebrake.race.conditions import Light
from latebrake.race.options import Difficulty
from latebrake.race.plan import DriverKind, Entry, RacePlan
from latebrake.replay.ghost import MAX_LAP_S, Ghost
from latebrake.replay.lap_recorder import LapRecorder
from latebrake.rival.run_up import with_run_up
from latebrake.track.circuit import Circuit

TRIES = 3  # laps in which to drive one with no recovery
SLOWEST_SPEED = 3.0  # m/s on average, below which the autopilot is never going to finish


class MedalLaps:
    """They are driven a little at a time, so that neither a menu nor a race has to wait for them."""

    def __init__(self, circuit: Circuit, plan: RacePlan) -> None:
        self.ghosts: dict[Medal, Ghost] = {}
        self.times: MedalTimes | None = None  # until they are all driven, and for ever if the autopilot cannot
        self.is_done = False
        self._ticks = self._drive_all(circuit, plan)

    def drive(self, ticks: int | None = None) -> None:
        """For so many ticks, or to the end."""
        for _ in islice(self._ticks, ticks):
            pass

    @property
    def laps_s(self) -> dict[Difficulty, float]:
        return {skill: ghost.lap_s for skill, ghost in zip(ALLOWANCES, self.ghosts.values(), strict=True)}

    def _drive_all(self, circuit: Circuit, plan: RacePlan) -> Iterator[None]:
        plan = with_run_up(plan, circuit)
        for medal, skill in zip(Medal, ALLOWANCES, strict=True):
            entry = replace(plan.entries[0], level=skill.level)
            if not (ghost := (yield from _drive_lap(RaceLoop(circuit, replace(plan, entries=(entry,)))))):
                break
            self.ghosts[medal] = ghost
        else:
            self.times = MedalTimes.from_laps(self.laps_s)
        self.is_done = True


def _drive_lap(loop: RaceLoop) -> Generator[None, None, Ghost | None]:
    race, ghosts = loop.race, list[Ghost]()
    recorder = LapRecorder(race, 0, lambda: ghosts.append(recorder.ghost()))
    loop.after_tick.append(recorder.watch)
    most_s = min(TRIES * race.circuit.road.length / SLOWEST_SPEED, MAX_LAP_S)
    while not (ghosts or race.is_over) and race.time < most_s:
        loop.tick()
        yield
    return ghosts[0] if ghosts else None


def medal_laps(circuit: Circuit, plan: RacePlan, *, as_tuned: bool = False) -> MedalLaps:
    """For the plan's first car, by its rules. Like a record, a medal takes no account of upgrades unless asked to."""
    own = plan.entries[0]
    car = replace(own.car, paint=CarSetup().paint)
    entry = Entry("", car if as_tuned else replace(car, power=0, brakes=0, tyres=0), own.body, DriverKind.PERSON, 0)
    by_day = replace(plan.conditions, light=Light.DAY)  # the same laps serve in any light
    return _remembered(circuit, replace(plan, entries=(entry,), laps=1 + TRIES, countdown=0, seed=1, conditions=by_day))


def autopilot_laps(trial: CareerEvent) -> dict[Difficulty, float]:
    """A flying lap at each skill, from the run-up that a player gets."""
    circuit = event_circuit(trial)
    laps = medal_laps(circuit, event_plan(trial, circuit, trial.setup), as_tuned=True)
    laps.drive()
    if laps.times is None:
        raise BadInput(f"the autopilot cannot finish {trial.id} on {trial.circuit}")
    return laps.laps_s


_remembered = lru_cache(maxsize=8)(MedalLaps)
