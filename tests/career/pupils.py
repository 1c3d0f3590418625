"""Keyboard drivers who do what a lesson's prompts say, as late as a person would."""

from latebrake.career.instructors import Prompt
from tests.keyboard_driver import Pressed
from tests.line_follower import LineFollower, race_of
from tests.rig import circuit_named


class Pupil(LineFollower):
    def __init__(self, race, instructor, seed=0):
        super().__init__(race, seed)
        self.instructor = instructor
        self._error_s = self._dice.gauss(0, 0.1)


class DriftPupil(Pupil):
    """It holds the handbrake for as long as it is told to, and then only the throttle."""

    def _aim(self, me, row):
        return -8.0

    def _decide(self, me):
        if self.instructor.prompt is Prompt.FLICK:
            return Pressed(-1, throttle=True, handbrake=True)
        turn = 0 if self.instructor.prompt is Prompt.HOLD_DRIFT else super()._decide(me).turn
        return Pressed(turn, throttle=True)


class DraftPupil(Pupil):
    def _aim(self, me, row):
        return self.race.cars[1].offset + (4.5 if self.instructor.prompt is Prompt.PASS else 2.0)


def attempt(lesson, kind, seed=0):
    """The verdict, and the race."""
    loop = lesson.line_up(circuit_named(lesson.circuit))
    race, instructor = race_of(loop), lesson.instructor(loop.race, lesson.metres)
    pupil = kind(race, instructor, seed)
    while not instructor.verdict:
        instructor.watch(race.tick(pupil.controls()))
        assert race.time < 60
    return instructor.verdict, race
