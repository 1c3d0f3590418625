"""What every handling model shares: the car's condition, its motor's force, and what it tells those who drive it."""

from dataclasses import dataclass, field
from typing import ClassVar

from latebrake.arithmetic import clamp
from latebrake.driving import brakes
from latebrake.driving.boost import Nitro
from latebrake.driving.controls import RELEASED, Controls
from latebrake.driving.damage import Damage
from latebrake.driving.design import CarDesign
from latebrake.driving.force_composition import motor_force, share_boost
from latebrake.driving.gearbox import Gearbox, gear_for
from latebrake.driving.heat import Heat, brake_heat, engine_heat
from latebrake.driving.limits import Limits
from latebrake.driving.motion import Motion
from latebrake.driving.springs import Four, Springs
from latebrake.driving.surface import DIRT_MOTOR, DirtWatch
from latebrake.driving.tyres import Tyres
from latebrake.state import FIXED, State, Stateful, record
from latebrake.track.ground import Material

BRAKE_HEATING_SPEED = 25.0  # m/s, from where a full pedal heats the brakes fastest
ALL_ASPHALT = (Material.ASPHALT,) * 4

Inputs = tuple[float, float, float, bool, bool]  # the steering, the pedals that drive and stop, handbrake and nitro


@dataclass(frozen=True, slots=True)
class Body:
    """What a handling model asks of its rigid body."""

    inertia: tuple[float, float, float]  # kg m² in roll, pitch and yaw
    damping: float  # 1/s of any spin
    lever: float  # m below the centre of mass where the tyres' forces act
    crash_inertia: float = 1.0  # how many times harder a blow finds it to roll or pitch, since the body crumples


