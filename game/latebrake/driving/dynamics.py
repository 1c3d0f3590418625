"""One car's condition, and the forces that all the rules together give it."""

from latebrake.driving import brakes
from latebrake.driving.boost import Nitro
from latebrake.driving.controls import RELEASED, Controls
from latebrake.driving.damage import Damage
from latebrake.driving.force_composition import motor_force, qualify_throttle, share_boost, taper
from latebrake.driving.heat import brake_heat, engine_heat
from latebrake.driving.motion import TICK, Motion
from latebrake.driving.specs import CarSpec
from latebrake.driving.surface import DIRT_GRIP, DIRT_MOTOR, Surface
from latebrake.driving.tyres import Tyres, side_acceleration
from latebrake.driving.yaw import handbrake_torque, yaw_control

BRAKE_HEATING_SPEED = 25.0  # m/s, from where a full pedal heats the brakes fastest


class Dynamics:
    """The attributes named as in the telemetry hold what the last `step` used."""

    def __init__(self, spec: CarSpec) -> None:
        self.spec = spec
        self.surface = Surface()
        self.damage = Damage()
        self.tyres = Tyres()
        self.nitro = Nitro()
        self.engine_heat = engine_heat()
        self.brake_heat = brake_heat()
        self.reverse = brakes.ReverseGear()
        self.wake = 0.0  # the draft on offer
        self.in_run_off = False
        self.surface_factor = self.damage_factor = self.heat_factor = 1.0
        self.grip_factor = self.brake_factor = self.taper = 1.0
        self._cut_forces()

    def _cut_forces(self) -> None:
        self.qualified_throttle = self.nitro_boost = self.draft_boost = self.motor_force = 0.0
        self.yaw_target = self.yaw_torque = 0.0
        self.forward_force = self.side_force = 0.0  # N on the body; side is positive to the left
        self._brake_pedal = 0.0

    def step(self, motion: Motion, controls: Controls, human: bool) -> None:
        """Work out this tick's forces."""
        if motion.wheels_down < 2 or not (motion.is_valid() and self.surface.is_valid):
            self._cut_forces()
            return
        if not controls.is_valid():
            controls = RELEASED
        steer, throttle, brake, handbrake, nitro = controls
        spec, forward_speed, on_dirt = self.spec, motion.forward_speed, self.surface.on_dirt

        if handbrake and human:
            self.yaw_target, self.yaw_torque = 0.0, handbrake_torque(spec, motion, steer)
        else:
            self.yaw_target, self.yaw_torque = yaw_control(spec, motion, steer, on_dirt, TICK)
        sliding = handbrake and motion.speed >= brakes.REST_SPEED  # a parked car must not creep sideways
        self.side_force = spec.mass * side_acceleration(spec, motion, self.grip_factor, sliding)

        self.reverse.update(controls, motion)
        if self.reverse.engaged:
            throttle, brake = brake, throttle
        pedal = throttle * (1.0 - brake)
        if handbrake and motion.speed < brakes.REST_SPEED:
            pedal = 0.0  # parked
        self._brake_pedal = brake
        push = self._push(motion, pedal, steer, nitro)

        decel = brake * spec.brake_decel * self.brake_factor
        if handbrake or (pedal == 0.0 and motion.speed < brakes.REST_SPEED):
            decel = max(decel, brakes.PARKING_DECEL)  # the same tyres, so the two do not add up
        decel += spec.drag * forward_speed * forward_speed
        if pedal == 0.0:
            decel += brakes.COAST_DECEL
        if on_dirt:
            decel += motion.speed * (brakes.RUN_OFF_DECEL if self.in_run_off else brakes.DIRT_DECEL)
        self.forward_force = push + spec.mass * brakes.resistance(motion, decel)

    def _push(self, motion: Motion, pedal: float, steer: float, nitro: bool) -> float:
        spec, backwards = self.spec, self.reverse.engaged
        throttle = qualify_throttle(spec, pedal, steer, motion.speed)
        driving_on = throttle > 0.0 and not backwards
        self.nitro_boost, self.draft_boost = share_boost(
            self.nitro.burn(nitro and driving_on), self.wake if driving_on else 0.0
        )
        if backwards:
            self.taper = taper(-motion.forward_speed, spec.reverse_cap)
        else:
            self.taper = taper(motion.forward_speed, spec.speed_cap)
        boost = self.nitro_boost + self.draft_boost
        force = motor_force(
            spec.base_force, throttle, self.surface_factor, self.damage_factor, self.heat_factor, self.taper, boost
        )
        self.qualified_throttle, self.motor_force = (0.0, 0.0) if backwards else (throttle, force)
        return -brakes.REVERSE_POWER * force if backwards else force

    def age(self, motion: Motion, paved: bool | None, dt: float) -> None:
        """Advance what changes slowly by `dt`, at the load of the last step. Call it before a step."""
        self.surface.observe(paved, dt)
        if not motion.is_valid():
            return
        moving = motion.speed > brakes.REST_SPEED
        self.engine_heat.update(self.qualified_throttle if moving and self.motor_force > 0.0 else 0.0, dt)
        self.brake_heat.update(self._brake_pedal * min(motion.speed / BRAKE_HEATING_SPEED, 1.0), dt)
        self.tyres.update(self.spec, abs(self.side_force * motion.side_speed) / self.spec.mass, dt)
        on_dirt = self.surface.on_dirt
        self.surface_factor = DIRT_MOTOR if on_dirt else 1.0
        self.damage_factor = self.damage.motor_factor
        self.heat_factor = self.engine_heat.factor
        self.brake_factor = self.brake_heat.factor
        self.grip_factor = self.tyres.condition * self.damage.grip_factor * (DIRT_GRIP if on_dirt else 1.0)

    def service(self) -> None:
        """A pit stop: new tyres, no damage, full nitro."""
        self.tyres = Tyres()
        self.damage.amount = 0.0
        self.nitro.charge = 1.0
