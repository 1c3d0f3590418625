"""The two detectors that ask for a recovery."""

import math

from latebrake.state import Stateful, record

PATIENCE_S = 8.0
CRAWL_SPEED = 0.8  # m/s
APPROACH = 2.6  # m nearer to the next gate that count as progress


@record
class StuckWatch(Stateful):
    slow_s: float = 0.0
    no_nearer_s: float = 0.0
    nearest: float = math.inf

    def reset(self) -> None:
        self.slow_s, self.no_nearer_s, self.nearest = 0.0, 0.0, math.inf

    def is_stuck(self, speed: float, to_gate: float, dt: float, is_shut_out: bool = False) -> bool:
        """Too slow for too long, or moving without coming nearer. Behind a barrier, no place is nearer."""
        self.slow_s = 0.0 if speed >= CRAWL_SPEED else self.slow_s + dt
        if to_gate <= self.nearest - APPROACH and not is_shut_out:
            self.nearest, self.no_nearer_s = to_gate, 0.0
        elif speed >= CRAWL_SPEED:
            self.no_nearer_s += dt
        return self.slow_s >= PATIENCE_S or self.no_nearer_s >= PATIENCE_S
