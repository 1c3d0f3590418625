"""One car's way through the gates. Only a verified crossing advances it."""

import math
from dataclasses import field

from latebrake.state import FIXED, State, Stateful, record
from latebrake.track.course import Course
from latebrake.track.gate import MAX_SEGMENT, Gate, GateTrace, Point

AT_POSE = 1.5  # m within which a recovered body counts as arrived
OUT_OF_REACH = -MAX_SEGMENT  # m past a gate, from where no segment can reach it


@record
class Route(Stateful):
    course: Course = field(metadata=FIXED)
    laps_to_drive: int | None = field(metadata=FIXED)  # None where there is no set number
    gate: Gate = field(init=False, metadata=FIXED)  # the next one, which follows from `gates`
    trace: GateTrace = field(default_factory=GateTrace)
    next_gate: int = 0
    gates: int = 0  # earned in all
    laps: int = 0  # completed
    complete: bool = False
    pending: Point | None = None  # where an unresolved recovery should have put the car
    attempts: int = 0
    verified: int = 0
    rejected: int = 0

    def __post_init__(self) -> None:
        self.gate = self.course.gate_after(self.gates)

    def load(self, state: State) -> None:
        Stateful.load(self, state)
        self.__post_init__()

    def excuse(self, gates: int) -> None:
        """Begin after this many gates of the first lap."""
        self.gates = self.next_gate = gates
        self.__post_init__()

    @property
    def laps_left(self) -> int:
        """With the one in progress. Where there is no set number, any lap may be the last."""
        return int(not self.complete) if self.laps_to_drive is None else self.laps_to_drive - self.laps

    def observe(self, position: Point, vx: float, vy: float, revision: int) -> float | None:
        """Take a sample. If it earns the next gate, advance and return when in the step (0 to 1) that was."""
        gate = self.gate
        x, y, _ = position
        past = (x - gate.x) * gate.east + (y - gate.y) * gate.north  # as `gate.past`, which costs a call each tick
        if past < OUT_OF_REACH or self.pending or self.complete:
            self.trace.last = None
            return None
        share = self.trace.sample(gate, position, vx, vy, revision)
        if share is not None:
            self.gates += 1
            self.laps, self.next_gate = divmod(self.gates, len(self.course.gates))
            self.gate = self.course.gate_after(self.gates)
            self.complete = self.laps == self.laps_to_drive
            self.trace.reset()
            self.observe(position, vx, vy, revision)  # the new baseline, or a gate in the very next step is lost
        return share

    def attempt_recovery(self, place: Point) -> None:
        self.attempts += 1
        self.pending = place
        self.trace.reset()

    def resolve_recovery(self, position: Point) -> bool:
        """Judge the pending attempt by where the body is measured."""
        place, self.pending = self.pending, None
        arrived = place is not None and math.dist(position, place) <= AT_POSE
        self.verified += arrived
        self.rejected += not arrived
        return arrived
