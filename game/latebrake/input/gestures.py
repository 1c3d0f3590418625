"""Recognises, in the readings of one axis, a wheel being turned or a pedal being pressed."""

from abc import ABC, abstractmethod

# Of half an axis. The least turn is 45° of a wheel that turns through 900°.
LEAST_TURN, LEAST_PRESS, STILL = 0.1, 0.25, 0.02
BACK_WITHIN = 0.25  # of the way that it went
STILL_S = 0.4


class Gesture(ABC):
    """It ends when the axis has gone out, come back and stayed there."""

    def __init__(self, start: float) -> None:
        self._start = self._at = self._still_at = start
        self._still_s = 0.0

    @property
    def moved(self) -> float:
        """As a share of the whole axis."""
        return abs(self._at - self._start) / 2

    def follow(self, at: float, dt: float) -> tuple[float, float] | None:
        """Once it has ended, where the axis rests and where it is at its full."""
        self._at = at
        self._still_s += dt
        if abs(at - self._still_at) > STILL:
            self._still_at, self._still_s = at, 0.0
        ends = self._ends(at)
        return ends if self._still_s >= STILL_S else None

    @abstractmethod
    def _ends(self, at: float) -> tuple[float, float] | None: ...


class Turn(Gesture):
    """Left, right and back to the middle, which a wheel knows better than a hand. The shorter turn sets both locks."""

    def __init__(self, start: float) -> None:
        super().__init__(start)
        self._nearest = start  # to the middle, on this side: only a turn outwards from there counts
        self._reach = {-1: 0.0, 1: 0.0}
        self._last_side = 0

    def _ends(self, at: float) -> tuple[float, float] | None:
        self._nearest = min(self._nearest, at, key=abs) if self._nearest * at > 0 else 0.0
        if abs(at - self._nearest) >= LEAST_TURN:
            self._last_side = side = 1 if at > 0 else -1
            self._reach[side] = max(self._reach[side], abs(at))
        lock = min(self._reach.values())
        return (0.0, self._last_side * lock) if abs(at) < BACK_WITHIN * lock else None


class Stroke(Gesture):
    """Down and up. A pedal may first report on its way down, so its rest is where it ends."""

    def __init__(self, start: float) -> None:
        super().__init__(start)
        self._floor = start

    def _ends(self, at: float) -> tuple[float, float] | None:
        gone, depth = at - self._start, self._floor - self._start
        if abs(gone) >= max(abs(depth), LEAST_PRESS) and gone * depth >= 0:
            self._floor = at
        return (at, self._floor) if depth and gone / depth < BACK_WITHIN else None
