"""The lessons: a few seconds of driving each, from a rolling start, in the standard car in Arcade."""

from dataclasses import dataclass, replace

from latebrake.career.instructors import BrakingInstructor, DraftInstructor, DriftInstructor, Instructor
from latebrake.career.profile import Profile
from latebrake.driving.setup import CarSetup
from latebrake.loop import RaceLoop
from latebrake.race.options import Difficulty, RaceOptions
from latebrake.race.rolling_start import RollingStart
from latebrake.rival.roster import plan_for
from latebrake.storage.paths import shipped
from latebrake.track.circuit import Circuit

# No attempt meets a last lap, and the car to pass is the slowest on a straight.
RULES = RaceOptions(laps=9, difficulty=Difficulty.ROOKIE, countdown=0, rival_car=CarSetup("wasp"))


@dataclass(frozen=True, slots=True)
class Lesson:
    id: str  # profiles know it by this
    title: str
    task: str
    steps: tuple[str, ...]
    circuit: str
    starts: tuple[RollingStart, ...]  # the pupil's first
    metres: float
    instructor: type[Instructor]

    def line_up(self, circuit: Circuit) -> RaceLoop:
        plan = plan_for(replace(RULES, rivals=len(self.starts) - 1), circuit)
        entries = (replace(entry, start=start) for entry, start in zip(plan.entries, self.starts, strict=True))
        return RaceLoop(circuit, replace(plan, entries=tuple(entries)))


LESSONS = (
    Lesson(
        "braking",
        "Braking",
        "Brake late for the hairpin, and stay on the road.",
        (
            "Hold the throttle down the straight.",
            "The line turns red where you are too fast. Brake as the red bars reach the car.",
            "Let go when they clear, and follow the arrows round.",
        ),
        "harbour",
        (RollingStart(715.0, -4.5, 0.0, 25.0),),
        295.0,
        BrakingInstructor,
    ),
    Lesson(
        "drift",
        "Drift",
        f"Hold a drift for {DriftInstructor.HOLD_S:g} seconds.",
        (
            "Steer left, and pull the handbrake until the tail steps out.",
            "Let go of both. The throttle alone keeps it sliding.",
            "Tap left to tighten the drift, and right to widen it.",
        ),
        str(shipped("career/skid_pan.toml")),
        (RollingStart(1.0, -8.0, 0.1, 11.0),),
        300.0,
        DriftInstructor,
    ),
    Lesson(
        "draft",
        "Draft",
        f"Take a tow for {DraftInstructor.TOW_S:g} seconds, and then pass.",
        (
            "Line up behind the car ahead, on full throttle.",
            "Its wake pulls you closer. Stay in it until the call.",
            "Pull out, and pass before the straight ends.",
        ),
        "mirage",
        (RollingStart(2130.0, 0.0, 0.0, 45.0), RollingStart(2165.0, -4.8, 0.0, 45.0)),
        570.0,
        DraftInstructor,
    ),
)


def with_lesson(profile: Profile, lesson: Lesson) -> Profile:
    return replace(profile, lessons=tuple(sorted({*profile.lessons, lesson.id})))


def next_lesson(profile: Profile) -> Lesson | None:
    """The first that has not been passed."""
    return next((lesson for lesson in LESSONS if lesson.id not in profile.lessons), None)
