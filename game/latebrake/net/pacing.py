"""How far ahead of the server a client must run, for each command to arrive just before its tick."""

from collections import deque

from latebrake.driving.motion import TICK_RATE

SAMPLES = 30  # two seconds of snapshots
IN_TIME = 0.85  # the share of datagrams that the lead allows for; the next one makes up for the others
SPARE_TICKS = 2.0
GAIN = 0.01  # of the clock's pace, for each tick that it is out
MOST_HURRY = 0.05  # too little to feel
FAR_OUT = 30  # ticks, from where it leaps, or waits


class Pacer:
    """Each echo says that what left at one time of ours met the server at one of its ticks. No clocks need agree."""

    def __init__(self) -> None:
        self._offsets: deque[float] = deque(maxlen=SAMPLES)
        self._gaps: deque[float] = deque([4.0], maxlen=SAMPLES)
        self._last_echo: float | None = None
        self._offset = 0.0

    def note_echo(self, sent_at: float, met_tick: int) -> None:
        if sent_at != self._last_echo:
            self._last_echo, offset = sent_at, met_tick - sent_at * TICK_RATE
            if self._offsets and offset < min(self._offsets) - FAR_OUT:  # the server stood still, or has just begun
                self._offsets.clear()
            self._offsets.append(offset)
            self._offset = _high(self._offsets)

    def note_gap(self, seconds: float) -> None:
        """Between two of our datagrams. The oldest new command in one has waited that long."""
        self._gaps.append(min(seconds * TICK_RATE, FAR_OUT))

    def ticks_for(self, dt: float, now: float, at_tick: float) -> float:
        """What a frame of `dt` that ends `now` should add to `at_tick`."""
        usual = dt * TICK_RATE
        behind = now * TICK_RATE + self._offset + _high(self._gaps) + SPARE_TICKS - (at_tick + usual)
        if abs(behind) > FAR_OUT:
            return max(usual + behind, 0.0)
        hurry = GAIN * behind if abs(behind) > FAR_OUT / 3 else min(max(GAIN * behind, -MOST_HURRY), MOST_HURRY)
        return usual * (1.0 + hurry)


def _high(values: deque[float]) -> float:
    return sorted(values)[int(IN_TIME * (len(values) - 1))]
