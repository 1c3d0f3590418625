"""Hides corrections: a car is drawn where it seemed to be, and eases to where it is."""

import math

from panda3d.core import LQuaternionf, LVector3f, TransformState

from latebrake.race.view import CarView, blend_rotation

EASE_S = 0.1
TOO_FAR = 8.0  # m, from which a car is simply shown in its new place
STRAIGHT = LQuaternionf()


class Easing:
    def __init__(self) -> None:
        self._leaps = 0
        self.cut()

    def cut(self) -> None:
        self._shift, self._turn = LVector3f(), STRAIGHT

    def absorb(self, before: TransformState, after: TransformState) -> None:
        self._shift = self._shift + (before.get_pos() - after.get_pos())
        self._turn = LQuaternionf(after.get_norm_quat().conjugate() * before.get_norm_quat() * self._turn)
        if not self._shift.length() < TOO_FAR:
            self._leaps += 1
            self.cut()

    def fade(self, dt: float) -> None:
        left = math.exp(-dt / EASE_S)
        self._shift, self._turn = self._shift * left, blend_rotation(STRAIGHT, self._turn, left)

    def apply(self, car: CarView) -> None:
        car.teleports += self._leaps  # so that cameras and skid marks cut too
        car.position += self._shift
        car.rotation = LQuaternionf(car.rotation * self._turn)
