"""`latebrake race`."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING

import click

from game.commands.race_options import race_options
from game.commands.recording import recording, recording_options
from game.errors import BadInput
from game.race.options import RaceOptions

if TYPE_CHECKING:
    from game.race.standings import RaceResult


@click.command()
@race_options
@recording_options
def race(
    options: RaceOptions,
    headless: bool,
    quality: str | None,
    size: tuple[int, int] | None,
    as_json: bool,
    record: Path | None,
    telemetry: Path | None,
) -> None:
    """Start one race, with no menu."""
    from game.race.loop import RaceLoop
    from game.race.standings import result_of
    from game.track.catalogue import load_circuit

    circuit = load_circuit(options.circuit)
    if not circuit.gates:
        raise BadInput(f"{circuit.name} has no gates, so a headless race there would never end")
    loop = RaceLoop(circuit, options)
    with recording(loop, record, telemetry):
        while not loop.race.is_over:
            loop.tick()
    print_result(result_of(loop.race), as_json)


def print_result(result: "RaceResult", as_json: bool) -> None:
    if as_json:
        click.echo(json.dumps(asdict(result)))
        return
    click.echo(f"{'':>2}  {'Driver':<10}{'Total':>10}{'Best lap':>10}{'Recoveries':>12}")
    for car in sorted(result.cars, key=lambda car: car.position):
        total, best = (f"{time:.3f}" if time else "-" for time in (car.total_s, min(car.laps_s, default=None)))
        click.echo(f"{car.position:>2}  {car.name:<10}{total:>10}{best:>10}{car.recoveries:>12}")
