"""Logs the telemetry of every car and tick."""

from array import array
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

import numpy as np

from latebrake.loop import RaceLoop
from latebrake.race.events import Event
from latebrake.race.race import Race
from latebrake.race.telemetry import COLUMNS, all_telemetry
from latebrake.storage.files import OutputKind, naming, require_replaceable
from latebrake.track.geometry import Floats

BATCH_ROWS = 96  # few enough that writing them never holds up a frame
CSV_LINE = ",".join(["%.9g"] * len(COLUMNS)) + "\n"

TELEMETRY = OutputKind("telemetry", rb"tick,t,car,")

Sink = Callable[[Floats], None]  # takes (ticks, cars, columns)


class TelemetryLog:
    """Hands a loop's rows to its sinks in batches. Call `flush` at the end."""

    def __init__(self, loop: RaceLoop, *sinks: Sink) -> None:
        self._sinks = sinks
        self._shape = (-1, len(loop.race.cars), len(COLUMNS))
        self._numbers = array("d")
        loop.after_tick.append(self._note_tick)

    def _note_tick(self, race: Race, _: list[Event]) -> None:
        for row in all_telemetry(race):
            self._numbers.extend(row)
        if len(self._numbers) >= BATCH_ROWS * len(COLUMNS):
            self.flush()

    def flush(self) -> None:
        batch = np.array(self._numbers).reshape(self._shape) + 0.0  # no negative zeros
        del self._numbers[:]
        for sink in self._sinks:
            sink(batch)


@contextmanager
def csv_sink(path: Path) -> Iterator[Sink]:
    def write(batch: Floats) -> None:
        file.write(CSV_LINE * (batch.size // len(COLUMNS)) % tuple(batch.ravel().tolist()))

    require_replaceable(path, TELEMETRY)
    with naming(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("w", encoding="ascii", newline="") as file:
            file.write(",".join(COLUMNS) + "\n")
            yield write


@contextmanager
def telemetry_file(loop: RaceLoop, path: Path) -> Iterator[None]:
    """Write every tick that the loop runs meanwhile."""
    held: list[Floats] = []
    sinks: list[Sink] = []

    def write(batch: Floats) -> None:
        held.append(batch)
        # Not before the start: a window that never opened, or a countdown that was left, must not cost an older file.
        if not sinks and loop.race.time > 0:
            sinks.append(stack.enter_context(csv_sink(path)))
        while sinks and held:
            sinks[0](held.pop(0))

    with ExitStack() as stack:
        telemetry = TelemetryLog(loop, write)
        try:
            yield
        finally:
            telemetry.flush()
