"""The bounded yaw controller."""

from math import atan, inf, isfinite, tan

from latebrake.driving.assisted_spec import AssistedSpec
from latebrake.driving.motion import TICK, Motion
from latebrake.driving.specs import LENGTH, WHEELBASE, WIDTH

INERTIA_PER_KG = (LENGTH**2 + WIDTH**2) / 12  # m²
GAIN = 8.0  # 1/s
DAMPING = 2.0  # 1/s; the body has the same, and the controller pays it back
MOST_LEFT, MOST_RIGHT = 10.5, -10.5  # N·m of torque for each kg
DIRT_BUDGET = 0.65
FULL_LOCK_DEMAND = 1.1  # full steer asks for just over the limit, so a stick's whole travel matters
HANDBRAKE_TORQUE_PER_KG = 4.6  # N·m; swings the tail at about 1.5 rad/s
HANDBRAKE_FULL_SPEED = 5.0  # m/s; below it the torque fades, so that a parked car cannot pirouette
MAX_STEP = 0.25  # s


def steering_lock(spec: AssistedSpec, speed: float, budget: float) -> float:
    """The wheels' angle at full steer: all of `max_angle` at walking pace, less with speed."""
    if speed < 1.0:
        return spec.max_angle
    limit = budget / speed if speed * spec.rate_cap > budget else spec.rate_cap
    lock = atan(FULL_LOCK_DEMAND * WHEELBASE * limit / speed)
    return lock if lock < spec.max_angle else spec.max_angle


def torque_for(target: float, rate: float) -> float:
    """For each kg, with no cap."""
    return INERTIA_PER_KG * (GAIN * (target - rate) + DAMPING * target)


class YawController:
    """For a car that is stepped every `dt` seconds. With an impossible step or mass, it gives no torque."""

    __slots__ = ("_mass", "_rate_cap")

    def __init__(self, spec: AssistedSpec, dt: float = TICK) -> None:
        self._rate_cap = spec.rate_cap
        self._mass = spec.mass if 0.0 < dt <= MAX_STEP and 0.0 < spec.mass < inf else 0.0

    def seek(self, motion: Motion, angle: float, budget: float) -> tuple[float, float]:
        """For wheels turned `angle` to the left: the target yaw rate and its torque. Zeros for an invalid sample."""
        speed = motion.speed
        limit = budget / speed if speed * self._rate_cap > budget else self._rate_cap
        target = motion.forward_speed * tan(angle) / WHEELBASE
        target = limit if target > limit else -limit if target < -limit else target
        torque = torque_for(target, motion.yaw_rate)
        if not isfinite(torque + speed):
            return 0.0, 0.0
        return target, self._mass * (MOST_LEFT if torque > MOST_LEFT else MOST_RIGHT if torque < MOST_RIGHT else torque)


def handbrake_torque(spec: AssistedSpec, motion: Motion, steer: float) -> float:
    """The plain torque that replaces the controller while a human holds the handbrake."""
    return -steer * spec.mass * HANDBRAKE_TORQUE_PER_KG * min(motion.speed / HANDBRAKE_FULL_SPEED, 1.0)
