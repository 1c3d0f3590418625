"""The arithmetic of a drift event. Points gather in a chain, which is at risk until it is banked."""

import math

from latebrake.state import Stateful, record

LEAST_ANGLE, USUAL_ANGLE, MOST_ANGLE = map(math.radians, (10, 30, 45))  # of slip; beyond the most, no more is paid
LEAST_SPEED, USUAL_SPEED = 9.0, 20.0  # m/s
POINTS_PER_METRE = 100.0  # at the usual angle and speed, and in proportion to each
LINK_S = 3.0  # after a drift, in which another joins its chain
LINKING_M = 12.0  # that a drift must last to raise the multiplier of the next
MOST_MULTIPLIER = 5


@record
class DriftScore(Stateful):
    banked: int = 0
    chain: float = 0.0
    multiplier: int = 1
    link_s: float = 0.0  # until the chain is banked
    side: int = 0  # of the drift in progress
    drifted_m: float = 0.0  # in that drift, or else the last
    furthest_m: float = -math.inf  # of the race: no metre is paid for twice

    def advance(self, metres_raced: float) -> float:
        """Returns how many of them are new."""
        before, self.furthest_m = self.furthest_m, max(self.furthest_m, metres_raced)
        return self.furthest_m - before

    def slide(self, metres: float, slip: float, speed: float) -> None:
        side = 1 if slip > 0 else -1
        if side != self.side:
            self.multiplier = min(self.multiplier + (self.drifted_m >= LINKING_M), MOST_MULTIPLIER)
            self.side, self.drifted_m = side, 0.0
        self.drifted_m += metres
        style = min(abs(slip), MOST_ANGLE) / USUAL_ANGLE * speed / USUAL_SPEED
        self.chain += POINTS_PER_METRE * metres * style * self.multiplier
        self.link_s = LINK_S

    def rest(self, dt: float, is_straight: bool) -> None:
        """A drift that only pauses, on the grass or in a shallow moment, is still the same one."""
        self.link_s = max(self.link_s - dt, 0.0)
        if is_straight:
            self.side = 0

    def end_chain(self, *, banks: bool) -> int:
        """Returns its points."""
        points = round(self.chain)
        self.banked += points * banks
        self.chain, self.multiplier, self.link_s, self.side, self.drifted_m = 0.0, 1, 0.0, 0, 0.0
        return points
