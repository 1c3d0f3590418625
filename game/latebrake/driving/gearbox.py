"""An engine's curve through its gears. In Arcade and Simulation it is only for the ear and the eye."""

from dataclasses import field

import numpy as np

from latebrake.driving.design import Engine
from latebrake.state import FIXED, Stateful, record

IDLE, LAUNCH = 0.18, 0.55  # shares of the red line. Below LAUNCH, the clutch slips to keep the revs up
CHANGE_UP, CHANGE_DOWN = 0.955, 0.82  # of this gear's top speed, and of the lower one's: the gap stops it hunting
SHIFT_S = 0.1  # for which a change up cuts the drive
CURVE_STEPS = 100


def thrust_curve(engine: Engine) -> list[float]:
    """At each hundredth of the red line: the force at the wheels times the gear's top speed, in W."""
    revs = np.linspace(0, 1, CURVE_STEPS + 1)
    torque = np.interp(revs, np.linspace(0, 1, len(engine.torque)), engine.torque)
    curve: list[float] = (1000 * engine.power * torque / (torque * revs).max()).tolist()
    return curve


def gear_for(tops: tuple[float, ...], speed: float) -> int:
    """The lowest that can take this speed, from 0."""
    return next((gear for gear, top in enumerate(tops) if speed < CHANGE_UP * top), len(tops) - 1)


@record
class Gearbox(Stateful):
    tops: tuple[float, ...] = field(metadata=FIXED)  # m/s at the red line in each gear
    gear: int = 0  # the first
    revs: float = IDLE  # as a share of the red line
    shifting_s: float = 0.0

    def wanted_shift(self, speed: float) -> int:
        """What an automatic would do at this speed over the ground."""
        gear, tops = self.gear, self.tops
        if gear < len(tops) - 1 and speed > CHANGE_UP * tops[gear]:
            return 1
        return -1 if gear and speed < CHANGE_DOWN * tops[gear - 1] else 0

    def shift(self, step: int, speed: float) -> None:
        """A change down that would burst the engine is refused."""
        gear = self.gear + step
        if 0 <= gear < len(self.tops) and (step > 0 or speed < self.tops[gear]):
            self.gear, self.shifting_s = gear, SHIFT_S if step > 0 else 0.0

    def force(self, thrusts: list[float]) -> float:
        """At the wheels, from `thrust_curve`, at these revs and in this gear."""
        return thrusts[int(CURVE_STEPS * self.revs)] / self.tops[self.gear]

    def turn(self, wheel_speed: float, throttle: float) -> None:
        revs, free = wheel_speed / self.tops[self.gear], IDLE + (LAUNCH - IDLE) * throttle * (self.gear == 0)
        self.revs = free if revs < free else revs if revs < 1.0 else 1.0
