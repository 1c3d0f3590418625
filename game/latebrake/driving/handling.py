"""What every handling model shares: the car's condition, its motor's force, and what it tells those who drive it."""

from dataclasses import dataclass, field

from latebrake.driving import brakes
from latebrake.driving.boost import Nitro
from latebrake.driving.controls import Controls
from latebrake.driving.damage import Damage
from latebrake.driving.force_composition import motor_force, share_boost, taper
from latebrake.driving.heat import Heat, brake_heat, engine_heat
from latebrake.driving.limits import Limits
from latebrake.driving.motion import Motion
from latebrake.driving.specs import CarSpec
from latebrake.driving.springs import Springs
from latebrake.driving.surface import DIRT_GRIP, DIRT_MOTOR, DirtWatch
from latebrake.driving.tyres import Tyres
from latebrake.state import FIXED, Stateful
from latebrake.track.ground import Material

BRAKE_HEATING_SPEED = 25.0  # m/s, from where a full pedal heats the brakes fastest


@dataclass(slots=True)
class Handling(Stateful):
    """The fields that are named as in the telemetry hold what the last `step` used."""

    spec: CarSpec = field(metadata=FIXED)
    limits: Limits = field(metadata=FIXED)
    springs: Springs = field(metadata=FIXED)
    by_hand: bool = field(metadata=FIXED)  # a person's car, which the handbrake can swing round
    surface: DirtWatch = field(default_factory=DirtWatch)
    damage: Damage = field(default_factory=Damage)
    tyres: Tyres = field(default_factory=Tyres)
    nitro: Nitro = field(default_factory=Nitro)
    engine_heat: Heat = field(default_factory=engine_heat)
    brake_heat: Heat = field(default_factory=brake_heat)
    reverse: brakes.ReverseGear = field(default_factory=brakes.ReverseGear)
    wake: float = 0.0  # the draft on offer
    surface_factor: float = 1.0
    damage_factor: float = 1.0
    heat_factor: float = 1.0
    grip_factor: float = 1.0
    brake_factor: float = 1.0
    taper: float = 1.0
    base_force: float = 0.0
    qualified_throttle: float = 0.0
    nitro_boost: float = 0.0
    draft_boost: float = 0.0
    motor_force: float = 0.0
    brake_pedal: float = 0.0
    wheel_angle: float = 0.0  # rad, positive to the left
    yaw_target: float = 0.0
    yaw_torque: float = 0.0
    forward_force: float = 0.0  # N on the body
    side_force: float = 0.0  # positive to the left

    def step(self, motion: Motion, controls: Controls) -> None:
        """Work out this tick's forces."""
        raise NotImplementedError

    def steer_for(self, motion: Motion, yaw_rate: float) -> float:
        """The steering that asks for `yaw_rate` going forwards."""
        raise NotImplementedError

    def cut_forces(self) -> None:
        self.qualified_throttle = self.nitro_boost = self.draft_boost = self.motor_force = self.brake_pedal = 0.0
        self.yaw_target = self.yaw_torque = self.forward_force = self.side_force = 0.0

    def drive(self, throttle: float, nitro: bool, speed: float, speed_cap: float) -> float:
        """The motor's push, from `base_force` and the qualified throttle. It is negative in reverse."""
        backwards = self.reverse.engaged
        nitro_boost = self.nitro.burn(nitro and throttle > 0.0 and not backwards)
        draft_boost = self.wake if throttle > 0.0 and not backwards else 0.0
        if nitro_boost:
            nitro_boost, draft_boost = share_boost(nitro_boost, draft_boost)
        self.nitro_boost, self.draft_boost = nitro_boost, draft_boost
        self.taper = share = taper(-speed if backwards else speed, speed_cap)
        boost = nitro_boost + draft_boost
        force = motor_force(
            self.base_force, throttle, self.surface_factor, self.damage_factor, self.heat_factor, share, boost
        )
        if backwards:
            self.qualified_throttle = self.motor_force = 0.0
            return -brakes.REVERSE_POWER * force
        self.qualified_throttle, self.motor_force = throttle, force
        return force

    def age(self, motion: Motion, material: Material | None, dt: float) -> None:
        """Advance what changes slowly by `dt`, at the load of the last step. Call it before a step."""
        self.surface.observe(material, dt)
        if not motion.is_valid():
            return
        moving = motion.speed > brakes.REST_SPEED
        self.engine_heat.update(self.qualified_throttle if moving and self.motor_force > 0.0 else 0.0, dt)
        self.brake_heat.update(self.brake_pedal * min(motion.speed / BRAKE_HEATING_SPEED, 1.0), dt)
        self.tyres.update(self.spec, abs(self.side_force * motion.side_speed) / self.spec.mass, dt)
        on_dirt = self.surface.on_dirt
        self.surface_factor = DIRT_MOTOR if on_dirt else 1.0
        self.damage_factor = self.damage.motor_factor
        self.heat_factor = self.engine_heat.factor
        self.brake_factor = self.brake_heat.factor
        self.grip_factor = self.tyres.condition * self.damage.grip_factor * (DIRT_GRIP if on_dirt else 1.0)

    def service(self) -> None:
        """A pit stop: new tyres, no damage, full nitro."""
        self.tyres.renew()
        self.damage.amount = 0.0
        self.nitro.charge = 1.0
