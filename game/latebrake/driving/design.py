"""A car as its file describes it. docs/making/car-files.md explains each key."""

from dataclasses import dataclass
from enum import StrEnum
from functools import cache
from itertools import pairwise

from latebrake.arithmetic import require_within
from latebrake.storage.paths import shipped


@cache
def body_names() -> tuple[str, ...]:
    return tuple(sorted(path.stem for path in shipped("models").glob("*.glb")))


def require_body(body: str) -> None:
    if body not in body_names():
        raise ValueError(f"body must be one of {', '.join(body_names())}")


LEAST_GRIP, LEAST_STIFFNESS = 0.3, 4


class Paint(StrEnum):
    ORANGE = "orange"
    BLUE = "blue"
    YELLOW = "yellow"
    GREEN = "green"
    PINK = "pink"
    WHITE = "white"
    VIOLET = "violet"
    TEAL = "teal"
    RED = "red"
    BLACK = "black"
    GOLD = "gold"  # the champion's


class Drive(StrEnum):
    FRONT = "front"
    REAR = "rear"
    ALL = "all"


class League(StrEnum):
    """Cars of one class race each other."""

    CLUB = "club"
    SPORT = "sport"
    RACE = "race"


@dataclass(frozen=True, slots=True)
class Tyre:
    grip: float  # peak force over load
    stiffness: float  # side force over load, for each radian of a small slip
    shape: float  # Pacejka's C
    load_sensitivity: float  # the share of grip lost at twice the static load
    rear_grip: float  # the rear tyres' grip and stiffness, as a multiple of the front's
    life: float  # against the Kestrel's

    def __post_init__(self) -> None:
        require_within(
            grip=(self.grip, LEAST_GRIP, 3),
            stiffness=(self.stiffness, LEAST_STIFFNESS, 60),
            shape=(self.shape, 1.05, 1.9),
            load_sensitivity=(self.load_sensitivity, 0, 0.4),
            rear_grip=(self.rear_grip, 0.5, 2),
            life=(self.life, 0.1, 100),
        )


@dataclass(frozen=True, slots=True)
class Engine:
    power: float  # kW at the wheels, at its peak
    red_line: float  # rpm
    torque: tuple[float, ...]  # the curve's shape, at evenly spaced revs from rest to the red line
    gears: tuple[float, ...]  # m/s at the red line

    def __post_init__(self) -> None:
        require_within(power=(self.power, 10, 2000), red_line=(self.red_line, 2000, 20_000))
        if not (2 <= len(self.torque) <= 50 and min(self.torque) > 0):
            raise ValueError("torque must be from 2 to 50 numbers above 0")
        if not (0 < len(self.gears) <= 9 and all(a < b for a, b in pairwise((4, *self.gears, 121)))):
            raise ValueError("gears must be from 1 to 9 rising speeds, from 5 to 120 m/s")


@dataclass(frozen=True, slots=True)
class CarDesign:
    title: str
    about: str
    league: League
    price: int
    paint: Paint
    body: str  # its shape, and its engine's voice
    mass: float  # kg
    yaw_inertia: float  # kg m²
    front_axle: float  # m from the centre of mass
    rear_axle: float
    track: float
    centre_height: float
    drive: Drive
    differential: float  # from 0, open, to 1, nearly locked
    max_steer: float  # rad
    downforce: float  # N for each (m/s)²
    drag: float
    brakes: float  # g that a full pedal asks of the tyres
    brake_bias: float  # the front wheels' share
    anti_lock: float  # the share of the tyres' peak slip that its anti-lock brakes can hold
    tyre: Tyre
    engine: Engine

    def __post_init__(self) -> None:
        require_body(self.body)
        require_within(
            price=(self.price, 0, 1_000_000),
            mass=(self.mass, 150, 10_000),
            yaw_inertia=(self.yaw_inertia, 0.15 * self.mass, 15 * self.mass),
            front_axle=(self.front_axle, 0.4, 2.5),
            rear_axle=(self.rear_axle, 0.4, 2.5),
            track=(self.track, 0.9, 2.4),
            centre_height=(self.centre_height, 0.1, 1.2),
            differential=(self.differential, 0, 1),
            max_steer=(self.max_steer, 0.1, 1.2),
            downforce=(self.downforce, 0, self.mass / 150),
            drag=(self.drag, 0, 10),
            brakes=(self.brakes, 0.3, 6),
            brake_bias=(self.brake_bias, 0, 1),
            anti_lock=(self.anti_lock, 0.2, 1),
        )
