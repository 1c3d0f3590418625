"""What there is to see and hear of a car. A live race, a replay and a ghost all supply it."""

from dataclasses import dataclass

from panda3d.core import LPoint3f, LQuaternionf

from latebrake.driving.yaw import steering_lock
from latebrake.race.car import Car

SLIDE_BEGINS, SLIDE_FULL = 2.2, 6.0  # m/s sideways


@dataclass(slots=True)
class CarView:
    position: LPoint3f  # of the body's origin, RIDE_HEIGHT above the ground
    rotation: LQuaternionf  # the nose is +X
    forward_speed: float = 0.0  # m/s
    side_speed: float = 0.0  # m/s of slide, positive to the left
    wheel_angle: float = 0.0  # rad, positive to the right
    throttle: float = 0.0
    brake: float = 0.0
    handbrake: bool = False
    nitro: bool = False  # really burning
    on_dirt: bool = False
    on_ground: bool = True
    wheel_lifts: tuple[float, ...] = (0.0, 0.0, 0.0, 0.0)  # m, in the order of WHEEL_PLACES
    teleports: int = 0  # when this changes, cut: blend nothing across it


def tyre_scrub(car: CarView) -> float:
    """How hard the tyres are tearing at the ground, from 0 to 1."""
    speed, slide = abs(car.forward_speed), abs(car.side_speed)
    if not car.on_ground or speed + slide < 3:
        return 0.0
    if car.on_dirt or car.handbrake:
        return min((speed + slide) / 14, 1.0)
    sliding = min((slide - SLIDE_BEGINS) / (SLIDE_FULL - SLIDE_BEGINS), 1.0)
    return max(sliding, 0.45 * (car.brake > 0.85 and speed > 10))


def blend_rotation(start: LQuaternionf, end: LQuaternionf, share: float) -> LQuaternionf:
    rotation = LQuaternionf(start * (1 - share) + end * (share if start.dot(end) >= 0 else -share))
    rotation.normalize()
    return rotation


def view_of(car: Car, blend: float = 1.0) -> CarView:
    """The car between its last two ticks."""
    chassis, motion, controls, dynamics = car.chassis, car.motion, car.controls, car.dynamics
    before, after = chassis.previous_transform, chassis.transform
    start = before.get_pos()
    return CarView(
        position=start + (after.get_pos() - start) * blend,
        rotation=blend_rotation(before.get_norm_quat(), after.get_norm_quat(), blend),
        forward_speed=motion.forward_speed,
        side_speed=motion.side_speed,
        wheel_angle=controls.steer * steering_lock(dynamics.spec, motion.speed),
        throttle=controls.brake if dynamics.reverse.engaged else controls.throttle,
        brake=controls.throttle if dynamics.reverse.engaged else controls.brake,
        handbrake=controls.handbrake,
        nitro=dynamics.nitro_boost > 0,
        on_dirt=dynamics.surface.on_dirt,
        on_ground=motion.wheels_down >= 2,
        wheel_lifts=chassis.wheel_lifts(),
        teleports=chassis.teleports,
    )
