"""Arcade and Simulation: a yaw controller turns the car, and its side slip is damped."""

from dataclasses import dataclass

import numpy as np

from latebrake.driving import brakes, yaw
from latebrake.driving.controls import RELEASED, Controls
from latebrake.driving.force_composition import motor_force, qualify_throttle, taper
from latebrake.driving.handling import Handling
from latebrake.driving.motion import TICK, Motion
from latebrake.driving.specs import CarSpec
from latebrake.driving.surface import DIRT_MOTOR, DRAG
from latebrake.driving.tyres import side_acceleration
from latebrake.track.geometry import Floats
from latebrake.track.ground import Material


def _resistance(spec: CarSpec, speed: float, ground_drag: float) -> float:
    return speed * (spec.drag * speed + ground_drag)


@dataclass(frozen=True, slots=True)
class AssistedLimits:
    spec: CarSpec

    def corner_speeds(self, bends: Floats, on_dirt: Floats) -> Floats:
        budget = self.spec.lateral_budget * np.where(on_dirt, yaw.DIRT_BUDGET, 1.0)
        return np.minimum(np.minimum(np.sqrt(budget / bends), self.spec.rate_cap / bends), 2 * self.spec.speed_cap)

    def turn_rate(self, speed: float, on_dirt: bool) -> float:
        return yaw.rate_limit(self.spec, speed, on_dirt)

    def pull(self, speed: float, sideways: float, material: Material) -> float:
        spec = self.spec
        steer = min(sideways / (yaw.FULL_LOCK_DEMAND * spec.lateral_budget), 1.0)
        throttle, surface = qualify_throttle(spec, 1.0, steer, speed), 1.0 if material.is_paved else DIRT_MOTOR
        return motor_force(spec.base_force, throttle, surface, 1.0, 1.0, taper(speed, spec.speed_cap), 0.0) / spec.mass

    def braking(self, speed: float, sideways: float, material: Material) -> float:
        return self.spec.brake_decel + brakes.COAST_DECEL

    def resistance(self, speed: float, sideways: float, material: Material) -> float:
        scrub = sideways * sideways / (self.spec.slip_damping * speed) if sideways else 0.0
        return _resistance(self.spec, speed, 0.0 if material.is_paved else DRAG[material]) + scrub


@dataclass(slots=True)
class AssistedHandling(Handling):
    def __post_init__(self) -> None:
        self.base_force = self.spec.base_force

    def step(self, motion: Motion, controls: Controls) -> None:
        if motion.wheels_down < 2 or not (self.surface.is_valid and motion.is_valid()):
            self.cut_forces()
            return
        steer, throttle, brake, handbrake, nitro, _, _ = controls if controls.is_valid() else RELEASED
        spec, speed, forward_speed = self.spec, motion.speed, motion.forward_speed
        at_rest = speed < brakes.REST_SPEED

        self.wheel_angle, self.yaw_target, self.yaw_torque = yaw.yaw_control(
            spec, motion, steer, self.surface.on_dirt, TICK
        )
        if handbrake and self.by_hand:
            self.yaw_target, self.yaw_torque = 0.0, yaw.handbrake_torque(spec, motion, steer)
        sliding = handbrake and not at_rest  # a parked car must not creep sideways
        self.side_force = spec.mass * side_acceleration(spec, motion, self.grip_factor, sliding)

        reverse = self.reverse
        if reverse.engaged or at_rest or reverse.held_s:
            reverse.update(throttle, brake, handbrake, motion)
            if reverse.engaged:
                throttle, brake = brake, throttle
        pedal = 0.0 if handbrake and at_rest else throttle * (1.0 - brake)
        self.brake_pedal = brake
        speed_cap = spec.reverse_cap if reverse.engaged else spec.speed_cap
        push = self.drive(qualify_throttle(spec, pedal, steer, speed), nitro, forward_speed, speed_cap)

        decel = brake * spec.brake_decel * self.brake_factor
        if handbrake or (at_rest and pedal == 0.0):
            decel = max(decel, brakes.PARKING_DECEL)  # the same tyres, so the two do not add up
        if pedal == 0.0:
            decel += brakes.COAST_DECEL
        decel += _resistance(spec, abs(forward_speed), self.surface.drag)
        self.forward_force = push + spec.mass * brakes.resistance(motion, decel)

    def steer_for(self, motion: Motion, yaw_rate: float) -> float:
        return yaw.steer_for(self.spec, motion, yaw_rate)
