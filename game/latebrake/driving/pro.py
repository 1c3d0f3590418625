"""Pro: four tyres, a differential and a gearbox move the car, and nothing else turns it."""

import math
from dataclasses import KW_ONLY, field, replace

from latebrake.arithmetic import clamp
from latebrake.driving.assists import NO_ASSISTS, Assists
from latebrake.driving.brakes import REST_SPEED
from latebrake.driving.controls import Controls
from latebrake.driving.force_composition import taper
from latebrake.driving.handling import Handling, Inputs
from latebrake.driving.motion import GRAVITY, TICK, Motion
from latebrake.driving.pro_spec import FRONT_DRIVE, GRIP, GROUND_DRAG, LIMITER, ProSpec
from latebrake.driving.springs import Four
from latebrake.driving.wheel import Wheel
from latebrake.state import FIXED, record
from latebrake.track.ground import ASPHALT, Material

WHEEL_MASS, DRIVEN_WHEEL_MASS = 0.018, 0.04  # of the car's: a wheel's inertia at its rim, and with the engine's too
ENGINE_BRAKING = 0.9  # m/s² at the red line
REVERSE_CAP = 5.5  # m/s; any faster, and full lock would swing the nose round
HANDBRAKE = 0.45 * GRAVITY  # N on each rear wheel for each kg of the car: enough to lock it
PARKING_S = 4 * TICK  # in which a parked car is brought to rest
DIFFERENTIAL = 0.35  # of the difference in spin that a locked one takes out in a tick
FRONT_TRACTION, REAR_TRACTION = 0.5, 0.8  # of the peak slip that traction control allows
TURNING_SLIP, LEAST_SLIP = 1.6, 0.15  # the rear's allowance shrinks so fast as it slips sideways, and to this
STEADY_SLIP, LOOSE_SLIP = 0.5, 0.95  # of the peak slip at the rear: stability control begins, and does all that it can
EASED_SLIP = 0.15  # of the peak slip, by which full lock asks for more than the turn's own angle
EASED_DEMAND = 1.04  # of the tightest steady turn
EASED_DAMPING = 0.15  # rad for each rad/s by which the car is off that
CASTER = 0.7  # of the rear's slip past STEADY_SLIP, by which eased steering leans into a slide
SLIDING_WORK = 2.8  # a wheel carries a quarter of the car, and the tread flexes through some of its slip


