"""A ghost: one flying lap, as a file that can be sent to a friend."""

import base64
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np

from latebrake.driving.setup import CarSetup
from latebrake.driving.specs import Mode
from latebrake.errors import BadInput
from latebrake.replay.channels import CHANNELS, ROTATION, STEPS
from latebrake.replay.poses import SAMPLE_S, PoseTrack
from latebrake.replay.version_1 import migrate_ghost
from latebrake.storage.formats import Format
from latebrake.track.catalogue import built_in_names, imported_names, load_circuit
from latebrake.track.circuit import Circuit

MAX_LAP_S = 3600.0


@dataclass(frozen=True)
class Ghost:
    circuit: str  # its name
    layout: str  # its fingerprint
    mode: Mode
    car: CarSetup
    lap_s: float
    first_sample_s: float  # after the line
    samples: int
    poses: str  # a PoseTrack in base64
    channels: tuple[str, ...] = CHANNELS

    def __post_init__(self) -> None:
        if not 0 < self.lap_s <= MAX_LAP_S or not 0 <= self.first_sample_s <= SAMPLE_S:
            raise ValueError(f"a lap lasts up to {MAX_LAP_S:g} s, and its first sample is at the line")
        if self.samples < 2 or abs(self.samples * SAMPLE_S - self.lap_s) > 2 * SAMPLE_S:
            raise ValueError("the lap time does not fit the length of the recording")
        rotations = self.track.steps[..., ROTATION] / STEPS[ROTATION]
        if not np.allclose(np.linalg.norm(rotations, axis=-1), 1.0, atol=0.01):
            raise ValueError("the poses are not those of a car")

    @cached_property
    def track(self) -> PoseTrack:
        try:
            return PoseTrack.from_bytes(base64.b64decode(self.poses, validate=True), self.samples, 1, self.channels)
        except ValueError as error:
            raise ValueError("the poses are damaged") from error


@dataclass(frozen=True, slots=True)
class GhostFile:
    ghost: Ghost | None = None

    def with_faster(self, ghost: Ghost) -> "GhostFile":
        return self if self.ghost and self.ghost.lap_s <= ghost.lap_s else GhostFile(ghost)


GHOST = Format("ghost", GhostFile, (migrate_ghost,))


def read_ghost(path: Path, circuit_file: str | None = None) -> tuple[Ghost, Circuit]:
    """Someone else's ghost, and where it was driven. The file is only ever read."""
    ghost = GHOST.read(path).ghost
    if ghost is None:
        raise BadInput(f"{path}: this ghost file holds no lap")
    # Only the player may name a file to open: a ghost can only name an installed circuit.
    if circuit_file is None and ghost.circuit not in (*built_in_names(), *imported_names()):
        raise BadInput(f"{path}: this lap was driven on {ghost.circuit!r:.40}; import that circuit first")
    circuit = load_circuit(circuit_file or ghost.circuit)
    if circuit.fingerprint != ghost.layout or not circuit.course.has_laps:
        raise BadInput(f"{path}: this lap was driven on another layout than that of {circuit.title}")
    return ghost, circuit
