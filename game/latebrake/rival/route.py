"""One car's way through the gates. Only a verified crossing advances it."""

import math

from latebrake.driving.motion import Motion
from latebrake.track.gate import Gate, GateTrace
from latebrake.track.geometry import Pose

AT_POSE = 1.5  # m within which a recovered body counts as arrived


class Route:
    def __init__(self, gates: tuple[Gate, ...], laps: int) -> None:
        self._course = gates
        self._laps_to_drive = laps
        self._trace = GateTrace()
        self.next_gate = 0
        self.gates = 0  # earned in all
        self.laps = 0  # completed
        self.complete = False
        self.pending: Pose | None = None  # where an unresolved recovery should have put the car
        self.attempts = self.verified = self.rejected = 0

    def observe(self, motion: Motion, revision: int) -> float | None:
        """Take a sample. If it earns the next gate, advance and return when in the step (0 to 1) that was."""
        if self.pending or self.complete or not self._course:
            return None
        position = (motion.x, motion.y, motion.z)
        share = self._trace.sample(self._course[self.next_gate], position, motion.vx, motion.vy, revision)
        if share is not None:
            self.gates += 1
            self.laps, self.next_gate = divmod(self.gates, len(self._course))
            self.complete = self.laps == self._laps_to_drive
            self.suspend()
            self.observe(motion, revision)  # the new baseline, or a gate in the very next step is lost
        return share

    def suspend(self) -> None:
        """Forget the last sample; the next one is only a baseline."""
        self._trace.reset()

    def attempt_recovery(self, pose: Pose) -> None:
        self.attempts += 1
        self.pending = pose
        self.suspend()

    def resolve_recovery(self, motion: Motion) -> bool:
        """Judge the pending attempt by where the body is measured."""
        pose, self.pending = self.pending, None
        arrived = pose is not None and math.dist((motion.x, motion.y, motion.z), pose[:3]) <= AT_POSE
        self.verified += arrived
        self.rejected += not arrived
        return arrived
