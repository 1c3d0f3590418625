"""How a race ended, or stands."""

from dataclasses import dataclass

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
    cars: tuple[CarResult, ...]  # the players first


def result_of(race: Race) -> RaceResult:
    order = race.order()
    cars = tuple(
        CarResult(
            name=car.entry.name,
            position=order.index(car) + 1,
            finished=car.route.complete,
            total_s=None if car.timing.total_s is None else round(car.timing.total_s, 3),
            laps_s=tuple(round(lap, 3) for lap in car.timing.laps_s),
            sectors_s=tuple(round(sector, 3) for sector in car.timing.sectors_s),
            recoveries=car.route.verified,
        )
        for car in race.cars
    )
    return RaceResult(race.circuit.name, race.plan.mode.value, race.plan.laps, race.state_hash(), cars)
