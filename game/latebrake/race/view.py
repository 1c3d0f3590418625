"""The one read-only view of a race. A live race and a replay both supply it, and all that is shown is made from it."""

import math
from dataclasses import dataclass, field

from panda3d.core import LPoint3f, LQuaternionf

from latebrake.driving.damage import MAX_DAMAGE
from latebrake.driving.gearbox import IDLE
from latebrake.driving.handling import ALL_ASPHALT, Handling
from latebrake.driving.springs import DROOP, TRAVEL
from latebrake.race.elimination import faded
from latebrake.race.marshal import is_wrong_way
from latebrake.race.pit import LIMITED
from latebrake.race.plan import Contest, RacePlan
from latebrake.race.race import Race
from latebrake.race.timing import Timing
from latebrake.track.circuit import Circuit
from latebrake.track.ground import Material

ALL_WHEELS = 0b1111
UNKNOWN = -1.0  # a gauge that a recording does not hold


@dataclass(slots=True)
class CarView:
    position: LPoint3f  # of the body's origin, RIDE_HEIGHT above the ground
    rotation: LQuaternionf  # the nose is +X
    forward_speed: float = 0.0  # m/s
    side_speed: float = 0.0  # m/s of slide, positive to the left
    wheel_angle: float = 0.0  # rad, positive to the right
    steer: float = 0.0
    throttle: float = 0.0  # the pedal that drives, which in reverse is the brake
    brake: float = 0.0
    handbrake: bool = False
    nitro: bool = False  # really burning
    reversing: bool = False
    on_dirt: bool = False
    on_ground: bool = True
    wheel_lifts: tuple[float, ...] = (0.0, 0.0, 0.0, 0.0)  # m, in the order of WHEEL_PLACES
    wheel_scrubs: tuple[float, ...] = (0.0, 0.0, 0.0, 0.0)  # how hard each tears at the ground, from 0 to 1
    wheel_spins: tuple[float, ...] = (0.0, 0.0, 0.0, 0.0)  # how much faster each turns than the road: −1 is locked
    wheels_off_road: int = 0  # a bit for each
    on_kerb: bool = False
    drifting: bool = False
    dents: int = 0  # see driving/dents.py
    gear: int = 1
    revs: float = IDLE  # as a share of the red line
    teleports: int = 0  # when this changes, cut: blend nothing across it
    # Gauges, from 0 to 1.
    nitro_charge: float = UNKNOWN
    damage: float = 0.0
    engine_heat: float = 0.0
    brake_heat: float = 0.0
    tyre_heat: float = 0.0
    tyre_wear: float = 0.0
    # Progress.
    place: int = 1
    laps: int = 0  # completed
    next_gate: int = 0
    missed_gate: bool = False
    wrong_way: bool = False
    score: int = 0  # these four are those of DriftScore
    chain: int = 0
    multiplier: int = 1
    link_s: float = 0.0
    faded: float = 0.0  # above 0 once it is out of an elimination, and 1 once it is gone
    on_limiter: bool = False
    seeks_box: bool = False  # in the pit lane, and not yet served
    pit_s: float = 0.0  # how long it has stood in its box
    pit_held_s: float = 0.0  # added to its stop, for speeding
    penalty_s: float = 0.0
    timing: Timing = field(default_factory=Timing)

    @property
    def speed(self) -> float:
        return math.hypot(self.forward_speed, self.side_speed)

    def is_off_road(self, wheel: int) -> bool:
        return bool(self.wheels_off_road >> wheel & 1)

    @property
    def is_out(self) -> bool:
        return self.faded > 0

    @property
    def finished(self) -> bool:
        return self.timing.total_s is not None


