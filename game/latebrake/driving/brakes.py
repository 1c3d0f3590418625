"""Slowing down, standing still and reverse gear."""

from latebrake.driving.controls import Controls
from latebrake.driving.motion import GRAVITY, TICK, Motion

PARKING_DECEL = 4.5  # m/s²; heat never weakens it
COAST_DECEL = 0.9  # m/s² of engine braking
DIRT_DECEL = 0.04  # m/s² for each m/s
RUN_OFF_DECEL = 0.35  # the same beside the road: neither a cut nor a ride along the barrier may pay
REST_SPEED = 0.5  # m/s
REVERSE_DELAY_S = 0.35  # long enough to stop in the pit box without backing out of it
REVERSE_POWER = 0.5  # of the motor's force


class ReverseGear:
    """Holding the brake at rest selects it. Then the pedals swap jobs until the car stops again."""

    __slots__ = ("_held_s", "engaged")

    def __init__(self) -> None:
        self.engaged = False
        self._held_s = 0.0

    def update(self, controls: Controls, motion: Motion) -> None:
        asked = controls.brake > controls.throttle and not controls.handbrake
        self._held_s = self._held_s + TICK if asked and motion.speed < REST_SPEED else 0.0
        if self.engaged:
            self.engaged = motion.forward_speed < (REST_SPEED if asked else -REST_SPEED)
        else:
            self.engaged = self._held_s >= REVERSE_DELAY_S


def resistance(motion: Motion, decel: float) -> float:
    """The forward acceleration from brakes of up to `decel`: they stop and hold a car, and never push it back."""
    to_stop = GRAVITY * motion.nose_z - motion.forward_speed / TICK
    return decel if to_stop > decel else -decel if to_stop < -decel else to_stop
