"""`latebrake replay`."""

import json
import sys
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING

import click

from latebrake import start_up
from latebrake.commands.options import json_option, window_options
from latebrake.commands.results import print_result
from latebrake.errors import BadInput
from latebrake.scene.render.quality import Quality

if TYPE_CHECKING:
    from latebrake.replay import Replay


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--verify", is_flag=True, help="Drive the race again, with no window, and compare.")
@json_option
@window_options
def replay(
    file: Path, verify: bool, as_json: bool, quality: Quality | None, size: tuple[int, int] | None, touch: bool
) -> int:
    """Play a recording, or prove it. With --json alone, print its result."""
    from latebrake.replay import load_replay

    recording = load_replay(file)
    if verify:
        return _verify(recording, as_json)
    if as_json:
        print_result(recording.summary.result, as_json)
    else:
        _watch(recording, quality, size, touch)
    return 0


def _watch(recording: "Replay", quality: Quality | None, size: tuple[int, int] | None, touch: bool) -> None:
    start_up.begin()
    from latebrake.ui.screens.replay import ReplayScreen
    from latebrake.ui.shell import Launch, open_shell

    circuit = recording.load_circuit()
    try:
        shell = open_shell(Launch(size, quality, touch=touch))
    except BadInput as error:
        raise BadInput(f"{error}".splitlines()[0] + " --verify and --json work without one.") from error
    shell.show(ReplayScreen(shell, recording, circuit))
    shell.run()


def _verify(recording: "Replay", as_json: bool) -> int:
    from latebrake.replay import verify

    with click.progressbar(
        length=len(recording.reels), label="Verifying", file=sys.stderr, hidden=not sys.stderr.isatty()
    ) as bar:
        verdict = verify(recording, on_reel=lambda: bar.update(1))
    result, message = recording.summary.result, f"{recording.source}: {verdict.reason}"
    if as_json:
        click.echo(json.dumps(asdict(verdict) | {"ticks": recording.summary.ticks} | asdict(result)))
    elif verdict.verified:
        print_result(result, as_json)
    if verdict.verified is None:
        raise BadInput(message)
    click.echo(message, err=as_json)
    return int(not verdict.verified)
