"""A car in Arcade and Simulation: the mode's figures for the Kestrel, scaled by how its design differs from that."""

from dataclasses import dataclass, replace

from latebrake.arithmetic import clamp
from latebrake.driving.catalogue import STANDARD_CAR, built_in
from latebrake.driving.design import CarDesign, Drive
from latebrake.driving.motion import GRAVITY
from latebrake.driving.specs import Mode

POWER_PUSH = {Drive.FRONT: 0.07, Drive.ALL: 0.02, Drive.REAR: 0.0}
MOST_BRAKE_SHARE = 0.97
DOWNFORCE_SHARE = 0.5  # of its real effect, since these modes' speeds are higher


@dataclass(frozen=True, slots=True)
class AssistedSpec:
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
    brake_share: float  # of the lateral budget's square, that a full pedal takes
    can_drift: bool
    mass: float = 1100.0  # kg
    downforce: float = 0.0  # the share of its grip that is added for each (m/s)²
    power_push: float = 0.0  # the share of the budget that a full throttle takes: front wheels have two jobs
    power_slide: float = 0.0  # and of the slip damping: the tail steps out


MODE_SPECS = {
    Mode.ARCADE: AssistedSpec(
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
        brake_share=0.4,
        can_drift=True,
        power_slide=0.45,
    ),
    Mode.SIMULATION: AssistedSpec(
        base_force=10300.0,
        speed_cap=54.0,
        reverse_cap=10.0,
        drag=0.0024,
        corner_throttle=0.45,
        brake_decel=14.0,  # strong, since they can be used in full only in a straight line
        lateral_budget=7.84,
        max_angle=0.30,
        rate_cap=1.05,
        slip_damping=4.25,
        handbrake_slip_damping=1.1,
        side_grip=10.5,
        brake_share=0.94,  # nearly all: a key is always a full pedal, and must leave a little steering
        can_drift=False,
        power_slide=0.22,
    ),
}


def assisted_spec(car: CarDesign, mode: Mode, road_grip: float = 1.0) -> AssistedSpec:
    """These brakes never lock, so they must be told of a slippery road."""
    standard, kestrel = MODE_SPECS[mode], built_in(STANDARD_CAR)
    grip, power = car.tyre.grip / kestrel.tyre.grip, car.engine.power / kestrel.engine.power
    surplus_power = power * kestrel.mass / car.mass / grip - 1
    agility = clamp(((kestrel.yaw_inertia / kestrel.mass) / (car.yaw_inertia / car.mass)) ** 0.5, 0.8, 1.2)
    firmness = (car.tyre.stiffness * car.tyre.rear_grip) / (kestrel.tyre.stiffness * kestrel.tyre.rear_grip)
    return replace(
        standard,
        mass=car.mass,
        base_force=standard.base_force * power,
        speed_cap=standard.speed_cap * (car.engine.gears[-1] / kestrel.engine.gears[-1]),
        drag=standard.drag * ((car.drag / car.mass) / (kestrel.drag / kestrel.mass)),
        brake_decel=standard.brake_decel * (car.brakes / kestrel.brakes) * road_grip,
        brake_share=min(standard.brake_share * (1 + kestrel.anti_lock - car.anti_lock), MOST_BRAKE_SHARE),
        lateral_budget=standard.lateral_budget * grip,
        side_grip=standard.side_grip * grip,
        max_angle=standard.max_angle * (car.max_steer / kestrel.max_steer),
        rate_cap=standard.rate_cap * agility * grip**0.5,
        slip_damping=standard.slip_damping * firmness,
        downforce=DOWNFORCE_SHARE * car.downforce / (car.mass * GRAVITY),
        power_push=POWER_PUSH[car.drive],
        power_slide=standard.power_slide * clamp(2 * surplus_power, 0.0, 1.0) if car.drive is Drive.REAR else 0.0,
    )
