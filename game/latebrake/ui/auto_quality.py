"""Watches real frames, and gives up `high` when `auto` chose it for a computer that cannot keep up."""

import statistics
from collections.abc import Callable

SLOW_FRAME_S = 1 / 45
SPAN_S = 3.0  # of frames, judged by their median
HITCH_S = 0.2  # a longer frame fills no more of the span than this, so a load cannot outvote the frames round it
WORTHWHILE = 1.3  # times the display's own pace


class AutoQuality:
    """`idle_frame_s` times frames with no scene in them: vsync on a slow display holds those back too."""

    def __init__(self, idle_frame_s: Callable[[], float]) -> None:
        self.has_stepped_down = False
        self.can_stall: Callable[[], bool] | None = None  # set by the presenter on show, if there is one
        self._idle_frame_s = idle_frame_s
        self._slow_s = SLOW_FRAME_S
        self.forget()

    def forget(self) -> None:
        """What came before says nothing of what comes next."""
        self._frames: list[float] = []
        self._span_s = self._typical_s = 0.0

    def note_frame(self, seconds: float) -> bool:
        """Take the length of a frame drawn on `high`, and say whether to step down now."""
        self._frames.append(seconds)
        self._span_s += min(seconds, HITCH_S)
        if self._span_s >= SPAN_S:
            typical_s = statistics.median(self._frames)
            self.forget()
            self._typical_s = typical_s
        if self._typical_s > self._slow_s and self.can_stall and self.can_stall():
            self._slow_s = max(self._slow_s, WORTHWHILE * self._idle_frame_s())
            self.has_stepped_down = self._typical_s > self._slow_s
        return self.has_stepped_down
