"""The options that describe a race, which `race`, `bench` and `serve` share."""

import functools
from dataclasses import fields
from typing import Any

import click

from latebrake.commands.options import (
    Command,
    Decorator,
    choice_option,
    json_option,
    reverse_option,
    together,
    window_options,
)
from latebrake.driving.specs import Mode
from latebrake.driving.weather import Weather
from latebrake.errors import BadInput
from latebrake.race.conditions import Light
from latebrake.race.options import MAX_PLAYERS, MAX_RIVALS, TOP_LEVEL, Difficulty, Level
from latebrake.race.plan import MAX_LAPS, Contest
from latebrake.race.request import DEFAULTS, RaceRequest


def _parse_level(text: str) -> Level:
    try:
        return Difficulty(text.lower()) if text.isalpha() else float(text)
    except ValueError:
        raise ValueError(f"{text!r:.40} is not one of {', '.join(Difficulty)}, or 0 to {TOP_LEVEL:g}") from None


def _level_option(name: str, default: Level | None, help: str) -> Decorator:
    metavar = f"[{'|'.join(Difficulty)}|0..{TOP_LEVEL:g}]"
    as_typed = None if default is None else str(default)
    return click.option(name, type=_parse_level, metavar=metavar, default=as_typed, show_default=True, help=help)


def _gathered(command: Command) -> Command:
    """Hands the command one `options`, in place of each that a RaceRequest has."""

    @functools.wraps(command)
    def with_options(**others: Any) -> None:
        chosen = {each.name: others.pop(each.name) for each in fields(RaceRequest) if each.name in others}
        if others.get("headless"):
            chosen["autopilot"] = True
        try:
            options = RaceRequest(countdown=DEFAULTS.countdown, **chosen).options()
        except ValueError as error:
            raise BadInput(str(error)) from error
        command(options, **others)

    return with_options


# These give a command `options`.
rule_options = together(
    click.option("--circuit", default=DEFAULTS.circuit, show_default=True, metavar="NAME|FILE", help="Where to race."),
    reverse_option,
    choice_option("--mode", Mode, DEFAULTS.mode, "How the cars handle."),
    choice_option("--event", Contest, DEFAULTS.event, "What decides who wins."),
    click.option("--laps", type=click.IntRange(1, MAX_LAPS), default=DEFAULTS.laps, show_default=True),
    click.option(
        "--rivals", type=click.IntRange(0, MAX_RIVALS), help="[default: 7, or as many as fit; none in a drift event]"
    ),
    _level_option("--difficulty", DEFAULTS.difficulty, "The rivals' skill; a number lies between the levels."),
    _level_option("--skill", None, "The autopilot's skill, if not the rivals'."),
    click.option("--car", metavar="NAME|FILE", help="What everyone drives.  [default: a Kestrel, in a mixed field]"),
    click.option("--assists/--no-assists", default=None, help="In Pro.  [default: on, or as in your settings]"),
    choice_option("--light", Light, Light.DAY, "The time of day."),
    choice_option("--weather", Weather, Weather.DRY, "Rain takes a fifth of the grip."),
    click.option("--seed", type=int, default=DEFAULTS.seed, show_default=True, help="Varies the rivals."),
    _gathered,
)
# For a race on this computer: also `headless`, `quality`, `size`, `touch` and `as_json`.
race_options = together(
    rule_options,
    click.option("--players", type=click.IntRange(1, MAX_PLAYERS), default=DEFAULTS.players, show_default=True),
    click.option("--autopilot", is_flag=True, help="The game drives your car too."),
    click.option("--headless", is_flag=True, help="No window or sound, as fast as possible. Implies --autopilot."),
    window_options,
    json_option,
)
