"""What a replay holds."""

from dataclasses import dataclass
from enum import StrEnum

from latebrake.driving.motion import TICK_RATE
from latebrake.errors import BadInput
from latebrake.race.options import RaceOptions
from latebrake.race.standings import RaceResult
from latebrake.replay.reel import REEL_TICKS, PackedReel, Reel
from latebrake.rival.roster import Entrant
from latebrake.track.catalogue import CODED
from latebrake.track.circuit import Circuit, CircuitFile
from latebrake.track.circuit_files import build_circuit

MAX_HOURS = 4
MAX_TICKS = MAX_HOURS * 3600 * TICK_RATE


class Action(StrEnum):
    DRIVE = "drive"  # the player takes the controls
    AUTOPILOT = "autopilot"
    RECOVER = "recover"


@dataclass(frozen=True, slots=True)
class Command:
    """Something other than a control that the player did. A pause changes nothing, so it is not one."""

    after_ticks: int
    action: Action


@dataclass(frozen=True, slots=True)
class Summary:
    options: RaceOptions
    entrants: tuple[Entrant, ...]
    ticks: int
    commands: tuple[Command, ...]
    result: RaceResult
    circuit_file: CircuitFile | None  # None for the starter and the pad

    def __post_init__(self) -> None:
        if not 0 <= self.ticks <= MAX_TICKS:
            raise ValueError(f"a replay lasts from 0 to {MAX_HOURS} hours")
        if not len(self.entrants) == len(self.result.cars) == self.options.rivals + 1:
            raise ValueError("the options, entrants and result disagree about the number of cars")
        if self.circuit_file is None and self.options.circuit not in CODED:
            raise ValueError(f"it needs the circuit {self.options.circuit!r:.40}, and does not carry it")


@dataclass(frozen=True, slots=True)
class Replay:
    summary: Summary
    reels: tuple[PackedReel, ...]  # all of REEL_TICKS but the last, which is shorter
    build: dict[str, str] | None = None  # None until it has been through a file: this build
    source: str = "the recording"  # for messages

    def reel(self, number: int) -> Reel:
        ticks = min(self.summary.ticks - number * REEL_TICKS, REEL_TICKS)
        try:
            return Reel.unpack(self.reels[number], ticks, len(self.summary.entrants))
        except ValueError as error:
            raise BadInput(f"{self.source}: after tick {number * REEL_TICKS}: {error}") from error

    def load_circuit(self) -> Circuit:
        name, carried = self.summary.options.circuit, self.summary.circuit_file
        if carried is None:
            return CODED[name]()
        return build_circuit(name, carried, f"{self.source}: its circuit")