@record
class ProCar(Handling):
    _: KW_ONLY
    spec: ProSpec = field(metadata=FIXED)
    assists: Assists = field(metadata=FIXED)
    wheels: tuple[Wheel, ...] = field(init=False, metadata=FIXED)
    front_left: Wheel = field(init=False)
    front_right: Wheel = field(init=False)
    rear_left: Wheel = field(init=False)
    rear_right: Wheel = field(init=False)
    front_drive: float = field(init=False, metadata=FIXED)
    is_assisted: bool = field(init=False, metadata=FIXED)
    _inputs: Inputs = field(init=False, metadata=FIXED)
    lock: float = 0.0  # rad at full steer
    full_turn: float = 1.0  # rad/s that full steer is meant to give, with eased steering
    cornering: float = GRAVITY  # m/s² that it can hold now
    axle_to_age: int = 0  # as the number of its first wheel
    drag: float = 0.0  # N
    gear_lever: int = 0

    def __post_init__(self) -> None:
        self.front_drive, self.lock = FRONT_DRIVE[self.design.drive], self.design.max_steer
        self.is_assisted = replace(self.assists, automatic=True) != NO_ASSISTS
        self.wheels = tuple(self._wheel(ahead, left) for ahead, left in self.springs.places())
        self.front_left, self.front_right, self.rear_left, self.rear_right = self.wheels
        self._read_engine()

    def _wheel(self, ahead: float, left: float) -> Wheel:
        car, spec, tyre = self.design, self.spec, self.design.tyre
        static = car.mass * GRAVITY / 2 * (1 - abs(ahead) / spec.wheelbase)
        friction = tyre.grip * (1.0 if ahead > 0 else tyre.rear_grip) * (1 + tyre.load_sensitivity)
        is_driven = self.front_drive > 0 if ahead > 0 else self.front_drive < 1
        inertia = car.mass * (DRIVEN_WHEEL_MASS if is_driven else WHEEL_MASS) / TICK
        # Below this speed the tyres would take out more than half of a slide or a spin in one tick.
        leverage = max((car.front_axle * car.rear_axle + left * left) * car.mass / car.yaw_inertia, 1.0)
        crawl = 2 * TICK * GRAVITY * tyre.stiffness * max(tyre.rear_grip, 1.0) * leverage
        fade = tyre.load_sensitivity / (1 + tyre.load_sensitivity) / static
        return Wheel(left, friction, fade, spec.slip_scale, tyre.shape, inertia, crawl)

    def step(self, motion: Motion, controls: Controls) -> None:
        if controls is not self.taken and controls.shift != self.gear_lever:
            self._move_lever(controls.shift, motion)
        if not (motion.wheels_down and self.surface.is_valid and motion.is_valid()):
            self.cut_forces()
            return
        gearbox, at_rest = self.gearbox, motion.speed < REST_SPEED
        if controls is not self.taken or at_rest:
            self._inputs = self.take(motion, controls)
        steer, pedal, brake, handbrake, nitro = self._inputs
        self.wheel_angle = -steer * self.lock
        if at_rest and pedal == 0.0:
            self._park(motion)
            return
        if gearbox.shifting_s > 0.0:
            gearbox.shifting_s -= TICK
            self._read_engine()
        if self.reverse.engaged:
            self.taper = taper(-motion.forward_speed, REVERSE_CAP)
        elif pedal:
            self.taper = taper(self._driven_speed(motion), gearbox.tops[gearbox.gear], LIMITER)
        self._turn_wheels(motion, pedal, brake, handbrake, nitro)

    def _turn_wheels(self, motion: Motion, pedal: float, brake: float, handbrake: bool, nitro: bool) -> None:
        car, mass = self.design, self.design.mass
        a, b, c, d = self.wheels
        forward, rate = motion.forward_speed, motion.yaw_rate
        front_side, rear_side = motion.side_speed + rate * car.front_axle, motion.side_speed - rate * car.rear_axle
        front_lock = rear_lock = 1.0
        front_most = rear_most = math.inf
        left_brake = right_brake = rear_brake = 0.0
        if brake:
            force = 0.5 * brake * self.brake_factor * car.brakes * GRAVITY * mass
            left_brake = right_brake = force * car.brake_bias
            rear_brake = force - left_brake
        if self.is_assisted:
            assists, peak_slip, is_rolling = self.assists, self.spec.peak_slip, forward > a.crawl
            tail = self.tail_slip(motion, forward if is_rolling else a.crawl)
            spare = max(1.0 - TURNING_SLIP * abs(tail), LEAST_SLIP)  # so that the rear tyres keep their side grip
            if assists.anti_lock and is_rolling:
                front_lock = car.anti_lock * peak_slip
                rear_lock = spare * front_lock
            if assists.traction:
                front_most, rear_most = peak_slip * FRONT_TRACTION, peak_slip * REAR_TRACTION * spare
            if is_rolling and assists.stability and abs(tail) > STEADY_SLIP and not handbrake:
                # Braking the outer front wheel pulls the nose back, and takes some of its side grip.
                loose = min((abs(tail) - STEADY_SLIP) / (LOOSE_SLIP - STEADY_SLIP), 1.0)
                outer, inner = left_brake + loose * 0.5 * GRAVITY * mass, left_brake * (1.0 - loose)
                left_brake, right_brake = (outer, inner) if tail > 0.0 else (inner, outer)
                pedal, rear_brake = pedal * (1.0 - 0.8 * loose), rear_brake * (1.0 - loose)
                front_lock = min(front_lock, peak_slip * (car.anti_lock + loose))
            if is_rolling and assists.steering:
                self._ease_steering(rate, tail, handbrake)
        if handbrake:
            rear_brake, rear_lock = rear_brake + HANDBRAKE * mass, 1.0

        push = self.drive(pedal, nitro)
        if pedal == 0.0:
            push = math.copysign(ENGINE_BRAKING * mass * self.gearbox.revs, -forward)
        front_push = 0.5 * push * self.front_drive
        rear_push = 0.0 if handbrake else 0.5 * push - front_push
        coupling = DIFFERENTIAL * car.differential * pedal
        front_bias = (a.spin - b.spin) * a.inertia * coupling if front_push else 0.0
        rear_bias = (c.spin - d.spin) * c.inertia * coupling if rear_push else 0.0

        cos, sin = math.cos(self.wheel_angle), math.sin(self.wheel_angle)
        load_a, load_b, load_c, load_d = self.springs.loads
        swing = rate * a.left
        left, right = forward - swing, forward + swing
        along, across = front_side * sin, front_side * cos
        left_along, left_across = left * cos + along, across - left * sin
        right_along, right_across = right * cos + along, across - right * sin
        shed = (
            a.roll(left_along, left_across, load_a, front_push - front_bias, left_brake, front_lock, front_most)
            + b.roll(right_along, right_across, load_b, front_push + front_bias, right_brake, front_lock, front_most)
            + c.roll(left, rear_side, load_c, rear_push - rear_bias, rear_brake, rear_lock, rear_most)
            + d.roll(right, rear_side, load_d, rear_push + rear_bias, rear_brake, rear_lock, rear_most)
        )
        if shed and self.motor_force:  # traction control has closed the throttle by so much
            kept = max(1.0 - shed / self.motor_force, 0.0)
            self.qualified_throttle *= kept
            self.motor_force *= kept

        left_pull, right_pull = a.ahead * cos - a.aside * sin + c.ahead, b.ahead * cos - b.aside * sin + d.ahead
        front, rear = (a.ahead + b.ahead) * sin + (a.aside + b.aside) * cos, c.aside + d.aside
        self.forward_force = left_pull + right_pull - (self.drag if forward > 0.0 else -self.drag)
        self.side_force = front + rear
        self.turning_torque = self.yaw_torque = (
            front * car.front_axle - rear * car.rear_axle + (right_pull - left_pull) * a.left
        )

    def tail_slip(self, motion: Motion, speed: float) -> float:
        """The rear tyres' side slip at `speed`, as a share of their peak's; negative when out to the right."""
        return (motion.side_speed - motion.yaw_rate * self.design.rear_axle) / (self.spec.peak_slip * speed)

    def _ease_steering(self, rate: float, tail: float, handbrake: bool) -> None:
        """Make the small, quick corrections that a driver would feel for through the wheel, and a key cannot."""
        angle, most = self.wheel_angle, self.design.max_steer
        if not handbrake:
            angle += EASED_DAMPING * (angle / self.lock * self.full_turn - rate)
        if abs(tail) > STEADY_SLIP:
            angle += CASTER * self.spec.peak_slip * (tail - math.copysign(STEADY_SLIP, tail))
        self.wheel_angle = most if angle > most else -most if angle < -most else angle

    def _park(self, motion: Motion) -> None:
        """Tyres that do not roll stick, which no slip curve can say."""
        car, pedal = self.design, self.throttle_pedal
        self.cut_forces()
        self.drive(pedal, False)
        most = car.tyre.grip * self.grip_factor * GRAVITY
        ahead = GRAVITY * motion.nose_z - motion.forward_speed / PARKING_S
        aside = GRAVITY * motion.left_z - motion.side_speed / PARKING_S
        self.forward_force, self.side_force = car.mass * clamp(ahead, -most, most), car.mass * clamp(aside, -most, most)
        self.turning_torque = self.yaw_torque = clamp(
            -car.yaw_inertia * motion.yaw_rate / PARKING_S, -car.mass * most, car.mass * most
        )
        for wheel in self.wheels:
            wheel.spin = wheel.slip = wheel.ahead = wheel.aside = 0.0

    def _driven_speed(self, motion: Motion) -> float:
        a, b, c, d = self.wheels
        return motion.forward_speed + 0.5 * ((a.spin + b.spin - c.spin - d.spin) * self.front_drive + c.spin + d.spin)

    def _move_lever(self, lever: int, motion: Motion) -> None:
        self.gear_lever = lever
        if lever and not self.assists.automatic:
            self.gearbox.shift(lever, motion.forward_speed)
            self._read_engine()

    def _read_engine(self) -> None:
        gearbox = self.gearbox
        self.base_force = 0.0 if gearbox.shifting_s > 0.0 else gearbox.force(self.spec.thrusts)

    def age_tyres(self, motion: Motion, dt: float) -> None:
        car, gearbox, speed, unhurt = self.design, self.gearbox, motion.speed, self.damage.grip_factor
        # Heat and wear are slow, so the axles take turns.
        self.axle_to_age = 2 - self.axle_to_age
        for wheel in self.wheels[self.axle_to_age : self.axle_to_age + 2]:
            work = math.hypot(wheel.ahead, wheel.aside) * wheel.slip * wheel.travel * SLIDING_WORK / car.mass
            wheel.tyre.update(work, car.tyre.life, 2 * dt)
        if not self.axle_to_age:
            self._sum_up_tyres()
        grip = ground_drag = 0.0
        for wheel, ground in zip(self.wheels, self.grounds, strict=True):
            wheel.grip = wheel.tyre.condition * unhurt * GRIP[ground]
            grip += wheel.grip
            ground_drag += GROUND_DRAG[ground]
        self.grip_factor = 0.25 * grip
        self.cornering = self.spec.cornering(speed if speed > 1.0 else 1.0, ASPHALT) * self.grip_factor
        self.drag = car.mass * self.spec.drag(speed, 0.25 * ground_drag) * (speed if speed < 1.0 else 1.0)
        self.downforce = car.downforce * speed * speed
        if self.assists.steering:
            turn = self.cornering / max(speed * speed, 1.0)
            eased = math.atan(turn * self.spec.wheelbase) + EASED_SLIP * self.spec.peak_slip
            self.lock = min(eased, car.max_steer) if speed > 3.0 else car.max_steer
            self.full_turn = EASED_DEMAND * turn * speed + 1e-6
        if (self.assists.automatic or speed < 1.0) and (step := gearbox.wanted_shift(motion.forward_speed)):
            gearbox.shift(step, motion.forward_speed)
        flying = 0.0 if motion.wheels_down else self.throttle_pedal * gearbox.tops[gearbox.gear]
        gearbox.turn(max(abs(self._driven_speed(motion)), flying), self.throttle_pedal)
        self._read_engine()

    def _sum_up_tyres(self) -> None:
        """The set is as bad as its worst."""
        a, b, c, d = self.front_left.tyre, self.front_right.tyre, self.rear_left.tyre, self.rear_right.tyre
        self.tyres.condition = min(a.condition, b.condition, c.condition, d.condition)
        self.tyres.wear = max(a.wear, b.wear, c.wear, d.wear)
        self.tyres.heat.level = max(a.heat.level, b.heat.level, c.heat.level, d.heat.level)

    def service(self) -> None:
        Handling.service(self)
        for wheel in self.wheels:
            wheel.tyre.renew()

    def roll_on(self, speed: float) -> None:
        Handling.roll_on(self, speed)
        for wheel in self.wheels:
            wheel.spin = 0.0

    def slips(self, motion: Motion) -> tuple[Four, Four]:
        a, b, c, d = self.wheels
        return (a.slip, b.slip, c.slip, d.slip), (
            a.spin / a.travel,
            b.spin / b.travel,
            c.spin / c.travel,
            d.spin / d.travel,
        )

    def scrubs(self, motion: Motion, controls: Controls) -> Four:
        a, b, c, d = (
            self._scrub(wheel, ground) if load else 0.0
            for wheel, ground, load in zip(self.wheels, self.grounds, self.springs.loads, strict=True)
        )
        return a, b, c, d

    def _scrub(self, wheel: Wheel, ground: Material) -> float:
        """It sings from half of its peak slip, as a warning, and smokes only well past the peak."""
        if not ground.is_paved:
            return min((wheel.travel - wheel.crawl + wheel.slip * wheel.travel) / 14.0, 1.0)
        return clamp(0.4 * (wheel.slip / self.spec.peak_slip - 0.5), 0.0, min(wheel.slip * wheel.travel / 3.0, 1.0))
