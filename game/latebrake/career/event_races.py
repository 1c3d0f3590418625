"""The race that a career event stands for."""

from dataclasses import replace
from zlib import crc32

from latebrake.career.cups import CareerEvent, Kind
from latebrake.career.profile import Profile
from latebrake.driving.setup import CarSetup
from latebrake.race.options import RaceOptions
from latebrake.race.plan import RacePlan
from latebrake.rival.roster import classmate, plan_for
from latebrake.track.catalogue import load_built_in
from latebrake.track.circuit import Circuit


def event_circuit(event: CareerEvent) -> Circuit:
    return load_built_in(event.circuit, event.reverse)


def admitted_cars(profile: Profile, event: CareerEvent) -> list[CarSetup]:
    return [car for car in profile.cars if event.admits(car)]


def car_for(profile: Profile, event: CareerEvent) -> CarSetup:
    """The player's own car if it may enter, else the best of theirs that may. With none, the event's is loaned."""
    admitted = [] if event.is_loaned else admitted_cars(profile, event)
    if profile.car in admitted:
        return profile.car
    loaned = replace(event.setup, paint=profile.car.paint)
    return max(admitted, key=lambda car: (car.model == event.car, car.design.price), default=loaned)


def event_plan(event: CareerEvent, circuit: Circuit, car: CarSetup) -> RacePlan:
    options = RaceOptions(
        mode=event.mode,
        laps=event.laps,
        rivals=event.cars - 1,
        difficulty=event.difficulty,
        # A seed of its own, so that the same rivals are not the quick ones in every race.
        seed=crc32(event.id.encode()) if event.kind.has_rivals else RaceOptions().seed,
        car=car,
        start_place=event.start_place,
        event=event.kind.contest,
        run_up=event.kind is Kind.TRIAL,
        conditions=event.conditions,
    )
    plan = plan_for(options, circuit)
    player, *rivals = plan.entries
    for number, rival in enumerate(rivals):
        theirs = event.setup if event.is_loaned else classmate(event.setup, number)
        rivals[number] = replace(rival, car=replace(theirs, paint=rival.car.paint), body=theirs.design.body)
    return replace(plan, entries=(player, *rivals))
