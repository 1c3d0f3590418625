"""--record and --telemetry, which `race` and `bench` share."""

import tempfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import click

from latebrake.errors import BadInput
from latebrake.storage.files import OutputKind, real_path, require_replaceable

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
    if record and telemetry and real_path(record) == real_path(telemetry):
        raise BadInput("--record and --telemetry must name different files")
    with ExitStack() as stack:
        if record:
            from latebrake.replay import Recorder, save_replay
            from latebrake.replay.file import REPLAY

            _require_writable(record, REPLAY)
            recorder = Recorder(loop)

            @stack.callback
            def save() -> None:
                replay = recorder.last_finished() or recorder.replay()
                if replay.summary.ticks:  # a window that never opened must not cost an older recording
                    save_replay(replay, record)

        if telemetry:
            from latebrake.qa.telemetry import TELEMETRY, telemetry_file

            _require_writable(telemetry, TELEMETRY)
            stack.enter_context(telemetry_file(loop, telemetry))
        yield


def _require_writable(path: Path, kind: OutputKind) -> None:
    """Better to hear of it before the race than after."""
    require_replaceable(path, kind)
    if path.exists() and not path.is_file():
        return  # a pipe or a device
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=path.parent).close()
    except OSError as error:
        raise BadInput(f"{path}: {error.strerror}") from error
