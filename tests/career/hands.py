from latebrake.driving.controls import RELEASED
from latebrake.race.options import Difficulty
from latebrake.race.race import UPKEEP_S, UPKEEP_TICKS
from latebrake.rival.computer import driver_for


class Hands:
    """Stands in for a person: it is the first car's source of commands, as a keyboard would be."""

    def __init__(self, loop, skill=Difficulty.EXPERT):
        self.loop, self.skill, self._car = loop, skill, None
        loop.sources[0] = self._steer

    def _steer(self, car):
        race = self.loop.race
        if car is not self._car:
            self._car, self._driver, self._held = car, driver_for(race, 0, self.skill.level), RELEASED
        if race.time >= 0 and race.ticks % UPKEEP_TICKS == 1:
            self._held = self._driver.drive(UPKEEP_S)
        return self._held

    def drive_until(self, done):
        while not done(self.loop.race):
            self.loop.tick()
            assert self.loop.race.time < 600

    def finish(self):
        self.drive_until(lambda race: race.cars[0].route.complete)
