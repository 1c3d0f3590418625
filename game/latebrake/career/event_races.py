"""The race that a career event stands for, and the autopilot's laps that set its medal times."""

from dataclasses import replace
from zlib import crc32

from latebrake.career.cups import CareerEvent, Kind
from latebrake.career.medal_laps import medal_laps
from latebrake.driving.setup import CarSetup
from latebrake.errors import BadInput
from latebrake.race.options import USUAL_CARS, Difficulty, RaceOptions
from latebrake.rival.roster import plan_for
from latebrake.track.catalogue import load_circuit


def event_options(event: CareerEvent, own_car: CarSetup) -> RaceOptions:
    options = RaceOptions(
        event.circuit,
        event.mode,
        event.laps,
        difficulty=event.difficulty,
        start_place=event.start_place,
        event=event.kind.contest,
        conditions=event.conditions,
    )
    if not event.kind.has_rivals:
        return replace(options, rivals=0, run_up=event.kind is Kind.TRIAL, car=replace(event.car, paint=own_car.paint))
    # A seed of its own, so that the same rivals are not the quick ones in every race.
    return replace(options, rivals=USUAL_CARS - 1, seed=crc32(event.id.encode()), car=own_car, rival_car=event.car)


def autopilot_laps(trial: CareerEvent) -> dict[Difficulty, float]:
    """A flying lap at each skill, from the run-up that a player gets."""
    circuit = load_circuit(trial.circuit)
    laps = medal_laps(circuit, plan_for(event_options(trial, trial.car), circuit), as_tuned=True)
    laps.drive()
    if laps.times is None:
        raise BadInput(f"the autopilot cannot finish {trial.id} on {trial.circuit}")
    return laps.laps_s
