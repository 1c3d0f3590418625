"""`latebrake serve` and `latebrake join`."""

import time
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING

import click

from latebrake.commands.race import print_result
from latebrake.commands.race_options import json_option, quality_option, race_options, size_option, touch_option
from latebrake.commands.recording import recording, recording_options, require_recordable
from latebrake.driving.motion import TICK
from latebrake.errors import BadInput
from latebrake.net.address import EVERY_ADDRESS, MOST_PLAYERS, USUAL_PORT, Address
from latebrake.race.options import RaceOptions
from latebrake.scene.render.quality import Quality

if TYPE_CHECKING:
    from latebrake.net.client import Client
    from latebrake.net.server import Server
    from latebrake.race.result import RaceResult

HEADLESS_FRAME_S = 1 / 60
PARTING_S = 5.0  # for the last result to reach everyone


@click.command()
@click.option("--bind", default=EVERY_ADDRESS, metavar="ADDRESS", help="Listen only here.  [default: everywhere]")
@click.option("--port", type=click.IntRange(0, 65535), default=USUAL_PORT, show_default=True, help="TCP and UDP.")
@click.option("--code", help="What players must give to join.  [default: a new one, which is shown]")
@click.option("--races", type=click.IntRange(1), help="End after this many.")
@race_options
@recording_options
def serve(
    options: RaceOptions,
    bind: str,
    port: int,
    code: str | None,
    seats: int | None,
    races: int | None,
    headless: bool,
    as_json: bool,
    record: Path | None,
    telemetry: Path | None,
) -> None:
    """Host network races, with no window."""
    from dataclasses import replace

    from latebrake.net.door import new_code
    from latebrake.net.server import Server
    from latebrake.track.catalogue import load_circuit

    if options.autopilot and not headless:
        raise BadInput("--autopilot is for each player to give, to latebrake join")
    require_recordable(record, telemetry)
    circuit, options = load_circuit(options.circuit, options.reverse), replace(options, autopilot=False)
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


# Its --players counts those who join, and it draws nothing.
serve.params = [each for each in serve.params if each.name not in ("players", "quality", "size")]
serve.params.insert(
    3,
    click.Option(
        ["--players", "seats"],
        type=click.IntRange(1, MOST_PLAYERS),
        help="Start when this many have joined.  [default: when all are ready]",
    ),
)
for each in serve.params:
    if isinstance(each, click.Option) and each.name in ("headless", "autopilot"):
        each.hidden = True


def _step(server: "Server") -> None:
    server.step()
    time.sleep(TICK)


def _numbered(path: Path | None, race: int) -> Path | None:
    return path.with_stem(f"{path.stem}-{race}") if path and race > 1 else path


@click.command()
@click.argument("address", type=Address.parse, metavar="HOST:PORT")
@click.option("--code", required=True, help="The one that the server shows.")
@click.option("--name", help="Yours, for the others to see. The same name gets its car back after a drop-out.")
@click.option("--autopilot", is_flag=True, help="The game drives your car.")
@click.option("--headless", is_flag=True, help="No window or sound. Implies --autopilot.")
@quality_option
@size_option
@touch_option
@json_option
def join(
    address: Address,
    code: str,
    name: str | None,
    autopilot: bool,
    headless: bool,
    quality: Quality | None,
    size: tuple[int, int] | None,
    touch: bool,
    as_json: bool,
) -> None:
    """Join a network race."""
    if headless:
        from latebrake.net.client import Client

        with closing(Client(address, code, name or "")) as client:
            for result in _race_headless(client):
                print_result(result, as_json)
    else:
        from latebrake import app

        launch = app.Launch(size, quality, touch=touch)
        app.play_online(launch, address, code, name, autopilot, lambda result: print_result(result, as_json))


def _race_headless(client: "Client") -> Iterator["RaceResult"]:
    """One race, or as many as the server's --races."""
    client.say_ready()
    finish, then = None, time.perf_counter()
    while True:
        time.sleep(HEADLESS_FRAME_S)
        client.poll()
        before, then = then, time.perf_counter()
        if client.finish and client.finish is not finish:
            finish = client.finish
            yield finish.result
            if not finish.races_left:
                return
            client.say_ready()
        elif client.loop and not client.finish:
            client.loop.frame(then - before)