@record
class Handling(Stateful):
    """The fields that are named as in the telemetry hold what the last `step` used."""

    course_gain: ClassVar[float]  # rad/s of turn that a driver can ask for each radian off course, and not weave

    design: CarDesign = field(metadata=FIXED)
    limits: Limits = field(metadata=FIXED)
    body: Body = field(metadata=FIXED)
    springs: Springs = field(metadata=FIXED)
    feels_each_wheel: bool = field(metadata=FIXED)  # whether `grounds` is wanted
    gearbox: Gearbox
    surface: DirtWatch = field(default_factory=DirtWatch)
    grounds: tuple[Material, ...] = ALL_ASPHALT  # under each wheel
    damage: Damage = field(default_factory=Damage)
    tyres: Tyres = field(default_factory=Tyres)  # as a set
    nitro: Nitro = field(default_factory=Nitro)
    engine_heat: Heat = field(default_factory=engine_heat)
    brake_heat: Heat = field(default_factory=brake_heat)
    reverse: brakes.ReverseGear = field(default_factory=brakes.ReverseGear)
    wake: float = 0.0  # the draft on offer
    drifting: int = 0  # +1 in a drift to the left, −1 to the right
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
    throttle_pedal: float = 0.0
    brake_pedal: float = 0.0
    wheel_angle: float = 0.0  # rad, positive to the left
    yaw_target: float = 0.0  # of the yaw controller, where there is one
    yaw_torque: float = 0.0
    forward_force: float = 0.0  # N on the body
    side_force: float = 0.0  # positive to the left
    downforce: float = 0.0
    turning_torque: float = 0.0  # N·m on the body, in all
    # A driver holds a command for ten ticks, so a model keeps what it has worked out from this one, until it is None.
    taken: Controls | None = field(default=None, metadata=FIXED)

    def load(self, state: State) -> None:
        Stateful.load(self, state)
        self.taken = None

    def step(self, motion: Motion, controls: Controls) -> None:
        """Work out this tick's forces."""
        raise NotImplementedError

    def age_tyres(self, motion: Motion, dt: float) -> None:
        """Set `grip_factor`, and whatever else of the model's changes slowly."""
        raise NotImplementedError

    def steer_for(self, motion: Motion, yaw_rate: float) -> float:
        """The steering that brings the car's path to turn at `yaw_rate`, going forwards."""
        raise NotImplementedError

    def pedals_for(self, motion: Motion, acceleration: float, turning: float) -> tuple[float, float]:
        """The throttle and brake that come nearest to it, and still leave that share of the cornering."""
        raise NotImplementedError

    def turn_lag_s(self) -> float:
        """From the hands to the path."""
        raise NotImplementedError

    def slips(self, motion: Motion) -> tuple[Four, Four]:
        """For each wheel: how fast it slides over how fast it travels, and the part of that which is spin or lock."""
        raise NotImplementedError

    def scrubs(self, motion: Motion, controls: Controls) -> Four:
        """How hard each tyre is tearing at the ground: it sings from 0, and smokes from a half to 1."""
        raise NotImplementedError

    @property
    def spare_grip(self) -> float:
        """What fresh tyres can hold, over what the car's cornering asks of them."""
        return 1.0

    def wanted_shift(self, motion: Motion) -> int:
        """What a driver should do with the gear lever, if the car leaves that to one."""
        return 0

    def roll_on(self, speed: float) -> None:
        """The car has been put down at this speed."""
        self.gearbox.gear, self.drifting = gear_for(self.gearbox.tops, speed), 0

    def cut_forces(self) -> None:
        self.qualified_throttle = self.nitro_boost = self.draft_boost = self.motor_force = self.brake_pedal = 0.0
        self.yaw_target = self.yaw_torque = self.forward_force = self.side_force = self.turning_torque = 0.0
        self.taken = None

    def take(self, motion: Motion, controls: Controls) -> Inputs:
        """Work the pedals and reverse gear. Call it for a command that is not the one `taken`, and while at rest."""
        steer, throttle, brake, handbrake, nitro, _, _ = controls if controls.is_valid() else RELEASED
        reverse, at_rest = self.reverse, motion.speed < brakes.REST_SPEED
        self.taken = controls
        if reverse.engaged or at_rest or reverse.held_s:
            self.taken = None
            reverse.update(throttle, brake, handbrake, motion)
            if reverse.engaged:
                throttle, brake = brake, throttle
        self.throttle_pedal = pedal = 0.0 if handbrake and at_rest else throttle * (1.0 - brake)
        self.brake_pedal = brake
        return steer, pedal, brake, handbrake, nitro

    def drive(self, throttle: float, nitro: bool) -> float:
        """The motor's push, from `base_force`, `taper` and the qualified throttle. It is negative in reverse."""
        backwards = self.reverse.engaged
        if nitro and throttle > 0.0 and not backwards:
            self.nitro_boost, self.draft_boost = share_boost(self.nitro.burn(), self.wake)
            boost = self.nitro_boost + self.draft_boost
        else:
            if self.nitro.charge < 1.0:
                self.nitro.refill()
            self.nitro_boost = 0.0
            self.draft_boost = boost = self.wake if throttle and not backwards else 0.0
        if not throttle:
            self.qualified_throttle = self.motor_force = 0.0
            return 0.0
        force = motor_force(
            self.base_force, throttle, self.surface_factor, self.damage_factor, self.heat_factor, self.taper, boost
        )
        if backwards:
            self.qualified_throttle = self.motor_force = 0.0
            return -brakes.REVERSE_POWER * force
        self.qualified_throttle = throttle
        self.motor_force = force
        return force

    def age(self, motion: Motion, material: Material | None, dt: float) -> None:
        """Advance what changes slowly by `dt`, at the load of the last step. Call it before a step."""
        self.taken = None
        self.surface.observe(material, dt)
        if not motion.is_valid():
            return
        moving = motion.speed > brakes.REST_SPEED
        self.engine_heat.update(self.qualified_throttle if moving and self.motor_force > 0.0 else 0.0, dt)
        if self.brake_pedal or self.brake_heat.level:
            self.brake_heat.update(self.brake_pedal * clamp(motion.speed / BRAKE_HEATING_SPEED, 0.0, 1.0), dt)
        self.surface_factor = DIRT_MOTOR if self.surface.on_dirt else 1.0
        self.damage_factor = self.damage.motor_factor
        self.heat_factor = self.engine_heat.factor
        self.brake_factor = self.brake_heat.factor
        self.age_tyres(motion, dt)

    def service(self) -> None:
        """A pit stop: new tyres, no damage, full nitro."""
        self.tyres.renew()
        self.damage.amount, self.damage.dents = 0.0, 0
        self.nitro.charge = 1.0
