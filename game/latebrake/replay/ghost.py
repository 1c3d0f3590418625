"""A ghost: one flying lap, as a file that can be sent to a friend."""

import base64
import json
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

import numpy as np

from latebrake.driving.setup import CarSetup
from latebrake.driving.specs import Mode
from latebrake.driving.weather import Weather
from latebrake.errors import BadInput
from latebrake.race.conditions import Conditions
from latebrake.race.options import RaceOptions
from latebrake.replay.channels import CHANNELS, ROTATION, STEPS
from latebrake.replay.poses import SAMPLE_S, PoseTrack
from latebrake.replay.version_1 import migrate_ghost
from latebrake.storage.formats import Format
from latebrake.track.catalogue import built_in_names, imported_names, installed_name, load_circuit, unused_name
from latebrake.track.circuit import Circuit, CircuitFile
from latebrake.track.circuit_files import build_circuit

MAX_LAP_S = 3600.0
OTHER_BYTES = 50_000  # of a ghost's file, beside its poses and its circuit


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
    circuit_file: CircuitFile | None = None  # None for the starter, and in a ghost of release 0.1.0
    reverse: bool = False
    weather: Weather = Weather.DRY

    def __post_init__(self) -> None:
        if not 0 < self.lap_s <= MAX_LAP_S or not 0 <= self.first_sample_s <= SAMPLE_S:
            raise ValueError(f"a lap lasts up to {MAX_LAP_S:g} s, and its first sample is at the line")
        if self.samples < 2 or abs(self.samples * SAMPLE_S - self.lap_s) > 2 * SAMPLE_S:
            raise ValueError("the lap time does not fit the length of the recording")
        rotations = self.track.steps[..., ROTATION] / STEPS[ROTATION]
        if not np.allclose(np.linalg.norm(rotations, axis=-1), 1.0, atol=0.01):
            raise ValueError("the poses are not those of a car")

    def carrying(self, circuit: Circuit) -> "Ghost":
        """With its circuit, unless the file would then be too large to open."""
        size = len(json.dumps(circuit.file.text)) if circuit.file else 0
        fits = size + len(self.poses) + OTHER_BYTES <= GHOST.max_bytes
        return replace(self, circuit_file=circuit.file) if fits else self

    def trial(self, circuit: str, timed_laps: int, car: CarSetup) -> RaceOptions:
        """The time trial in which to chase it: in its mode and its weather."""
        conditions = Conditions(weather=self.weather)
        return RaceOptions(circuit, self.mode, 1 + timed_laps, rivals=0, car=car, run_up=True, conditions=conditions)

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
    circuit = load_circuit(circuit_file, ghost.reverse) if circuit_file else _circuit_of(ghost, path)
    if circuit.fingerprint != ghost.layout or not circuit.course.has_laps:
        raise BadInput(f"{path}: this lap was driven on another layout than that of {circuit.title}")
    return ghost, circuit


def _circuit_of(ghost: Ghost, path: Path) -> Circuit:
    """Only the player may name a file to open: a ghost names an installed circuit, or carries one."""
    is_installed = ghost.circuit in (*built_in_names(), *imported_names())
    if not ghost.circuit_file:
        if not is_installed:
            raise BadInput(f"{path}: this lap was driven on {ghost.circuit!r:.40}; import that circuit first")
        return load_circuit(ghost.circuit, ghost.reverse)
    with suppress(BadInput):
        if is_installed and (installed := load_circuit(ghost.circuit, ghost.reverse)).fingerprint == ghost.layout:
            return installed
    carried = build_circuit(ghost.circuit, ghost.circuit_file, f"{path}: its circuit", ghost.reverse)
    return replace(carried, name=installed_name(carried) or unused_name(carried.name))
