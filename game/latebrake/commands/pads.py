"""`latebrake pads`."""

import json
import time
from contextlib import closing

import click

from latebrake.commands.options import json_option

FINDING_S = 0.25  # some systems announce their devices only after SDL has started


@click.command()
@json_option
def pads(as_json: bool) -> None:
    """List the gamepads, wheels and pedals that are connected."""
    from latebrake.input.joystick import Kind
    from latebrake.input.sdl_loading import open_sdl

    with closing(open_sdl()) as sdl:
        time.sleep(FINDING_S)
        found = [joystick.identity for joystick in sdl.poll()]
    devices = [
        {"name": one.name, "usb_id": one.usb_id, "kind": one.kind, "make": one.make if one.kind is Kind.PAD else None}
        for one in found
    ]
    lines = [f"{one['kind']:<7}{one['make'] or '':<13}{one['usb_id']}  {one['name']}" for one in devices]
    text = "\n".join([f"SDL {sdl.version}", *(lines or ["No gamepad or wheel is connected."])])
    click.echo(json.dumps({"sdl": sdl.version, "devices": devices}) if as_json else text)
