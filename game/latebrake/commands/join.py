"""`latebrake join`."""

import time
from collections.abc import Iterator
from contextlib import closing
from typing import TYPE_CHECKING

import click

from latebrake import start_up
from latebrake.commands.options import json_option, window_options
from latebrake.commands.results import print_result
from latebrake.net.address import Address
from latebrake.scene.render.quality import Quality

if TYPE_CHECKING:
    from latebrake.net.client import Client
    from latebrake.race.result import RaceResult

HEADLESS_FRAME_S = 1 / 60


@click.command()
@click.argument("address", type=Address.parse, metavar="HOST:PORT")
@click.option("--code", required=True, help="The one that the server shows.")
@click.option("--name", help="Yours, for the others to see. The same name gets its car back after a drop-out.")
@click.option("--autopilot", is_flag=True, help="The game drives your car.")
@click.option("--headless", is_flag=True, help="No window or sound. Implies --autopilot.")
@window_options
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
        start_up.begin()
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
