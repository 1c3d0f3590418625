"""One car at one tick, in numbers: the state after the tick, and the controls and forces that were used in it."""

import math
from typing import Annotated, NamedTuple, get_type_hints

from latebrake.race.car import Car
from latebrake.race.marshal import is_wrong_way
from latebrake.race.race import Race

Seconds = Annotated[float, "s"]
Metres = Annotated[float, "m"]
Degrees = Annotated[float, "°"]
Speed = Annotated[float, "m/s"]
Rate = Annotated[float, "rad/s"]
Force = Annotated[float, "N"]


class Telemetry(NamedTuple):
    """docs/making/qa.md explains each field. New ones go at the end, since they are a CSV's columns."""

    tick: int
    t: Seconds
    car: int
    x: Metres
    y: Metres
    z: Metres
    heading: Degrees
    vx: Speed
    vy: Speed
    speed: Speed
    forward_speed: Speed
    yaw_rate: Rate
    wheels_down: int
    steer: float
    throttle: float
    brake: float
    handbrake: bool
    nitro: bool
    next_gate: int
    gates: int
    laps: int
    teleports: int
    recoveries: int
    yaw_target: Rate
    yaw_torque: Annotated[float, "N·m"]
    base_force: Force
    qualified_throttle: float
    surface_factor: float
    damage_factor: float
    heat_factor: float
    taper: float
    nitro_boost: float
    draft_boost: float
    motor_force: Force
    grip_factor: float
    brake_factor: float
    nitro_charge: float
    side_speed: Speed
    lateral_accel: Annotated[float, "m/s²"]
    boost: float
    position: int
    finished: bool
    missed_gate: bool
    wrong_way: bool
    recovery_attempts: int
    recoveries_rejected: int
    penalty_s: Seconds
    last_sector_s: Seconds
    last_lap_s: Seconds
    distance: Metres
    offset: Metres
    progress: Metres
    slip_angle: Degrees
    wheel_angle: Annotated[float, "rad"]
    load_fl: Force
    load_fr: Force
    load_rl: Force
    load_rr: Force
    slip_fl: float
    slip_fr: float
    slip_rl: float
    slip_rr: float
    slip_ratio_fl: float
    slip_ratio_fr: float
    slip_ratio_rl: float
    slip_ratio_rr: float
    gear: int
    rpm: Annotated[float, "rpm"]
    drifting: bool
    tyre_wear: float
    out: bool
    score: int
    chain: float
    multiplier: int


COLUMNS = Telemetry._fields


def unit_of(column: str) -> str:
    return "".join(getattr(get_type_hints(Telemetry, include_extras=True)[column], "__metadata__", ()))


def telemetry_of(race: Race, car: Car, position: int) -> Telemetry:
    m, h, route, timing = car.motion, car.handling, car.route, car.timing
    _, distance, offset = (
        car.where.road.locate(m.x, m.y, car.where.station) if m.is_valid() else (0, math.nan, math.nan)
    )
    slips, spins = h.slips(m)
    return Telemetry._make((
        race.ticks, race.time, car.index,
        m.x, m.y, m.z, math.degrees(m.heading), m.vx, m.vy,
        m.speed, m.forward_speed, m.yaw_rate, m.wheels_down,
        *car.controls[:5],
        route.next_gate, route.gates, route.laps, car.teleports, route.verified,
        h.yaw_target, h.yaw_torque,
        h.base_force, h.qualified_throttle, h.surface_factor, h.damage_factor, h.heat_factor,
        h.taper, h.nitro_boost, h.draft_boost, h.motor_force,
        h.grip_factor, h.brake_factor, h.nitro.charge,
        m.side_speed, m.speed * m.yaw_rate, h.nitro_boost + h.draft_boost,
        position, route.complete, car.missed_gate, is_wrong_way(car),
        route.attempts, route.rejected, timing.penalty_s,
        timing.sectors_s[-1] if timing.sectors_s else 0.0, timing.laps_s[-1] if timing.laps_s else 0.0,
        distance, offset, car.metres_raced(), math.degrees(m.slip_angle), h.wheel_angle, *car.springs.loads,
        *slips, *spins, -1 if h.reverse.engaged else h.gearbox.gear + 1, h.gearbox.revs * h.design.engine.red_line,
        bool(h.drifting), h.tyres.wear, car.is_out, car.drift.banked, car.drift.chain, car.drift.multiplier,
    ))  # fmt: skip


def all_telemetry(race: Race) -> list[Telemetry]:
    order = race.order()
    return [telemetry_of(race, car, order.index(car) + 1) for car in race.cars]
