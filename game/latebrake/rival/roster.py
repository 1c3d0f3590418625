"""Who the rivals are, and who starts where."""

import random
from dataclasses import replace
from typing import NamedTuple

from latebrake.driving.assists import ALL_ASSISTS, NO_ASSISTS
from latebrake.driving.catalogue import cars_in
from latebrake.driving.design import Paint
from latebrake.driving.setup import CarSetup
from latebrake.errors import BadInput
from latebrake.race.options import USUAL_CARS, RaceOptions, level_of
from latebrake.race.plan import Contest, DriverKind, Entry, RacePlan
from latebrake.rival.run_up import with_run_up
from latebrake.track.circuit import Circuit

SOLE_PLAYER = "You"
FREE_PAINTS: tuple[Paint, ...] = tuple(paint for paint in Paint if paint is not Paint.GOLD)  # gold is won
PLAYER_PAINTS = tuple(dict.fromkeys((Paint.ORANGE, Paint.RED, Paint.BLACK, Paint.WHITE, *reversed(FREE_PAINTS))))


class Rival(NamedTuple):
    name: str
    paint: Paint
    body: str


RIVALS = tuple(
    Rival(name, Paint(paint), body)
    for name, paint, body in map(str.split, (
        "Comet blue lance", "Hornet yellow wasp", "Viper green bison", "Flamingo pink kestrel", "Frost white lance",
        "Nova violet wasp", "Riptide teal bison", "Ember red kestrel", "Raven black lance", "Cobalt blue wasp",
        "Saffron yellow bison", "Fern green kestrel", "Peony pink lance", "Glacier white wasp", "Iris violet bison",
        "Lagoon teal kestrel", "Cinder red lance", "Onyx black wasp", "Marlin blue bison",
    ))
)  # fmt: skip


def rivals_for(count: int, player_paint: Paint) -> list[Rival]:
    """The first `count` rivals. One whose colour the player has taken wears the player's usual one."""
    return [rival._replace(paint=Paint.ORANGE) if rival.paint is player_paint else rival for rival in RIVALS[:count]]


def classmate(car: CarSetup, rival: int) -> CarSetup:
    """What that rival drives in a mixed field: always the same one of the class, with the parts that `car` has."""
    models = cars_in(car.design.league)
    return replace(car, model=models[rival % len(models)], own=None)


def plan_for(options: RaceOptions, circuit: Circuit, joined: int = 0) -> RacePlan:
    """In a network race, the number that have `joined` stands for `options.players`."""
    players = joined or options.players
    room = len(circuit.grid) - players
    usual = 0 if options.event is Contest.DRIFT else USUAL_CARS - 1
    count = min(usual, room) if options.rivals is None else options.rivals
    if count > room:
        raise BadInput(f"the grid of {circuit.title} holds {len(circuit.grid)} cars, so at most {room} rivals fit")
    slots = list(range(players + count))
    if circuit.course.has_laps:
        first = min(options.start_place - 1, count)
        others = slots[:first] + slots[first + players :]
        slots = slots[first : first + players] + random.Random(options.seed).sample(others, count)
    level = options.autopilot_level
    entries, assists = [], options.assists or ALL_ASSISTS
    for number in range(players):
        name = f"Player {number + 1}" if players > 1 else SOLE_PLAYER
        car = replace(options.car, paint=PLAYER_PAINTS[number % len(PLAYER_PAINTS)]) if number else options.car
        entries.append(Entry(name, car, car.design.body, DriverKind.PERSON, slots[number], level, assists))
    for number, (name, paint, body) in enumerate(rivals_for(count, options.car.paint)):
        car, slot = replace(options.rival_car or classmate(options.car, number), paint=paint), slots[players + number]
        body = body if options.rival_car else car.design.body
        entries.append(Entry(name, car, body, DriverKind.RIVAL, slot, level_of(options.difficulty), NO_ASSISTS))
    plan = RacePlan(
        tuple(entries), options.mode, options.laps, options.countdown, options.seed, options.event, options.conditions
    )
    return with_run_up(plan, circuit) if options.run_up else plan
