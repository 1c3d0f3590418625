"""Options that several commands share."""

from collections.abc import Callable
from enum import StrEnum
from typing import Any

import click

from latebrake.scene.render.quality import Quality
from latebrake.scene.render.size import parse_size

Command = Callable[..., Any]
Decorator = Callable[[Command], Command]


def together(*options: Decorator) -> Decorator:
    """One decorator for all, in this order in --help."""

    def decorate(command: Command) -> Command:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


def choice_option(name: str, kind: type[StrEnum], default: StrEnum | None, help: str) -> Decorator:
    choice, as_typed = click.Choice(kind, case_sensitive=False), default and default.value
    return click.option(name, type=choice, default=as_typed, show_default=True, help=help)


json_option = click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
reverse_option = click.option("--reverse", is_flag=True, help="Go round the circuit the other way.")
window_options = together(
    choice_option("--quality", Quality, None, "The graphics tier, for this run only."),
    click.option("--size", type=parse_size, metavar="WxH", help="The picture's size in pixels."),
    click.option("--touch", is_flag=True, help="Use the touch layout, with the mouse as a finger."),
)
