"""How a race ended, or stands."""

from dataclasses import dataclass

from latebrake.race.penalty import Penalty
from latebrake.race.plan import Contest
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
    out: bool = False  # of an elimination; `total_s` is then when
    score: int = 0  # in a drift event
    penalties: tuple[Penalty, ...] = ()  # for contact


@dataclass(frozen=True, slots=True)
class RaceResult:
    """`race --json` prints exactly this."""

    circuit: str
    mode: str
    laps: int
    state_hash: str
    cars: tuple[CarResult, ...]  # the players first
    event: str = Contest.RACE.value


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
            out=car.is_out,
            score=car.drift.banked,
            penalties=car.timing.penalties,
        )
        for car in race.cars
    )
    plan = race.plan
    laps = order[0].route.laps if plan.event is Contest.ELIMINATION else plan.laps
    return RaceResult(race.circuit.name, plan.mode.value, laps, race.state_hash(), cars, plan.event.value)
