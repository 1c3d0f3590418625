"""The measures that every car shares, and the modes."""

from enum import StrEnum

LENGTH, WIDTH = 3.8, 1.8  # m, the same for every car
WHEELBASE = 2.6
HALF_TRACK = 0.78
WHEEL_RADIUS = 0.34
# Where every shape has its wheels: front left, front right, rear left, rear right.
WHEEL_PLACES = tuple((x * WHEELBASE / 2, y * HALF_TRACK) for x in (1, -1) for y in (1, -1))


class Mode(StrEnum):
    ARCADE = "arcade"
    SIMULATION = "simulation"
    PRO = "pro"
