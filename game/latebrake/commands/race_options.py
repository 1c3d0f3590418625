"""The options that `race` and `bench` share."""

import functools
from collections.abc import Callable
from dataclasses import fields
from typing import Any, cast

import click

from latebrake.driving.specs import Mode
from latebrake.driving.weather import Weather
from latebrake.errors import BadInput
from latebrake.race.conditions import Light
from latebrake.race.options import MAX_PLAYERS, MAX_RIVALS, TOP_LEVEL, Difficulty, Level
from latebrake.race.plan import MAX_LAPS, Contest
from latebrake.race.request import DEFAULTS, RaceRequest
from latebrake.scene.render.quality import Quality
from latebrake.scene.render.size import parse_size

json_option = click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
reverse_option = click.option("--reverse", is_flag=True, help="Go round the circuit the other way.")


def _choice(*names: str, kind: Any, default: Any, help: str) -> Callable[[Any], Any]:
    return click.option(
        *names, type=click.Choice(kind, case_sensitive=False), default=default, show_default=True, help=help
    )


def _parse_level(text: str) -> Level:
    try:
        return Difficulty(text.lower()) if text.isalpha() else float(text)
    except ValueError:
        raise ValueError(f"{text!r:.40} is not one of {', '.join(Difficulty)}, or 0 to {TOP_LEVEL:g}") from None


def _level(name: str, default: Level | None, help: str) -> Callable[[Any], Any]:
    metavar = f"[{'|'.join(Difficulty)}|0..{TOP_LEVEL:g}]"
    return click.option(name, type=_parse_level, metavar=metavar, default=default, show_default=True, help=help)


quality_option = _choice("--quality", kind=Quality, default=None, help="The graphics tier, for this run only.")
size_option = click.option("--size", type=parse_size, metavar="WxH", help="The picture's size in pixels.")
touch_option = click.option("--touch", is_flag=True, help="Use the touch layout, with the mouse as a finger.")


def race_options(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command `options`, `headless`, `quality`, `size` and `as_json`."""

    @click.option("--circuit", default=DEFAULTS.circuit, show_default=True, metavar="NAME|FILE", help="Where to race.")
    @reverse_option
    @_choice("--mode", kind=Mode, default=DEFAULTS.mode, help="How the cars handle.")
    @_choice("--event", kind=Contest, default=DEFAULTS.event, help="What decides who wins.")
    @click.option("--laps", type=click.IntRange(1, MAX_LAPS), default=DEFAULTS.laps, show_default=True)
    @click.option(
        "--rivals", type=click.IntRange(0, MAX_RIVALS), help="[default: 7, or as many as fit; none in a drift event]"
    )
    @click.option("--players", type=click.IntRange(1, MAX_PLAYERS), default=DEFAULTS.players, show_default=True)
    @_level("--difficulty", DEFAULTS.difficulty, "The rivals' skill; a number lies between the levels.")
    @_level("--skill", None, "The autopilot's skill, if not the rivals'.")
    @click.option("--car", metavar="NAME|FILE", help="What everyone drives.  [default: a Kestrel, in a mixed field]")
    @click.option("--assists/--no-assists", default=None, help="In Pro.  [default: on, or as in your settings]")
    @_choice("--light", kind=Light, default=Light.DAY, help="The time of day.")
    @_choice("--weather", kind=Weather, default=Weather.DRY, help="Rain takes a fifth of the grip.")
    @click.option("--seed", type=int, default=DEFAULTS.seed, show_default=True, help="Varies the rivals.")
    @click.option("--autopilot", is_flag=True, help="The game drives your car too.")
    @click.option("--headless", is_flag=True, help="No window or sound, as fast as possible. Implies --autopilot.")
    @quality_option
    @size_option
    @json_option
    @functools.wraps(command)
    def with_options(**others: Any) -> None:
        chosen = {each.name: others.pop(each.name) for each in fields(RaceRequest) if each.name in others}
        chosen["autopilot"] |= others["headless"]
        try:
            options = RaceRequest(countdown=DEFAULTS.countdown, **chosen).options()
        except ValueError as error:
            raise BadInput(str(error)) from error
        command(options, **others)

    return cast(Callable[..., None], with_options)
