"""The race that a career event stands for, and the autopilot's laps that set its medal times."""

from dataclasses import replace
from zlib import crc32

from latebrake.career.cups import CareerEvent, Kind
from latebrake.career.medals import ALLOWANCES
from latebrake.driving.setup import CarSetup
from latebrake.errors import BadInput
from latebrake.loop import RaceLoop
from latebrake.race.options import USUAL_CARS, Difficulty, RaceOptions
from latebrake.race.timing import best_lap
from latebrake.track.catalogue import load_circuit

SLOWEST_SPEED = 3.0  # m/s on average, below which the autopilot is never going to finish


def event_options(event: CareerEvent, own_car: CarSetup) -> RaceOptions:
    options = RaceOptions(
        event.circuit, event.mode, event.laps, difficulty=event.difficulty, start_place=event.start_place
    )
    if event.kind is Kind.TRIAL:
        return replace(options, rivals=0, run_up=True, car=replace(event.car, paint=own_car.paint))
    # A seed of its own, so that the same rivals are not the quick ones in every race.
    return replace(options, rivals=USUAL_CARS - 1, seed=crc32(event.id.encode()), car=own_car, rival_car=event.car)


def autopilot_laps(trial: CareerEvent) -> dict[Difficulty, float]:
    """The best flying lap at each skill, from driving the whole trial as a player would find it."""
    circuit, best = load_circuit(trial.circuit), {}
    for skill in ALLOWANCES:
        loop = RaceLoop.of(circuit, replace(event_options(trial, trial.car), skill=skill))
        while not loop.race.is_over:
            loop.tick()
            if loop.race.time * SLOWEST_SPEED > trial.laps * circuit.road.length:
                raise BadInput(f"the {skill} autopilot cannot finish {trial.id} on {trial.circuit}")
        best[skill] = best_lap(loop.race.cars[0].timing.laps_s) or 0.0
    return best
