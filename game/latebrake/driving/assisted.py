"""Arcade and Simulation: a yaw controller turns the car, and its side slip is damped."""

import math
from dataclasses import KW_ONLY, dataclass, field

from latebrake.arithmetic import clamp
from latebrake.driving import brakes, drift, yaw
from latebrake.driving.assisted_spec import AssistedSpec
from latebrake.driving.brakes import REST_SPEED, holding_back
from latebrake.driving.controls import Controls
from latebrake.driving.force_composition import motor_force, taper
from latebrake.driving.handling import Handling
from latebrake.driving.motion import GRAVITY, TICK, Motion
from latebrake.driving.specs import WHEELBASE
from latebrake.driving.springs import Four
from latebrake.driving.surface import DIRT_GRIP, DIRT_MOTOR, DRAG
from latebrake.driving.yaw import steering_lock
from latebrake.state import FIXED, record
from latebrake.track.ground import LEVEL, Material

CORNER_ASSIST_SPEED = 22.0  # m/s, where the assist is at its strongest
HANDBRAKE_GRIP = 0.7  # of the side grip, so that a slide never out-brakes the brakes
BANKING = 1.25 * GRAVITY  # m/s² of budget from a slope of 1 towards the turn
LEAST_BANK = 0.03  # less is only a hill, crossed at an angle
SLIP_LEAD = 0.9  # extra yaw that a driver asks for, while the slide is still building up to the turn that is wanted
STEERING_LAG_S = 0.13  # from the hands to the yaw rate
SLIDE_BEGINS, SLIDE_FULL = 2.2, 6.0  # m/s sideways


def qualify_throttle(spec: AssistedSpec, pedal: float, steer: float, speed: float) -> float:
    """Corner assist: ease the pedal with lock and speed, and never raise it."""
    pace = speed / CORNER_ASSIST_SPEED if speed < CORNER_ASSIST_SPEED else 1.0
    return pedal * (1.0 - (1.0 - spec.corner_throttle) * steer * steer * pace)


def scrub_of(forward_speed: float, side_speed: float, is_loose: bool, brake: float) -> float:
    """`is_loose` is for dirt and the handbrake."""
    speed, slide = abs(forward_speed), abs(side_speed)
    if speed + slide < 3.0:
        return 0.0
    if is_loose:
        return min((speed + slide) / 14.0, 1.0)
    sliding = min((slide - SLIDE_BEGINS) / (SLIDE_FULL - SLIDE_BEGINS), 1.0)
    return max(sliding, 0.45 * (brake > 0.85 and speed > 10.0))


def _resistance(spec: AssistedSpec, speed: float, ground_drag: float) -> float:
    return speed * (spec.drag * speed + ground_drag)


def _budget(spec: AssistedSpec, speed: float, bank: float) -> float:
    return spec.lateral_budget * (1.0 + spec.downforce * speed * speed) + BANKING * bank


def _pedal_for_turning(spec: AssistedSpec, turning: float) -> float:
    """The most brake that leaves this share of the budget."""
    return math.sqrt(clamp((1.0 - turning * turning) / spec.brake_share, 0.0, 1.0))


@dataclass(frozen=True, slots=True)
class AssistedLimits:
    spec: AssistedSpec

    @property
    def settling_s(self) -> float:
        return 1.0 / self.spec.slip_damping - 0.05  # the slide builds up, though the nose leads it a little

    def cornering(self, speed: float, material: Material, bank: float = 0.0) -> float:
        spec = self.spec
        budget = _budget(spec, speed, bank) * (1.0 - 0.3 * spec.power_push)
        budget, tightest = budget if material.is_paved else budget * yaw.DIRT_BUDGET, spec.rate_cap * speed
        return budget if budget < tightest else tightest

    def pull(self, speed: float, turning: float, material: Material) -> float:
        spec = self.spec
        throttle = qualify_throttle(spec, 1.0, min(turning / yaw.FULL_LOCK_DEMAND, 1.0), speed)
        surface = 1.0 if material.is_paved else DIRT_MOTOR
        return motor_force(spec.base_force, throttle, surface, 1.0, 1.0, taper(speed, spec.speed_cap), 0.0) / spec.mass

    def braking(self, speed: float, turning: float, material: Material) -> float:
        return self.spec.brake_decel * _pedal_for_turning(self.spec, turning) + brakes.COAST_DECEL

    def resistance(self, speed: float, turning: float, material: Material) -> float:
        scrub = (turning * self.cornering(speed, material)) ** 2 / (self.spec.slip_damping * speed) if turning else 0.0
        return _resistance(self.spec, speed, 0.0 if material.is_paved else DRAG[material]) + scrub


