"""The options that `race` and `bench` share."""

import functools
from collections.abc import Callable
from typing import Any, cast

import click

from latebrake.driving.cars import CarSetup, Model
from latebrake.driving.specs import Mode
from latebrake.race.options import MAX_LAPS, MAX_RIVALS, RaceOptions
from latebrake.rival.skill import Difficulty
from latebrake.scene.render.quality import Quality
from latebrake.scene.render.size import parse_size

DEFAULTS = RaceOptions()

json_option = click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")


def _choice(*names: str, kind: Any, default: Any, help: str) -> Callable[[Any], Any]:
    return click.option(
        *names, type=click.Choice(kind, case_sensitive=False), default=default, show_default=True, help=help
    )


quality_option = _choice("--quality", kind=Quality, default=None, help="The graphics tier, for this run only.")
size_option = click.option("--size", type=parse_size, metavar="WxH", help="The picture's size in pixels.")
touch_option = click.option("--touch", is_flag=True, help="Use the touch layout, with the mouse as a finger.")


def race_options(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command `options`, `headless`, `quality`, `size` and `as_json`."""

    @click.option("--circuit", default=DEFAULTS.circuit, show_default=True, metavar="NAME|FILE", help="Where to race.")
    @_choice("--mode", kind=Mode, default=DEFAULTS.mode, help="How the cars handle.")
    @click.option("--laps", type=click.IntRange(1, MAX_LAPS), default=DEFAULTS.laps, show_default=True)
    @click.option("--rivals", type=click.IntRange(0, MAX_RIVALS), default=DEFAULTS.rivals, show_default=True)
    @_choice("--difficulty", kind=Difficulty, default=DEFAULTS.difficulty, help="The rivals' skill.")
    @_choice("--skill", kind=Difficulty, default=None, help="The autopilot's skill, if not the rivals'.")
    @_choice("--car", kind=Model, default=DEFAULTS.car.model, help="The car that everyone drives.")
    @click.option("--seed", type=int, default=DEFAULTS.seed, show_default=True, help="Varies the rivals.")
    @click.option("--autopilot", is_flag=True, help="The game drives your car too.")
    @click.option("--headless", is_flag=True, help="No window or sound, as fast as possible. Implies --autopilot.")
    @quality_option
    @size_option
    @json_option
    @functools.wraps(command)
    def with_options(*, car: Model, autopilot: bool, **others: Any) -> None:
        chosen = {
            name: others.pop(name) for name in ("circuit", "mode", "laps", "rivals", "difficulty", "skill", "seed")
        }
        command(RaceOptions(car=CarSetup(car), autopilot=autopilot or others["headless"], **chosen), **others)

    return cast(Callable[..., None], with_options)
