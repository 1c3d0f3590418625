"""The `latebrake` command."""

import io
import logging
import os
import sys

import click

from latebrake import VERSION, start_up
from latebrake.commands.bench import bench
from latebrake.commands.circuit import circuit
from latebrake.commands.ghost import ghost
from latebrake.commands.join import join
from latebrake.commands.medals import medals
from latebrake.commands.options import window_options
from latebrake.commands.pads import pads
from latebrake.commands.profile import profile
from latebrake.commands.qa import qa
from latebrake.commands.race import race
from latebrake.commands.replay import replay
from latebrake.commands.serve import serve
from latebrake.errors import BadInput
from latebrake.scene.render.quality import Quality


@click.group(invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(VERSION, prog_name="LateBrake")
@window_options
@click.pass_context
def latebrake(context: click.Context, quality: Quality | None, size: tuple[int, int] | None, touch: bool) -> None:
    """LateBrake, a circuit racing game. With no command, it opens the game."""
    if context.invoked_subcommand is None:
        start_up.begin()
        from latebrake import app

        app.play(app.Launch(size, quality, touch=touch))
    elif quality or size or touch:
        raise BadInput(f"put the options after the command: latebrake {context.invoked_subcommand} OPTIONS")


latebrake.add_command(race)
latebrake.add_command(serve)
latebrake.add_command(join)
latebrake.add_command(qa)
latebrake.add_command(replay)
latebrake.add_command(bench)
latebrake.add_command(circuit)
latebrake.add_command(profile)
latebrake.add_command(ghost)
latebrake.add_command(medals)
latebrake.add_command(pads)


def main() -> None:
    # Our arrays are small: a pool of maths threads would only spin on the cores that draw.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # names that users chose may not fit the console's encoding
    console = logging.StreamHandler()
    console.setLevel(logging.INFO)  # a QA receipt keeps the finer lines too
    logging.basicConfig(format="%(message)s", handlers=[console])
    logging.getLogger("latebrake").setLevel(logging.DEBUG)
    try:
        sys.exit(latebrake.main(prog_name="latebrake", standalone_mode=False))
    except (BadInput, click.ClickException) as error:
        message = error.format_message() if isinstance(error, click.ClickException) else error
        click.echo(f"latebrake: {message}", err=True)
        sys.exit(2)
    except BrokenPipeError:
        sys.exit(141)  # whatever read the output has had enough
    except OSError as error:  # a name too long, a folder out of reach
        click.echo(f"latebrake: {error.filename or 'the system says'}: {error.strerror}", err=True)
        sys.exit(2)
    except click.Abort:
        sys.exit(130)
