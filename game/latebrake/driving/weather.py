"""Rain, which to a car is a worse set of tyres."""

from dataclasses import replace
from enum import StrEnum

from latebrake.driving.design import LEAST_GRIP, LEAST_STIFFNESS, CarDesign

WET_GRIP = 0.8


class Weather(StrEnum):
    DRY = "dry"
    RAIN = "rain"

    @property
    def grip(self) -> float:
        return WET_GRIP if self is Weather.RAIN else 1.0


def in_weather(car: CarDesign, weather: Weather) -> CarDesign:
    """A wet tyre is softer as well as weaker, so it lets go at the same slip, and warns as early."""
    tyre = car.tyre
    grip, stiffness = max(tyre.grip * weather.grip, LEAST_GRIP), max(tyre.stiffness * weather.grip, LEAST_STIFFNESS)
    return replace(car, tyre=replace(tyre, grip=grip, stiffness=stiffness))
