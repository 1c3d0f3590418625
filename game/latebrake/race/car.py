"""All that changes about one car, as plain records. Its body in the physics world is its `Chassis`."""

from dataclasses import field

from latebrake.driving.controls import RELEASED, Controls
from latebrake.driving.handling import Handling
from latebrake.driving.motion import Motion
from latebrake.driving.springs import Springs
from latebrake.race.conduct import Conduct
from latebrake.race.drift_score import DriftScore
from latebrake.race.pit import PitVisit
from latebrake.race.plan import Entry
from latebrake.race.timing import Timing
from latebrake.state import FIXED, Stateful, record
from latebrake.track.route import Route
from latebrake.track.whereabouts import Whereabouts


@record
class Car(Stateful):
    index: int = field(metadata=FIXED)
    entry: Entry = field(metadata=FIXED)
    handling: Handling
    springs: Springs
    route: Route
    where: Whereabouts
    motion: Motion = field(default_factory=Motion)
    timing: Timing = field(default_factory=Timing)
    conduct: Conduct = field(default_factory=Conduct)
    controls: Controls = RELEASED  # as used in the last tick
    teleports: int = 0  # the teleport revision
    is_on_level: bool = True  # one plane serves until its next upkeep
    missed_gate: bool = False
    wrong_way_s: float = 0.0
    drift: DriftScore = field(default_factory=DriftScore)
    is_out: bool = False  # of an elimination: nothing can touch it
    is_gone: bool = False  # soon after that: it is no longer moved or shown
    pit: PitVisit = field(default_factory=PitVisit)

    def follow_road(self) -> None:
        motion = self.motion
        self.where.follow(motion.x, motion.y, motion.vx, motion.vy)

    def alignment(self) -> float:
        """1 with its nose along the road, and −1 facing back."""
        east, north = self.where.direction()
        return self.motion.nose_x * east + self.motion.nose_y * north

    def restart_watches(self) -> None:
        """Start the gate trace and the impact watch afresh from where the car is now."""
        motion, damage = self.motion, self.handling.damage
        self.route.trace.reset()
        self.route.observe((motion.x, motion.y, motion.z), motion.vx, motion.vy, self.teleports)
        damage.suspend()
        damage.observe(motion.vx, motion.vy)

    def metres_raced(self) -> float:
        """At this very tick."""
        motion = self.motion
        to_gate = self.where.to_gate_from(motion.x, motion.y) if motion.is_valid() else self.where.to_gate
        return self.route.course.metres_at(self.route.gates, to_gate)
