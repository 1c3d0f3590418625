"""`latebrake bench`."""

import json
from pathlib import Path

import click

from latebrake import start_up
from latebrake.commands.race_options import race_options
from latebrake.commands.recording import recording, recording_options
from latebrake.errors import BadInput
from latebrake.race.options import RaceOptions
from latebrake.scene.render.quality import Quality

MAX_SECONDS = 3600
SIZE = (1280, 720)


@click.command()
@race_options
@click.option("--seconds", type=float, default=20, show_default=True, help="Of racing; laps are added to fill them.")
@recording_options
def bench(
    options: RaceOptions,
    headless: bool,
    quality: Quality | None,
    size: tuple[int, int] | None,
    as_json: bool,
    touch: bool,
    seconds: float,
    record: Path | None,
    telemetry: Path | None,
) -> None:
    """Time a race that the autopilot drives."""
    if not headless:
        start_up.begin()
    from latebrake.qa.bench import bench_loop, time_headless
    from latebrake.track.catalogue import load_circuit

    if not 0 < seconds <= MAX_SECONDS:
        raise BadInput(f"--seconds must be more than 0 and at most {MAX_SECONDS}")
    loop = bench_loop(load_circuit(options.circuit, options.reverse), options, seconds)
    with recording(loop, record, telemetry):
        if headless:
            figures = time_headless(loop, seconds)
        else:
            from latebrake.qa.drawn_bench import time_drawn
            from latebrake.ui.shell import Launch

            figures = time_drawn(loop, Launch(size or SIZE, quality, vsync=False, touch=touch), seconds)
    figures = {name: round(value, 3) if isinstance(value, float) else value for name, value in figures.items()}
    click.echo(json.dumps(figures) if as_json else "\n".join(f"{name:<18}{value}" for name, value in figures.items()))
