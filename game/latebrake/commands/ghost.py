"""`latebrake ghost`."""

from pathlib import Path

import click

from latebrake import start_up
from latebrake.commands.options import window_options
from latebrake.race.plan import MAX_LAPS
from latebrake.scene.render.quality import Quality


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--circuit", metavar="FILE", help="The circuit of a ghost that does not carry its own.")
@click.option("--laps", type=click.IntRange(1, MAX_LAPS - 1), default=3, show_default=True, help="Timed laps.")
@window_options
def ghost(
    file: Path, circuit: str | None, laps: int, quality: Quality | None, size: tuple[int, int] | None, touch: bool
) -> None:
    """Race a ghost file, on its circuit and in its mode and weather, in your own car."""
    from latebrake.replay.ghost import read_ghost

    friend, track = read_ghost(file, circuit)
    start_up.begin()

    from latebrake.loop import RaceLoop
    from latebrake.ui.career.own_race import OwnRace
    from latebrake.ui.shell import Launch, open_shell

    shell = open_shell(Launch(size, quality, touch=touch))
    car = shell.profile.value.car
    options = friend.trial(circuit or track.name, laps, car)
    shell.show(OwnRace(shell, RaceLoop.of(track, options), chased=friend))
    shell.run()
