"""The computer's drivers in one race: every rival, and an autopilot for each player's car."""

from latebrake.driving.controls import RELEASED, Controls
from latebrake.race.race import UPKEEP_S, UPKEEP_TICKS, Race
from latebrake.rival.driver import Driver
from latebrake.rival.lanes import lanes_for
from latebrake.rival.pit_lane_stop import PitLaneStop
from latebrake.rival.pit_stop import PitStop, SharedBoxStop
from latebrake.rival.skill import temperament
from latebrake.state import State


def driver_for(race: Race, index: int, level: float) -> Driver:
    car = race.cars[index]
    others = [other for other in race.cars if other is not car]
    circuit, lanes = race.circuit, lanes_for(race.circuit, car.handling.limits)
    if circuit.pit_lane:
        pit: PitStop = PitLaneStop(car, others, lanes, lane=circuit.pit_lane)
    else:
        pit = (SharedBoxStop if circuit.pit_boxes else PitStop)(car, others, lanes)
    return Driver(car, others, lanes, temperament(level, race.plan.seed, index), pit)


class ComputerDrivers:
    def __init__(self, race: Race) -> None:
        self._race = race
        self._drivers = [driver_for(race, car.index, car.entry.level) for car in race.cars]
        self._held = [RELEASED] * len(race.cars)

    def commands(self, given: dict[int, Controls]) -> list[Controls]:
        """One for every car: those `given`, and the computer's for the rest.

        A driver decides on the tick after its car's upkeep, when it sees best, and holds that until the next.
        """
        race, held = self._race, self._held
        if race.time > 0.0:
            for index in range((race.ticks - 1) % UPKEEP_TICKS, len(held), UPKEEP_TICKS):
                if index not in given:
                    held[index] = self._drivers[index].drive(UPKEEP_S)
        for index in given:
            held[index] = given[index]
        return held

    def save(self) -> State:
        return tuple(self._held), tuple(driver.state() for driver in self._drivers)

    def restore(self, state: State) -> None:
        self._held = list(state[0])
        for driver, saved in zip(self._drivers, state[1], strict=True):
            driver.load(saved)
