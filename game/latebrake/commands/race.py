"""`latebrake race`."""

from pathlib import Path

import click

from latebrake import start_up
from latebrake.commands.race_options import race_options
from latebrake.commands.recording import recording, recording_options
from latebrake.commands.results import print_result
from latebrake.errors import BadInput
from latebrake.race.options import RaceOptions
from latebrake.scene.render.quality import Quality

LATEST_PICTURE_S = 3600


@click.command()
@race_options
@click.option(
    "--screenshot", type=click.Path(dir_okay=False, path_type=Path), metavar="PNG", help="Save a frame, and end."
)
@click.option("--at", type=float, metavar="SECONDS", help="The race time of the screenshot.  [default: 0]")
@recording_options
def race(
    options: RaceOptions,
    headless: bool,
    quality: Quality | None,
    size: tuple[int, int] | None,
    as_json: bool,
    touch: bool,
    screenshot: Path | None,
    at: float | None,
    record: Path | None,
    telemetry: Path | None,
) -> None:
    """Start one race, with no menu."""
    if not headless:
        start_up.begin()
    from latebrake.loop import RaceLoop
    from latebrake.race.result import result_of
    from latebrake.track.catalogue import load_circuit

    _check_picture(screenshot, at, headless, options.countdown)
    if options.players > 1 and touch:
        raise BadInput("--touch has controls for one player, so it cannot go with --players")
    circuit = load_circuit(options.circuit, options.reverse)
    if headless and not circuit.course.has_laps:
        raise BadInput(f"{circuit.name} has no gates, so a headless race there would never end")
    loop, earlier = RaceLoop.of(circuit, options), None
    with recording(loop, record, telemetry) as recorder:
        if headless:
            while not loop.race.is_over:
                loop.tick()
        else:
            from latebrake import app
            from latebrake.replay import Recorder

            launch = app.Launch(size, quality, touch=touch, offscreen=bool(screenshot))
            if screenshot:
                app.picture_race(launch, loop, at or 0.0, screenshot)
            else:
                app.play_race(launch, loop, recorder := recorder or Recorder(loop), options)
                earlier = None if loop.race.have_people_finished else recorder.finished_earlier
    if as_json or not screenshot:
        print_result(earlier.summary.result if earlier else result_of(loop.race), as_json)


def _check_picture(screenshot: Path | None, at: float | None, headless: bool, countdown: int) -> None:
    if screenshot is None:
        if at is not None:
            raise BadInput("--at is the time of a picture, so it needs --screenshot")
    elif headless:
        raise BadInput("--headless draws nothing; leave it out, since --screenshot needs no display either")
    elif screenshot.suffix.lower() not in (".png", ".jpg"):
        raise BadInput(f"{screenshot}: the picture's name must end in .png or .jpg")
    elif not screenshot.parent.is_dir():
        raise BadInput(f"{screenshot}: there is no folder {screenshot.parent}")
    elif not -countdown <= (at or 0.0) <= LATEST_PICTURE_S:
        raise BadInput(f"--at must be from {-countdown}, where the countdown begins, to {LATEST_PICTURE_S} seconds")
