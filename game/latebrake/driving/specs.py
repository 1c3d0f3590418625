"""A car's settings, apart from its changing state."""

from dataclasses import dataclass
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


@dataclass(frozen=True, slots=True)
class CarSpec:
    base_force: float  # N
    speed_cap: float  # m/s, where the motor's taper reaches zero
    reverse_cap: float  # m/s
    drag: float  # m/s² for each (m/s)²
    corner_throttle: float  # the share of the pedal left at full lock and speed
    brake_decel: float  # m/s², when cold
    lateral_budget: float  # m/s² that steering may ask for on asphalt
    max_angle: float  # rad of steering lock
    rate_cap: float  # rad/s of yaw
    slip_damping: float  # 1/s
    handbrake_slip_damping: float  # 1/s
    side_grip: float  # m/s² that fresh tyres hold
    tyre_life: float = 7000.0  # J/kg of sliding that wears a set out: about eight minutes of hard cornering
    mass: float = 1100.0  # kg


MODE_SPECS = {
    Mode.ARCADE: CarSpec(
        base_force=15000.0,
        speed_cap=65.0,
        reverse_cap=13.5,
        drag=0.0018,
        corner_throttle=0.25,  # about what holds the speed, so a key held through a corner does not run wide
        brake_decel=14.0,
        lateral_budget=11.76,
        max_angle=0.36,
        rate_cap=1.4,
        slip_damping=8.5,
        handbrake_slip_damping=1.8,
        side_grip=12.5,
    ),
    Mode.SIMULATION: CarSpec(
        base_force=10300.0,
        speed_cap=54.0,
        reverse_cap=10.0,
        drag=0.0024,
        corner_throttle=0.45,
        brake_decel=11.0,
        lateral_budget=7.84,
        max_angle=0.30,
        rate_cap=1.05,
        slip_damping=4.25,
        handbrake_slip_damping=1.1,
        side_grip=10.5,
    ),
}
