"""--record and --telemetry, which `race` and `bench` share."""

import tempfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import click

from latebrake.errors import BadInput

if TYPE_CHECKING:
    from latebrake.race.loop import RaceLoop

FILE = click.Path(dir_okay=False, path_type=Path)


def recording_options(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command `record` and `telemetry`."""
    record = click.option("--record", type=FILE, metavar="FILE", help="Save a replay.")
    telemetry = click.option("--telemetry", type=FILE, metavar="CSV", help="Save a row for each car and tick.")
    return record(telemetry(command))


@contextmanager
def recording(loop: "RaceLoop", record: Path | None, telemetry: Path | None) -> Iterator[None]:
    """Write what the loop runs meanwhile, however that ends."""
    from latebrake.track.catalogue import circuit_path

    files = [path.resolve() for path in (record, telemetry, circuit_path(loop.race.options.circuit)) if path]
    if len(set(files)) < len(files):
        raise BadInput("--record, --telemetry and --circuit must name different files")
    with ExitStack() as stack:
        if record:
            from latebrake.replay import Recorder, save_replay

            _require_writable(record)
            recorder = Recorder(loop)

            @stack.callback
            def save() -> None:
                replay = recorder.last_finished() or recorder.replay()
                if replay.summary.ticks:  # a window that never opened must not cost an older recording
                    save_replay(replay, record)

        if telemetry:
            from latebrake.qa.telemetry import telemetry_file

            _require_writable(telemetry)
            stack.enter_context(telemetry_file(loop, telemetry))
        yield


def _require_writable(path: Path) -> None:
    """Better to hear of it before the race than after."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=path.parent).close()
    except OSError as error:
        raise BadInput(f"{path}: {error.strerror}") from error
