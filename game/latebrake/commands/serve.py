"""`latebrake serve`."""

import time
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING

import click

from latebrake.commands.options import json_option
from latebrake.commands.race_options import rule_options
from latebrake.commands.recording import recording, recording_options, require_recordable
from latebrake.commands.results import print_result
from latebrake.driving.motion import TICK
from latebrake.net.address import EVERY_ADDRESS, MOST_PLAYERS, USUAL_PORT, Address
from latebrake.race.options import RaceOptions

if TYPE_CHECKING:
    from latebrake.net.server import Server

PARTING_S = 5.0  # for the last result to reach everyone


@click.command()
@click.option("--bind", default=EVERY_ADDRESS, metavar="ADDRESS", help="Listen only here.  [default: everywhere]")
@click.option("--port", type=click.IntRange(0, 65535), default=USUAL_PORT, show_default=True, help="TCP and UDP.")
@click.option("--code", help="What players must give to join.  [default: a new one, which is shown]")
@click.option(
    "--players",
    "seats",
    type=click.IntRange(1, MOST_PLAYERS),
    help="Start when this many have joined.  [default: when all are ready]",
)
@click.option("--races", type=click.IntRange(1), help="End after this many.")
@rule_options
@json_option
@click.option("--headless", is_flag=True, hidden=True, expose_value=False)  # as it always is
@recording_options
def serve(
    options: RaceOptions,
    bind: str,
    port: int,
    code: str | None,
    seats: int | None,
    races: int | None,
    as_json: bool,
    record: Path | None,
    telemetry: Path | None,
) -> None:
    """Host network races, with no window."""
    from latebrake.net.door import new_code
    from latebrake.net.server import Server
    from latebrake.track.catalogue import load_circuit

    require_recordable(record, telemetry)
    circuit = load_circuit(options.circuit, options.reverse)
    address, code = Address(bind.strip("[]"), port), new_code() if code is None else code
    with closing(Server(address, code, circuit, options, players=seats, races=races)) as server:
        addresses = " or ".join(map(str, server.door.address.to_share()))
        click.echo(f"Serving {circuit.title} at {addresses} with the code {server.door.code}", err=as_json)
        while server.races_left != 0:
            while not (served := server.served):
                _step(server)
            with recording(served.loop, _numbered(record, served.number), _numbered(telemetry, served.number)):
                while server.served:
                    _step(server)
            assert server.result
            print_result(server.result, as_json)
        parting = time.perf_counter() + PARTING_S
        while server.players and time.perf_counter() < parting:
            _step(server)


def _step(server: "Server") -> None:
    server.step()
    time.sleep(TICK)


def _numbered(path: Path | None, race: int) -> Path | None:
    return path.with_stem(f"{path.stem}-{race}") if path and race > 1 else path
