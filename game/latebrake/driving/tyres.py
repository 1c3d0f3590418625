"""Tyre condition and side grip."""

from dataclasses import dataclass, field

from latebrake.arithmetic import clamp
from latebrake.driving.heat import Heat, tyre_heat
from latebrake.driving.motion import GRAVITY, Motion
from latebrake.driving.specs import CarSpec
from latebrake.state import Stateful

MIN_CONDITION = 0.68
WEAR_LOSS = 0.25  # of grip, on a worn-out set
SCORCHING_WORK = 50.0  # W/kg of sliding at full heat load; a clean corner is about a third of it
HANDBRAKE_GRIP = 0.7  # of the side grip, so that a slide never out-brakes the brakes


@dataclass(slots=True)
class Tyres(Stateful):
    heat: Heat = field(default_factory=tyre_heat)
    wear: float = 0.0  # 1 is worn out
    condition: float = 1.0

    def renew(self) -> None:
        self.load(Tyres().state())

    def update(self, spec: CarSpec, sliding_work: float, dt: float) -> None:
        """`sliding_work` is side acceleration times side speed, in W/kg."""
        self.heat.update(clamp(sliding_work / SCORCHING_WORK, 0.0, 1.0), dt)
        self.wear = clamp(self.wear + sliding_work * dt / spec.tyre_life, 0.0, 1.0)
        self.condition = clamp(self.heat.factor * (1.0 - WEAR_LOSS * self.wear), MIN_CONDITION, 1.0)


def side_acceleration(spec: CarSpec, motion: Motion, grip: float, handbrake: bool) -> float:
    """What the tyres push back with, positive to the left. They also hold the car across a slope."""
    damping = spec.handbrake_slip_damping if handbrake else spec.slip_damping
    limit = spec.side_grip * grip * (HANDBRAKE_GRIP if handbrake else 1.0)
    wanted = GRAVITY * motion.left_z - damping * grip * motion.side_speed
    return limit if wanted > limit else -limit if wanted < -limit else wanted
