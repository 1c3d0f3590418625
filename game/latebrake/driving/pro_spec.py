"""A car in Pro: what follows from its design, and what that lets it do."""

import math
from dataclasses import dataclass
from functools import cached_property

from latebrake.arithmetic import clamp
from latebrake.driving.design import CarDesign, Drive
from latebrake.driving.force_composition import motor_force, taper
from latebrake.driving.gearbox import CURVE_STEPS, LAUNCH, gear_for, thrust_curve
from latebrake.driving.motion import GRAVITY
from latebrake.driving.surface import DIRT_MOTOR, DRAG
from latebrake.track.ground import Material

GRIP = dict.fromkeys(Material, 0.55) | {Material.ASPHALT: 1.0, Material.KERB: 0.93, Material.DIRT: 0.7}
GRIP[Material.GRAVEL] = 0.62  # the wheels dig in, where on grass they skate
GROUND_DRAG = {material: 0.0 if material.is_paved else 0.6 * DRAG[material] for material in Material}
FRONT_DRIVE = {Drive.FRONT: 1.0, Drive.ALL: 0.4, Drive.REAR: 0.0}  # the front wheels' share
LIMITER = 0.96  # of the red line, from where the motor tapers away
ROLLING = 0.15  # m/s²
STEADY = 0.95  # of the tyres' peak that a turn can be held at: they do not all reach it together
SHIFT_LOSS = 0.95


@dataclass(frozen=True)
class ProSpec:
    """It is the car's `Limits` too."""

    design: CarDesign
    settling_s = 0.12

    @cached_property
    def wheelbase(self) -> float:
        return self.design.front_axle + self.design.rear_axle

    @cached_property
    def slip_scale(self) -> float:
        """Pacejka's B."""
        tyre = self.design.tyre
        return tyre.stiffness / (tyre.shape * tyre.grip)

    @cached_property
    def peak_slip(self) -> float:
        return math.tan(math.pi / (2 * self.design.tyre.shape)) / self.slip_scale

    @cached_property
    def thrusts(self) -> list[float]:
        return thrust_curve(self.design.engine)

    @cached_property
    def _turning_grip(self) -> float:
        """In a turn the outer tyres carry more, and give less for it."""
        car = self.design
        grip = car.tyre.grip * min(car.tyre.rear_grip, 1.0)
        moved = 2 * grip * car.centre_height / car.track  # as a share of a wheel's load
        return min(STEADY * grip * (1 - car.tyre.load_sensitivity * min(moved, 1.0) ** 2), 0.9 * grip / moved)

    def slip_for(self, share: float) -> float:
        """The slip at which a tyre gives this share of its peak."""
        return math.tan(math.asin(clamp(share, -1.0, 1.0)) / self.design.tyre.shape) / self.slip_scale

    def _weight(self, speed: float) -> float:
        """For each kg, less what the tyres make nothing of."""
        car = self.design
        wings = car.downforce * speed * speed / car.mass
        return (GRAVITY + wings) * max(1 - car.tyre.load_sensitivity * wings / GRAVITY, 0.5)

    def cornering(self, speed: float, material: Material, bank: float = 0.0) -> float:
        grip = self._turning_grip * GRIP[material]
        most = (grip * self._weight(speed) + GRAVITY * bank) / max(1 - 0.7 * grip * bank, 0.5)
        return min(most, speed * speed * math.tan(0.85 * self.design.max_steer) / self.wheelbase)

    def traction(self, speed: float, turning: float, grip: float) -> float:
        """What the driven wheels can put down, as the weight moves back."""
        car, front_share = self.design, FRONT_DRIVE[self.design.drive]
        friction = 0.95 * grip * car.tyre.grip * math.sqrt(max(1 - 0.93 * turning * turning, 0.05))
        weight, moving = friction * self._weight(speed) / self.wheelbase, friction * car.centre_height / self.wheelbase
        front = weight * car.rear_axle / (front_share + moving) if front_share else math.inf
        wide = car.tyre.rear_grip * (1 - car.tyre.load_sensitivity * moving * 2)
        rear = weight * wide * car.front_axle / max(1 - front_share - moving, 0.3) if front_share < 1 else math.inf
        return min(front, rear)

    def stopping(self, speed: float, turning: float, grip: float) -> float:
        """What the tyres can take before either axle locks, as the weight moves forward."""
        car = self.design
        friction = 0.96 * grip * car.tyre.grip * math.sqrt(max(1 - 0.97 * turning * turning, 0.02))
        weight, moving = friction * self._weight(speed) / self.wheelbase, friction * car.centre_height / self.wheelbase
        front = weight * car.rear_axle / max(car.brake_bias - moving, 0.05)
        rear = weight * car.tyre.rear_grip * car.front_axle / (1 - car.brake_bias + moving)
        return min(front, rear) * (1 - car.tyre.load_sensitivity * moving)

    def pull(self, speed: float, turning: float, material: Material) -> float:
        gears = self.design.engine.gears
        top = gears[gear_for(gears, speed)]
        base_force = self.thrusts[round(CURVE_STEPS * clamp(speed / top, LAUNCH, 1.0))] / top
        surface, share = 1.0 if material.is_paved else DIRT_MOTOR, taper(speed, top, LIMITER)
        force = motor_force(base_force, SHIFT_LOSS, surface, 1.0, 1.0, share, 0.0)
        return min(force / self.design.mass, self.traction(speed, turning, GRIP[material]))

    def braking(self, speed: float, turning: float, material: Material) -> float:
        return min(self.design.brakes * GRAVITY, self.stopping(speed, turning, GRIP[material]))

    def drag(self, speed: float, ground_drag: float) -> float:
        return ROLLING + speed * (self.design.drag / self.design.mass * speed + ground_drag)

    def resistance(self, speed: float, turning: float, material: Material) -> float:
        scrub = turning * self.cornering(speed, material) * self.slip_for(STEADY * turning) if turning else 0.0
        return self.drag(speed, GROUND_DRAG[material]) + scrub