@dataclass(frozen=True, slots=True)
class RaceView:
    circuit: Circuit
    plan: RacePlan
    time: float  # s since the start; negative during the countdown
    cars: list[CarView]  # in the order of the plan's entries

    def order(self) -> list[int]:
        """The cars' numbers, the leader's first."""
        return sorted(range(len(self.cars)), key=lambda index: self.cars[index].place)

    def total_s(self, index: int) -> float | None:
        """A finisher's time, of which a run-up is no part."""
        timing = self.cars[index].timing
        return timing.total_s and timing.total_s - sum(timing.laps_s[: self.plan.has_run_up])

    def running(self) -> list[int]:
        """As `order`, without those that are out."""
        return [index for index in self.order() if not self.cars[index].is_out]

    def endangered(self) -> int | None:
        """The car that would go out of an elimination now."""
        running = self.running() if self.plan.event is Contest.ELIMINATION else []
        return running[-1] if len(running) > 1 else None

    def to_follow(self, index: int) -> int:
        """That car or, once it is gone, the leader."""
        return index if self.cars[index].faded < 1 else self.order()[0]

    def is_place_final(self, index: int) -> bool:
        """Whether the car has finished and, penalties counted, nobody still racing can beat its time."""
        if self.plan.event is Contest.DRIFT:
            return all(car.finished for car in self.cars)
        total = self.cars[index].timing.total_s
        return total is not None and all(car.finished or self.time + car.penalty_s >= total for car in self.cars)


def blend_rotation(start: LQuaternionf, end: LQuaternionf, share: float) -> LQuaternionf:
    rotation = LQuaternionf(start * (1 - share) + end * (share if start.dot(end) >= 0 else -share))
    rotation.normalize()
    return rotation


def view_of(race: Race, blend: float = 1.0) -> RaceView:
    """The race between its last two ticks."""
    cars = [view_of_car(race, index, blend) for index in range(len(race.cars))]
    for place, car in enumerate(race.order(), 1):
        cars[car.index].place = place
    return RaceView(race.circuit, race.plan, race.time, cars)


def view_of_car(race: Race, index: int, blend: float = 1.0) -> CarView:
    """With no regard to the others, so its place is 1."""
    car, body = race.cars[index], race.bodies[index]
    motion, controls, handling, timing = car.motion, car.controls, car.handling, car.timing
    before, after, reversing = body.previous_transform, body.transform, handling.reverse.engaged
    start = before.get_pos()
    return CarView(
        position=start + (after.get_pos() - start) * blend,
        rotation=blend_rotation(before.get_norm_quat(), after.get_norm_quat(), blend),
        forward_speed=motion.forward_speed,
        side_speed=motion.side_speed,
        wheel_angle=-handling.wheel_angle,
        steer=controls.steer,
        throttle=controls.brake if reversing else controls.throttle,
        brake=controls.throttle if reversing else controls.brake,
        handbrake=controls.handbrake,
        nitro=handling.nitro_boost > 0,
        reversing=reversing,
        on_dirt=handling.surface.on_dirt,
        on_ground=motion.wheels_down >= 2,
        wheel_lifts=tuple(
            [TRAVEL if lift > TRAVEL else lift if lift > -DROOP else -DROOP for lift in car.springs.lifts()]
        ),
        wheel_scrubs=handling.scrubs(motion, controls),
        wheel_spins=handling.slips(motion)[1],
        wheels_off_road=_off_road(handling),
        on_kerb=Material.KERB in handling.grounds,
        drifting=bool(handling.drifting),
        dents=handling.damage.dents,
        gear=handling.gearbox.gear + 1,
        revs=handling.gearbox.revs,
        teleports=car.teleports,
        nitro_charge=handling.nitro.charge,
        damage=handling.damage.amount / MAX_DAMAGE,
        engine_heat=handling.engine_heat.level,
        brake_heat=handling.brake_heat.level,
        tyre_heat=handling.tyres.heat.level,
        tyre_wear=handling.tyres.wear,
        laps=car.route.laps,
        next_gate=car.route.next_gate,
        missed_gate=car.missed_gate,
        wrong_way=is_wrong_way(car),
        score=car.drift.banked,
        chain=round(car.drift.chain),
        multiplier=car.drift.multiplier,
        link_s=car.drift.link_s,
        faded=faded(car, race.time),
        on_limiter=car.pit.zone is LIMITED,
        seeks_box=car.pit.zone is LIMITED and not car.pit.is_served,
        pit_s=car.pit.stood_s,
        pit_held_s=car.pit.held_s,
        penalty_s=timing.penalty_s,
        timing=Timing(timing.penalty_s, timing.laps_s, timing.sectors_s, timing.total_s, timing.penalties),
    )


def _off_road(handling: Handling) -> int:
    if handling.grounds == ALL_ASPHALT:
        return ALL_WHEELS * handling.surface.on_dirt
    return sum((not ground.is_paved) << wheel for wheel, ground in enumerate(handling.grounds))
