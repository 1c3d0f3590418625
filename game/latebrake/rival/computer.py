"""The computer's drivers in one race: every rival, and an autopilot for each player's car."""

import math

from latebrake.driving.controls import RELEASED, Controls
from latebrake.driving.specs import Mode
from latebrake.race.car import Car
from latebrake.race.race import UPKEEP_S, UPKEEP_TICKS, Race
from latebrake.rival.character import CHARACTERS, PLAIN
from latebrake.rival.dice import Dice
from latebrake.rival.driver import Driver
from latebrake.rival.lanes import Lanes, lanes_for
from latebrake.rival.mistakes import Mistakes
from latebrake.rival.pack import Pack
from latebrake.rival.pit_lane_stop import PitLaneStop
from latebrake.rival.pit_stop import PitStop, SharedBoxStop
from latebrake.rival.racing_line import EDGE_MARGIN, NO_MARGIN
from latebrake.rival.skill import temperament
from latebrake.state import State

LONG_LAP_S = 50.0  # a longer lap has more mistakes in it


def driver_for(race: Race, index: int, level: float, pack: Pack | None = None) -> Driver:
    car = race.cars[index]
    character = PLAIN if car.entry.is_person else CHARACTERS.get(car.entry.name, PLAIN)
    seed, has_tyres = race.plan.seed, race.plan.mode is Mode.PRO
    skills, dice = temperament(level, seed, index, character), Dice(f"{seed}/{index}")
    margin = NO_MARGIN if skills.uses_verge and not has_tyres else EDGE_MARGIN  # real tyres lose too much on the grass
    lanes = lanes_for(race.circuit, car.handling.limits, margin)
    # The autopilot makes no mistakes: it sets medal times and QA figures.
    steady_s = math.inf if car.entry.is_person else skills.cruising.steady_laps * min(lanes.rough_lap_s, LONG_LAP_S)
    mistakes = Mistakes(car, dice, steady_s, has_tyres)
    return Driver(car, pack or Pack(race), lanes, skills, dice, mistakes, _pit_stop_for(race, car, lanes))


def _pit_stop_for(race: Race, car: Car, lanes: Lanes) -> PitStop:
    circuit, others = race.circuit, [other for other in race.cars if other is not car]
    if circuit.pit_lane:
        return PitLaneStop(car, others, lanes, lane=circuit.pit_lane)
    return (SharedBoxStop if circuit.pit_boxes else PitStop)(car, others, lanes)


class ComputerDrivers:
    def __init__(self, race: Race) -> None:
        self._race, self._pack = race, Pack(race)
        self._drivers = [driver_for(race, car.index, car.entry.level, self._pack) for car in race.cars]
        self._held = [RELEASED] * len(race.cars)

    def commands(self, given: dict[int, Controls]) -> list[Controls]:
        """One for every car: those `given`, and the computer's for the rest.

        A driver decides on the tick after the cars' upkeep, when it sees best, and holds that until the next.
        """
        race, held = self._race, self._held
        if race.ticks > race.start_tick and race.ticks % UPKEEP_TICKS == 1:
            self._pack.look()
            for index, driver in enumerate(self._drivers):
                if index not in given:
                    held[index] = driver.drive(UPKEEP_S)
        for index in given:
            held[index] = given[index]
        return held

    def save(self) -> State:
        return tuple(self._held), tuple(driver.state() for driver in self._drivers)

    def restore(self, state: State) -> None:
        self._held = list(state[0])
        self._pack.forget()
        for driver, saved in zip(self._drivers, state[1], strict=True):
            driver.load(saved)
