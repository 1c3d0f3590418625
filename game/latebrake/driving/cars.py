"""The four cars and what tuning does to them. None of it touches the lateral budget."""

from dataclasses import dataclass, replace
from enum import StrEnum

from latebrake.driving.specs import MODE_SPECS, CarSpec, Mode

MAX_UPGRADE = 3
POWER_STEP, BRAKE_STEP, TYRE_STEP = 0.06, 0.06, 0.05  # the gain from each level


class Model(StrEnum):
    KESTREL = "kestrel"
    WASP = "wasp"
    BISON = "bison"
    LANCE = "lance"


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


@dataclass(frozen=True, slots=True)
class Character:
    """How a model differs from its mode's standard car, as factors."""

    blurb: str
    mass: float = 1.0
    power: float = 1.0
    top_speed: float = 1.0
    drag: float = 1.0
    brakes: float = 1.0
    agility: float = 1.0
    grip: float = 1.0


CHARACTERS = {
    Model.KESTREL: Character("A coupé with no bad habits"),
    Model.WASP: Character(
        "A light hatchback: late on the brakes, short of breath",
        mass=0.85, power=1.02, top_speed=0.92, brakes=1.4, agility=1.15, grip=1.25,
    ),
    Model.BISON: Character(
        "A muscle car: huge shove, long slides",
        mass=1.2, power=1.7, top_speed=1.22, brakes=0.95, agility=0.95, grip=0.85,
    ),
    Model.LANCE: Character(
        "A prototype that is fast everywhere",
        mass=0.92, power=1.22, top_speed=1.18, drag=0.85, brakes=1.3, agility=1.05, grip=1.15,
    ),
}  # fmt: skip


@dataclass(frozen=True, slots=True)
class CarSetup:
    """A car as it leaves the garage. Upgrades are levels from 0 to MAX_UPGRADE."""

    model: Model = Model.KESTREL
    paint: Paint = Paint.ORANGE
    power: int = 0
    brakes: int = 0
    tyres: int = 0

    def __post_init__(self) -> None:
        if not all(0 <= level <= MAX_UPGRADE for level in (self.power, self.brakes, self.tyres)):
            raise ValueError(f"an upgrade level must be from 0 to {MAX_UPGRADE}")

    def spec(self, mode: Mode) -> CarSpec:
        standard, character = MODE_SPECS[mode], CHARACTERS[self.model]
        tyres = 1 + TYRE_STEP * self.tyres
        return replace(
            standard,
            mass=standard.mass * character.mass,
            base_force=standard.base_force * character.power * (1 + POWER_STEP * self.power),
            speed_cap=standard.speed_cap * character.top_speed,
            drag=standard.drag * character.drag,
            brake_decel=standard.brake_decel * character.brakes * (1 + BRAKE_STEP * self.brakes),
            max_angle=standard.max_angle * character.agility,
            rate_cap=standard.rate_cap * character.agility,
            slip_damping=standard.slip_damping * character.grip * tyres,
            side_grip=standard.side_grip * tyres,
            tyre_life=standard.tyre_life * tyres**2,
        )
