"""A car as it leaves the garage: its design, its paint and its parts."""

import hashlib
import os
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

from latebrake.driving.catalogue import STANDARD_CAR, built_in, car_names, is_built_in, read_design
from latebrake.driving.design import CarDesign, Paint
from latebrake.errors import NO_SUCH_NAME, BadInput

MAX_UPGRADE = 3
POWER_STEP, BRAKE_STEP, ANTI_LOCK_STEP, GRIP_STEP, LIFE_STEP = 0.12, 0.2, 0.1, 0.02, 0.1  # the gain from each level
OWN_PREFIX = "own-"


@dataclass(frozen=True, slots=True)
class CarSetup:
    """Parts are levels from 0 to MAX_UPGRADE."""

    model: str = STANDARD_CAR  # records are kept under it
    paint: Paint = Paint.ORANGE
    power: int = 0
    brakes: int = 0
    tyres: int = 0
    own: CarDesign | None = None  # a user's, which travels with its replays and ghosts

    def __post_init__(self) -> None:
        if not (self.own or is_built_in(self.model)):
            raise ValueError(f"{NO_SUCH_NAME} {', '.join(car_names())}, found {self.model!r:.40}")
        if not all(0 <= level <= MAX_UPGRADE for level in (self.power, self.brakes, self.tyres)):
            raise ValueError(f"an upgrade level must be from 0 to {MAX_UPGRADE}")

    @classmethod
    def named(cls, name_or_file: str) -> Self:
        if is_built_in(name := name_or_file.strip().lower()):
            return cls(name)
        if not Path(name_or_file).suffix and not os.path.lexists(name_or_file):
            raise BadInput(f"there is no car named {name_or_file!r:.60}; choose from {', '.join(car_names())}")
        design = read_design(Path(name_or_file))
        figures = replace(design, title="", about="", price=0, paint=Paint.ORANGE, body=STANDARD_CAR)
        return cls(OWN_PREFIX + hashlib.sha256(repr(figures).encode()).hexdigest()[:8], design.paint, own=design)

    @property
    def design(self) -> CarDesign:
        """With no parts."""
        return self.own or built_in(self.model)

    def tuned(self) -> CarDesign:
        stock = self.design
        if not (self.power or self.brakes or self.tyres):
            return stock
        tyres = {
            "grip": 1 + GRIP_STEP * self.tyres,
            "stiffness": 1 + GRIP_STEP * self.tyres,
            "life": 1 + LIFE_STEP * self.tyres,
        }
        return replace(
            stock,
            brakes=stock.brakes * (1 + BRAKE_STEP * self.brakes),
            anti_lock=min(stock.anti_lock + ANTI_LOCK_STEP * self.brakes, 1.0),
            tyre=replace(stock.tyre, **{name: getattr(stock.tyre, name) * gain for name, gain in tyres.items()}),
            engine=replace(stock.engine, power=stock.engine.power * (1 + POWER_STEP * self.power)),
        )
