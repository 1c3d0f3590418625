"""--record and --telemetry, which `race` and `bench` share."""

import signal
import tempfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING

import click

from latebrake.driving.motion import TICK_RATE
from latebrake.errors import BadInput
from latebrake.storage.files import OutputKind, naming, real_path, require_replaceable

if TYPE_CHECKING:
    from latebrake.loop import RaceLoop
    from latebrake.replay import Recorder

FILE = click.Path(dir_okay=False, path_type=Path)


def recording_options(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command `record` and `telemetry`."""
    record = click.option("--record", type=FILE, metavar="FILE", help="Save a replay.")
    telemetry = click.option("--telemetry", type=FILE, metavar="CSV", help="Save a row for each car and tick.")
    return record(telemetry(command))


@contextmanager
def recording(loop: "RaceLoop", record: Path | None, telemetry: Path | None) -> Iterator["Recorder | None"]:
    """Write what the loop runs meanwhile, however that ends."""
    require_recordable(record, telemetry)
    recorder = None
    with ExitStack() as stack:
        if record:
            from latebrake.replay.recorder import Recorder

            stack.callback(_save, loop, recorder := Recorder(loop), record)
        if telemetry:
            from latebrake.qa.telemetry import telemetry_file

            stack.enter_context(telemetry_file(loop, telemetry))
        if record or telemetry:
            stack.enter_context(_whole_ticks(loop))
        yield recorder


def require_recordable(record: Path | None, telemetry: Path | None) -> None:
    if record and telemetry and real_path(record) == real_path(telemetry):
        raise BadInput("--record and --telemetry must name different files")
    if record:
        from latebrake.replay.file import REPLAY

        _require_writable(record, REPLAY)
    if telemetry:
        from latebrake.qa.telemetry import TELEMETRY

        _require_writable(telemetry, TELEMETRY)


def _save(loop: "RaceLoop", recorder: "Recorder", path: Path) -> None:
    """A race that never started, or that broke in the middle of a tick, costs no older recording."""
    from latebrake.replay import load_replay, save_replay

    replay = recorder.finished_earlier if loop.is_ticking else recorder.best_kept()
    if replay is None or replay.summary.ticks <= replay.summary.countdown * TICK_RATE:
        return
    with suppress(BadInput):
        if not replay.summary.is_finished and path.is_file() and load_replay(path).summary.is_finished:
            kept, path = path, path.with_stem(f"{path.stem}-unfinished")
            click.echo(f"{kept} holds a finished race and stays. This one is saved as {path}", err=True)
    save_replay(replay, path)


@contextmanager
def _whole_ticks(loop: "RaceLoop") -> Iterator[None]:
    """Ctrl-C waits for the end of the tick, so that what is written is a race that happened."""

    def stop(*_: object) -> None:
        loop.is_ticking = False
        raise KeyboardInterrupt

    def interrupt(*_: object) -> None:
        loop.after_tick.append(stop) if loop.is_ticking else stop()

    usual = signal.signal(signal.SIGINT, interrupt)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, usual)


def _require_writable(path: Path, kind: OutputKind) -> None:
    """Better to hear of it before the race than after."""
    require_replaceable(path, kind)
    if path.exists() and not path.is_file():
        return  # a pipe or a device
    with naming(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=path.parent).close()
