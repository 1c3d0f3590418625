import pytest

from latebrake.career.lessons import LESSONS
from tests.career.pupils import DraftPupil, DriftPupil, Pupil, attempt

BRAKING, DRIFT, DRAFT = LESSONS


def but(kind, change):
    """A pupil who gets one thing wrong."""

    class Wayward(kind):
        def _decide(self, me):
            pressed = super()._decide(me)
            return pressed._replace(**change(me, pressed))

    return Wayward


class Alongside(DraftPupil):
    def _aim(self, me, row):
        return 1.0


class Tailgater(DraftPupil):
    def _aim(self, me, row):
        return self.race.cars[1].offset + 0.8


@pytest.mark.parametrize(
    ("lesson", "pupil", "verdict"),
    [
        (BRAKING, Pupil, "Passed"),
        (BRAKING, but(Pupil, lambda me, keys: {"brake": False, "throttle": True}), "Off the road"),
        (BRAKING, but(Pupil, lambda me, keys: {"brake": 30 < me.distance < 200}), "Too early"),
        (BRAKING, but(Pupil, lambda me, keys: {"throttle": keys.throttle and me.speed < 22}), "Too slow"),
        (DRIFT, DriftPupil, "Passed"),
        (DRIFT, but(Pupil, lambda me, keys: {}), "No drift"),
        (DRIFT, but(DriftPupil, lambda me, keys: {"turn": -1, "handbrake": me.t > 1}), "Spun"),
        (DRAFT, DraftPupil, "Passed"),
        (DRAFT, Alongside, "No tow"),
        (DRAFT, Tailgater, "Contact"),
        (DRAFT, but(DraftPupil, lambda me, keys: {"throttle": me.speed < 51}), "Still behind"),
    ],
)
def test_a_lesson_is_passed_by_doing_as_it_says_and_a_failure_is_named(lesson, pupil, verdict):
    given, _ = attempt(lesson, pupil)
    assert (given.words, given.is_pass) == (verdict, verdict == "Passed")