@record
class AssistedHandling(Handling):
    course_gain = 4.2

    _: KW_ONLY
    spec: AssistedSpec = field(metadata=FIXED)
    by_hand: bool = field(metadata=FIXED)  # a person's car, which the handbrake can swing round
    budget: float = 0.0  # m/s² on level asphalt, at about its present speed
    lean: float = 0.0  # m/s² that the road's banking adds to the left, and takes from the right
    _yaw: yaw.YawController = field(init=False, metadata=FIXED)
    _asked: tuple[float, float, bool, bool, float, float, float, float, float] = field(init=False, metadata=FIXED)

    def __post_init__(self) -> None:
        self.base_force, self.budget = self.spec.base_force, self.spec.lateral_budget
        self._yaw = yaw.YawController(self.spec)

    def _ask(self, motion: Motion, controls: Controls) -> None:
        """Work out all that depends only on the command and on the car's condition."""
        steer, pedal, brake, handbrake, nitro = self.take(motion, controls)
        spec, at_rest = self.spec, motion.speed < REST_SPEED
        lock_budget = self.budget - self.lean if steer > 0.0 else self.budget + self.lean
        budget = lock_budget * (1.0 - spec.power_push * pedal)
        if brake:
            budget *= math.sqrt(1.0 - spec.brake_share * brake * brake)
        if self.surface.on_dirt:
            budget *= yaw.DIRT_BUDGET

        damping, grip = spec.slip_damping * (1.0 - spec.power_slide * pedal), spec.side_grip
        if handbrake and not at_rest:  # a parked car must not creep sideways
            damping, grip = spec.handbrake_slip_damping, grip * HANDBRAKE_GRIP
        damping *= self.grip_factor
        grip *= self.grip_factor * self.budget / spec.lateral_budget

        decel = brake * spec.brake_decel * self.brake_factor
        if handbrake or (at_rest and pedal == 0.0):
            decel = max(decel, brakes.PARKING_DECEL)  # the same tyres, so the two do not add up
        if pedal == 0.0:
            decel += brakes.COAST_DECEL
        self._asked = steer, pedal, handbrake, nitro, lock_budget, budget, damping, grip, decel

    def step(self, motion: Motion, controls: Controls) -> None:
        if motion.wheels_down < 2 or not (self.surface.is_valid and motion.is_valid()):
            self.cut_forces()
            return
        spec, speed, forward_speed = self.spec, motion.speed, motion.forward_speed
        if controls is not self.taken or speed < REST_SPEED:
            self._ask(motion, controls)
        steer, pedal, handbrake, nitro, lock_budget, budget, damping, grip, decel = self._asked

        self.wheel_angle = angle = -steer * steering_lock(spec, speed, lock_budget)
        self.yaw_target, self.yaw_torque = self._yaw.seek(motion, angle, budget)
        self.turning_torque = self.yaw_torque
        side = GRAVITY * motion.left_z - damping * motion.side_speed  # the tyres hold it across a slope
        self.side_force = spec.mass * (grip if side > grip else -grip if side < -grip else side)
        throttle = qualify_throttle(spec, pedal, steer, speed) if pedal else 0.0
        if self.by_hand and (handbrake or self.drifting):
            throttle = self._slide(motion, steer, handbrake, throttle)

        if self.reverse.engaged:
            self.taper = taper(-forward_speed, spec.reverse_cap)
        else:
            self.taper = taper(forward_speed, spec.speed_cap)
        decel += _resistance(spec, abs(forward_speed), self.surface.drag)
        self.forward_force = self.drive(throttle, nitro) + spec.mass * holding_back(motion, decel)

    def _slide(self, motion: Motion, steer: float, handbrake: bool, throttle: float) -> float:
        """A person's handbrake, and the drift that it can start. Returns the qualified throttle."""
        spec = self.spec
        self.drifting = spec.can_drift and drift.direction(self.drifting, motion, handbrake, self.throttle_pedal, steer)
        if handbrake:
            self.yaw_target = 0.0
            self.yaw_torque = self.turning_torque = yaw.handbrake_torque(spec, motion, steer)
        elif self.drifting:
            slide = drift.drift_of(spec, motion, spec.lateral_budget * self.grip_factor, -self.drifting * steer)
            self.side_force = self.drifting * spec.mass * slide.side_force
            swung = self.yaw_target + self.drifting * slide.swing
            self.turning_torque = spec.mass * yaw.torque_for(swung, motion.yaw_rate)
            if self.surface.drag <= DRAG[Material.DIRT]:
                self.nitro.charge = min(self.nitro.charge + slide.nitro * TICK, 1.0)
            return self.throttle_pedal * min(slide.thrust * spec.mass / spec.base_force, 1.0)
        return throttle

    def age_tyres(self, motion: Motion, dt: float) -> None:
        spec, gearbox, speed = self.spec, self.gearbox, motion.speed
        work = abs(self.side_force * motion.side_speed) / spec.mass
        self.tyres.update(work * (drift.WEAR if self.drifting else 1.0), self.design.tyre.life, dt)
        self.grip_factor = self.tyres.condition * self.damage.grip_factor * (DIRT_GRIP if self.surface.on_dirt else 1.0)
        self.budget = _budget(spec, speed, 0.0)
        _, east, north, up = self.springs.plane or LEVEL
        bank = (north * motion.nose_x - east * motion.nose_y) / up
        self.lean = BANKING * clamp(bank, -0.5, 0.5) if abs(bank) > LEAST_BANK else 0.0
        if step := gearbox.wanted_shift(speed):
            gearbox.shift(step, speed)
        gearbox.turn(speed * (1.25 if self.drifting else 1.0), self.throttle_pedal)

    def steer_for(self, motion: Motion, yaw_rate: float) -> float:
        if motion.forward_speed > 3.0:
            yaw_rate += SLIP_LEAD * (yaw_rate - self.side_force / (self.spec.mass * motion.speed))
        angle = math.atan(-yaw_rate * WHEELBASE / (motion.forward_speed if motion.forward_speed > 1.0 else 1.0))
        budget = self.budget - self.lean if angle > 0.0 else self.budget + self.lean
        return clamp(angle / steering_lock(self.spec, motion.speed, budget), -1.0, 1.0)

    def pedals_for(self, motion: Motion, acceleration: float, turning: float) -> tuple[float, float]:
        spec = self.spec
        push = acceleration + _resistance(spec, motion.speed, 0.0)
        if push > 0.0:
            return clamp(push * spec.mass / spec.base_force, 0.0, 1.0), 0.0
        return 0.0, clamp(-push / spec.brake_decel, 0.0, _pedal_for_turning(spec, turning))

    @property
    def spare_grip(self) -> float:
        return self.spec.side_grip / self.spec.lateral_budget

    def turn_lag_s(self) -> float:
        return STEERING_LAG_S + 1.0 / (self.spec.slip_damping * self.grip_factor * (1.0 + SLIP_LEAD))

    def slips(self, motion: Motion) -> tuple[Four, Four]:
        slip = abs(math.tan(motion.slip_angle))
        return (slip, slip, slip, slip), (0.0, 0.0, 0.0, 0.0)

    def scrubs(self, motion: Motion, controls: Controls) -> Four:
        is_loose = self.surface.on_dirt or controls.handbrake or bool(self.drifting)
        rear = scrub_of(motion.forward_speed, motion.side_speed, is_loose, self.brake_pedal) * (motion.wheels_down > 1)
        return 0.0, 0.0, rear, rear
