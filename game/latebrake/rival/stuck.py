"""The two detectors that ask for a recovery."""

import math

PATIENCE_S = 8.0
CRAWL_SPEED = 0.8  # m/s
APPROACH = 2.6  # m nearer to the next gate that count as progress


class StuckWatch:
    def __init__(self) -> None:
        self.reset()

    def reset(self) -> None:
        self._slow_s = self._no_nearer_s = 0.0
        self._nearest = math.inf

    def is_stuck(self, speed: float, to_gate: float, dt: float) -> bool:
        """Too slow for too long, or moving without coming nearer."""
        self._slow_s = 0.0 if speed >= CRAWL_SPEED else self._slow_s + dt
        if to_gate <= self._nearest - APPROACH:
            self._nearest, self._no_nearer_s = to_gate, 0.0
        elif speed >= CRAWL_SPEED:
            self._no_nearer_s += dt
        return self._slow_s >= PATIENCE_S or self._no_nearer_s >= PATIENCE_S
