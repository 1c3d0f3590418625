"""The telemetry of one run, by the script's clock."""

from bisect import bisect_left
from collections.abc import Iterable

import numpy as np

from latebrake.driving.motion import TICK
from latebrake.qa.scenario import ticks_in
from latebrake.qa.script import Script
from latebrake.race.telemetry import COLUMNS, all_telemetry
from latebrake.track.geometry import Floats

FOR_THE_MAP = ("tick", "x", "y", "teleports")


class History:
    """Keeps only some columns. Give `take` the telemetry, and call `close` before asking anything."""

    def __init__(self, script: Script, columns: Iterable[str]) -> None:
        self._script = script
        self._names = list({*FOR_THE_MAP, *columns})
        self._kept = [COLUMNS.index(name) for name in self._names]
        self._clocks: list[int] = []
        self._batches: list[Floats] = []
        self._still_clocks: list[int] = []
        self._stills: list[Floats] = []  # the state after steps that no tick follows at once
        script.loop.after_tick.append(lambda race, events: self._clocks.append(script.clock_of_last_tick))
        script.after_steps = self._note_steps

    def _note_steps(self, clock: int) -> None:
        if not clock or self._script.loop.paused:
            self._still_clocks.append(clock)
            self._stills.append(np.array([all_telemetry(self._script.loop.race)])[..., self._kept])

    def take(self, batch: Floats) -> None:
        self._batches.append(batch[..., self._kept])

    def close(self) -> None:
        self._rows = np.concatenate(self._batches)
        self._batches.clear()
        self.times: Floats = np.array(self._clocks, dtype=float) * TICK

    def column(self, name: str) -> Floats:
        """As (ticks, cars), beside `times`."""
        return self._rows[..., self._names.index(name)]

    def during(self, name: str, start: float, end: float) -> tuple[Floats, Floats]:
        """The times and values of the ticks that ran between two times or, if none did, of the state at the second."""
        clocks, column, until = self._clocks, self._names.index(name), ticks_in(end)
        first, last = bisect_left(clocks, ticks_in(start) + 1), bisect_left(clocks, until + 1)
        if first < last:
            return self.times[first:last], self._rows[first:last, :, column]
        still = max(bisect_left(self._still_clocks, until) - 1, 0)  # a step is seen only after its own time
        is_still = not last or self._still_clocks[still] >= clocks[last - 1]
        return np.array([end]), (self._stills[still] if is_still else self._rows[last - 1 : last])[..., column]
