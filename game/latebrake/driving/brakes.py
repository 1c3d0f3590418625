"""Slowing down, standing still and reverse gear."""

from latebrake.driving.motion import GRAVITY, TICK, Motion
from latebrake.state import Stateful, record

PARKING_DECEL = 4.5  # m/s²; heat never weakens it
COAST_DECEL = 0.9  # m/s² of engine braking
REST_SPEED = 0.5  # m/s
REVERSE_DELAY_S = 0.35  # long enough to stop in the pit box without backing out of it
REVERSE_POWER = 0.5  # of the motor's force


@record
class ReverseGear(Stateful):
    """Holding the brake at rest selects it. Then the pedals swap jobs until the car stops again."""

    engaged: bool = False
    held_s: float = 0.0

    def update(self, throttle: float, brake: float, handbrake: bool, motion: Motion) -> None:
        asked = brake > throttle and not handbrake
        self.held_s = self.held_s + TICK if asked and motion.speed < REST_SPEED else 0.0
        if self.engaged:
            self.engaged = motion.forward_speed < (REST_SPEED if asked else -REST_SPEED)
        else:
            self.engaged = self.held_s >= REVERSE_DELAY_S


def holding_back(motion: Motion, decel: float) -> float:
    """The forward acceleration from brakes of up to `decel`: they stop and hold a car, and never push it back."""
    to_stop = GRAVITY * motion.nose_z - motion.forward_speed / TICK
    return decel if to_stop > decel else -decel if to_stop < -decel else to_stop
