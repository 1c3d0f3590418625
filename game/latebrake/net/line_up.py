"""The plan of a race for those who have joined."""

from collections.abc import Iterator, Sequence
from dataclasses import fields, is_dataclass, replace
from enum import StrEnum
from typing import Any

from latebrake.driving.assists import Assists
from latebrake.driving.setup import CarSetup
from latebrake.errors import BadInput
from latebrake.race.options import RaceOptions
from latebrake.race.plan import Contest, RacePlan
from latebrake.rival.roster import plan_for
from latebrake.track.circuit import Circuit


def plan_with(people: Sequence[tuple[str, Assists]], options: RaceOptions, circuit: Circuit) -> RacePlan:
    """Rivals give up their places to people. Each person has their own assists, unless the race names some."""
    if not circuit.course.has_laps:
        raise BadInput(f"{circuit.name} has no gates, so a network race there would never end")
    if options.rivals:
        options = replace(options, rivals=min(options.rivals, max(len(circuit.grid) - len(people), 0)))
    plan = plan_for(options, circuit, len(people))
    entries = list(plan.entries)
    for index, (name, own) in enumerate(people):
        assists = replace(options.assists or own, automatic=own.automatic)
        entries[index] = replace(entries[index], name=name, assists=assists)
    return replace(plan, entries=tuple(entries))


def facts_of(options: RaceOptions) -> tuple[str, ...]:
    """For a lobby: the laps, the car, and every option that is a named choice or is switched on."""
    facts = [f"{options.laps} lap{'s' * (options.laps > 1)}"] * (options.event is not Contest.ELIMINATION)
    facts.append(options.car.design.title)
    if options.rivals is not None:
        facts.append(f"{options.rivals or 'No'} rival{'s' * (options.rivals != 1)}")
    return (*facts, *_choices_in(options))


def _choices_in(record: Any) -> Iterator[str]:
    for each in fields(record):
        if isinstance(value := getattr(record, each.name), StrEnum):
            yield value.title()
        elif value is True:
            yield each.name.replace("_", " ").capitalize()
        elif is_dataclass(value) and not isinstance(value, CarSetup | Assists):
            yield from _choices_in(value)
