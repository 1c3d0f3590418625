"""A race's result, as the commands print it."""

import json
from dataclasses import asdict
from typing import TYPE_CHECKING

import click

from latebrake.race.plan import Contest
from latebrake.race.timing import best_lap

if TYPE_CHECKING:
    from latebrake.race.result import RaceResult


def print_result(result: "RaceResult", as_json: bool) -> None:
    if as_json:
        click.echo(json.dumps(asdict(result)))
        return
    is_scored = result.event == Contest.DRIFT
    width = max(10, *(len(car.name) for car in result.cars))
    click.echo(f"{'':>2}  {'Driver':<{width}}{'Total':>10}{'Best lap':>10}{'Recoveries':>12}{'     Score' * is_scored}")
    for car in sorted(result.cars, key=lambda car: car.position):
        total, best = (f"{time:.3f}" if time else "-" for time in (car.total_s, best_lap(car.laps_s)))
        fate = f"{car.score:>10}" if is_scored else "  out" * car.out
        click.echo(f"{car.position:>2}  {car.name:<{width}}{total:>10}{best:>10}{car.recoveries:>12}{fate}")
    for car in result.cars:
        for penalty in car.penalties:
            click.echo(f"{car.name}: +{penalty.seconds:g} s at {penalty.at_s:.1f} s. {penalty.reason}.")
