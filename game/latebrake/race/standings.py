"""Positions and results."""

import hashlib
from dataclasses import astuple, dataclass

from latebrake.race.car import Car
from latebrake.race.race import Race


@dataclass(frozen=True, slots=True)
class CarResult:
    name: str
    position: int
    finished: bool
    total_s: float | None
    laps_s: tuple[float, ...]
    sectors_s: tuple[float, ...]  # of all laps, in order
    recoveries: int


@dataclass(frozen=True, slots=True)
class RaceResult:
    """`race --json` prints exactly this."""

    circuit: str
    mode: str
    laps: int
    state_hash: str
    cars: tuple[CarResult, ...]  # the player first


def standings(race: Race) -> list[Car]:
    """The leader first: finishers by time, the rest by gates and then by the way left to the next."""
    return sorted(race.cars, key=lambda car: (-car.route.gates, car.timing.total_s or abs(car.to_gate)))


def is_place_final(race: Race, car: Car) -> bool:
    """Whether the car has finished and, penalties counted, nobody still racing can beat its time."""
    total = car.timing.total_s
    return total is not None and all(
        other.route.complete or race.time + other.timing.penalty_s >= total for other in race.cars
    )


def result_of(race: Race) -> RaceResult:
    order = standings(race)
    cars = tuple(
        CarResult(
            name=car.entrant.name,
            position=order.index(car) + 1,
            finished=car.route.complete,
            total_s=None if car.timing.total_s is None else round(car.timing.total_s, 3),
            laps_s=tuple(round(lap, 3) for lap in car.timing.laps_s),
            sectors_s=tuple(round(sector, 3) for sector in car.timing.sectors_s),
            recoveries=car.route.verified,
        )
        for car in race.cars
    )
    return RaceResult(race.circuit.name, race.options.mode.value, race.options.laps, state_hash(race), cars)


def state_hash(race: Race) -> str:
    """A digest of every car's physical and race state."""
    state: list[object] = [race.ticks]
    for car in race.cars:
        dynamics, route = car.dynamics, car.route
        heats = (dynamics.engine_heat, dynamics.brake_heat, dynamics.tyres.heat)
        state += [astuple(car.motion), astuple(car.timing), [heat.level for heat in heats]]
        state += [dynamics.damage.amount, dynamics.tyres.wear, dynamics.nitro.charge]
        state += [route.gates, route.attempts, route.verified, car.chassis.teleports]
    return hashlib.sha256(repr(state).encode()).hexdigest()[:32]
