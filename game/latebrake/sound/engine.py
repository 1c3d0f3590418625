"""An engine as the ear has it: the view's revs and gear, smoothed, with the cuts and blips that come of them."""

from latebrake.driving.gearbox import IDLE, SHIFT_S
from latebrake.race.view import CarView

RESPONSE = 22.0  # 1/s at which revs and load follow
LIMITING = 0.97  # of the red line
LIMITER_DROP = 0.04  # of the revs, each time that the limiter cuts


class EngineNote:
    __slots__ = ("_gear", "_is_cut", "_red_line", "_shift_load", "_shifting_s", "_teleports", "load", "revs")

    def __init__(self, red_line: float) -> None:
        self._red_line = red_line
        self.revs = IDLE
        self.load = 0.0  # from 0, coasting, to 1
        self._gear, self._teleports = 1, -1
        self._shifting_s = self._shift_load = 0.0
        self._is_cut = False

    @property
    def rpm(self) -> float:
        return self.revs * self._red_line

    def update(self, view: CarView, dt: float) -> int:
        """Follow the car. Returns +1 if it has just changed up, and −1 if down."""
        step = (view.gear > self._gear) - (view.gear < self._gear) if view.teleports == self._teleports else 0
        self._gear, self._teleports = view.gear, view.teleports
        self._shifting_s -= dt
        if step:  # the drive is cut for a change up, and the throttle blipped for one down
            self._shifting_s, self._shift_load = SHIFT_S, float(step < 0)
        revs, load = view.revs, self._shift_load if self._shifting_s > 0 else view.throttle
        self._is_cut = revs > LIMITING and view.throttle > 0.5 and not self._is_cut
        if self._is_cut:
            revs, load = revs - LIMITER_DROP, 0.0
        share = min(RESPONSE * dt, 1.0)
        self.revs += (revs - self.revs) * share
        self.load += (load - self.load) * share
        return step
