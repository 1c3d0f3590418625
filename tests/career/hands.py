from latebrake.driving.motion import TICK
from latebrake.rival.driver import Driver
from latebrake.rival.skill import SKILLS, Difficulty


class Hands:
    """Stands in for a person: it gives the player's car its controls from outside, through `Race.drive`."""

    TICKS = 6

    def __init__(self, loop, skill=Difficulty.EXPERT):
        self.loop, self.skill, self._race = loop, skill, None
        loop.before_tick.append(self._steer)

    def _steer(self, race):
        car = race.player
        if race is not self._race:
            others = [other.whereabouts for other in race.cars[1:]]
            self._race = race
            self._driver = Driver(race.circuit, car.whereabouts, car.dynamics, others, SKILLS[self.skill])
        if race.time >= 0 and race.ticks % self.TICKS == 1:
            laps_left = race.options.laps - car.route.laps
            race.drive(car, self._driver.drive(self.TICKS * TICK, laps_left, car.missed_gate))

    def drive_until(self, done):
        while not done(self.loop.race):
            self.loop.tick()
            assert self.loop.race.time < 600

    def finish(self):
        self.drive_until(lambda race: race.player.route.complete)
