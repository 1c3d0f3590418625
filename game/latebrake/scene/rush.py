"""What speed does to a driving camera: it widens, falls back as the car pulls, and shivers."""

import math

from latebrake.arithmetic import clamp
from latebrake.race.view import CarView

FAST = 55.0  # m/s, about 200 km/h
FASTEST = 1.15  # of FAST; beyond it nothing grows
WIDENING, NITRO_WIDENING = 20.0, 6.0  # degrees at FAST, and while nitro burns
STRETCH, MOST_STRETCH = 0.4, 1.0  # m for each degree that the widening has yet to catch up, and in all
SHIVER, NITRO_SHIVER = 0.09, 0.12  # degrees at FAST, and while nitro burns


class Rush:
    def __init__(self) -> None:
        self.widening = 0.0  # degrees
        self.stretch = 0.0  # m further behind; negative under braking
        self._shiver = self._clock = 0.0

    def follow(self, car: CarView, dt: float, *, is_calm: bool, is_cut: bool) -> None:
        if is_calm:
            self.widening = self.stretch = self._shiver = 0.0
            return
        pace = min(car.speed / FAST, FASTEST)
        widening = WIDENING * pace**1.5 + NITRO_WIDENING * car.nitro
        if is_cut:
            self.widening, self.stretch = widening, 0.0
        lag = widening - self.widening
        self.widening += lag * share_closed(4.0, dt)
        self.stretch += (clamp(STRETCH * lag, -MOST_STRETCH, MOST_STRETCH) - self.stretch) * share_closed(4.0, dt)
        self._shiver = SHIVER * pace**3 * car.on_ground + NITRO_SHIVER * car.nitro
        self._clock += dt

    def shiver(self) -> tuple[float, float, float]:
        """Degrees of heading, pitch and roll. The rates share no beat, and all still show at 30 frames a second."""
        size, time = self._shiver, self._clock
        pitch = 0.6 * math.sin(71 * time) + 0.4 * math.sin(29 * time)
        return 0.5 * size * math.sin(53 * time), size * pitch, 1.5 * size * math.sin(37 * time)


def share_closed(rate: float, dt: float) -> float:
    """How much of a gap closes in `dt`, whatever the frame rate."""
    return 1 - math.exp(-rate * dt)
