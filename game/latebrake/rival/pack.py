"""The cars in their order round the road, so that a driver looks only at those nearby."""

from operator import attrgetter

from latebrake.race.car import Car
from latebrake.race.race import UPKEEP_TICKS, Race

_distance = attrgetter("where.distance")


class Pack:
    """It knows nothing of who drives a car. The order may be a few ticks old, and has only the cars on the road."""

    def __init__(self, race: Race) -> None:
        self._race = race
        self._order: list[Car] = []
        self._around: list[list[Car]] = [[] for _ in race.cars]
        self.forget()

    def forget(self) -> None:
        """The race has been put back to another moment."""
        self._round = -1

    def look(self) -> None:
        """Call it before each round of decisions, or the order would depend on which cars the computer drives."""
        if self._round != self._race.ticks // UPKEEP_TICKS:
            self._round = self._race.ticks // UPKEEP_TICKS
            on_road = [each for each in self._race.cars if not (each.is_out or each.pit.is_walled_in)]
            order = sorted(on_road, key=_distance)
            if order != self._order:
                self._order, self._around = order, [[] for _ in self._around]
                for at, each in enumerate(order):
                    self._around[each.index] = order[at + 1 :] + order[:at]

    def around(self, car: Car) -> list[Car]:
        """The others, from the next one ahead all the way round to the next one behind."""
        self.look()
        return self._around[car.index]
