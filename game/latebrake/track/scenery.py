"""The plan of all that is drawn round a circuit. None of it collides, and seven batches of boxes are counted."""

from dataclasses import dataclass, field
from enum import Enum, StrEnum, auto
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from latebrake.track.gate import Gate
from latebrake.track.geometry import Floats, Patch, Pose
from latebrake.track.map import MapBounds

PAINT_THICKNESS = 0.02
KERB_WIDTH = 1.0
KERB_HEIGHT = 0.06
BANNER_CLEARANCE = 6.0
SPOT_GAP = 9.0  # m of barrier for each prop


class Batch(StrEnum):
    STRIPES = "stripes"
    RED_KERBS = "red_kerbs"
    WHITE_KERBS = "white_kerbs"
    STAND_BASES = "stand_bases"
    LIGHT_TIERS = "light_tiers"
    DARK_TIERS = "dark_tiers"
    BANNER = "banner"


class Prop(Enum):
    """What stands on a barrier, or behind it if the land has room."""

    LEFT_CHEVRONS = auto()
    RIGHT_CHEVRONS = auto()
    TYRE_WALL = auto()
    HOARDING = auto()
    FENCE_POST = auto()
    FLAG = auto()
    MAST = auto()
    SPECTATORS = auto()
    HOUSE = auto()
    TENT = auto()


class Fence(NamedTuple):
    """A run of barriers, and what is wanted along it."""

    spots: Floats  # rows of x, y, z and heading, with the road to the left
    props: dict[Prop, NDArray[np.bool_]]  # at which spots
    adverts: NDArray[np.intp]  # spots with the same number show the same hoarding
    crowd: int  # how thickly spectators stand


class Piece(NamedTuple):
    """A box that stands on `base`, `length` along its heading."""

    base: Pose
    length: float
    width: float
    height: float


class Start(NamedTuple):
    """A lap line, with its banner, its tower and its balloons."""

    line: Patch
    banner: Piece
    feet: tuple[int, ...]  # the ends at which the banner has a leg; 1 is the left
    paddock: Pose  # the rest is laid out from here


class Yard(NamedTuple):
    """Level ground that is not a ribbon of road."""

    fenced: MapBounds  # nothing grows or stands here
    floor: MapBounds  # the circuit's own blocks take the place of the land


@dataclass(slots=True)
class SceneryPlan:
    batches: dict[Batch, list[Piece]] = field(default_factory=lambda: {batch: [] for batch in Batch})
    fences: list[Fence] = field(default_factory=list)
    braking_boards: dict[int, Floats] = field(default_factory=dict)  # by metres to go: rows of x, y, z and heading
    jump_boards: list[Pose] = field(default_factory=list)
    starts: list[Start] = field(default_factory=list)
    yards: list[Yard] = field(default_factory=list)
    logos: list[Pose] = field(default_factory=list)  # mown into the grass
    gate_openings: list[Gate] = field(default_factory=list)  # the part of each gate that its pylons mark
    narrow_gates: list[Gate] = field(default_factory=list)  # in square corners; each gets an arch and arrows

    def add_stripe(self, pose: Pose, length: float) -> None:
        self.batches[Batch.STRIPES].append(Piece(pose, length, 0.22, PAINT_THICKNESS))

    def add_kerb(self, pose: Pose, length: float, number: int) -> None:
        """Kerbs are numbered along the road, and alternate in colour."""
        batch = Batch.WHITE_KERBS if number % 2 else Batch.RED_KERBS
        self.batches[batch].append(Piece(pose, length, KERB_WIDTH, KERB_HEIGHT))

    def add_grandstand(self, front: Pose, length: float) -> None:
        """`front` is the middle of the stand's front edge, with the road to its left."""
        self.batches[Batch.STAND_BASES].append(Piece(front.shifted(left=-4.0), length, 8.0, 1.6))
        for row, batch in enumerate((Batch.LIGHT_TIERS, Batch.DARK_TIERS, Batch.LIGHT_TIERS)):
            base = front.shifted(left=-2.0 - 2.4 * row)._replace(z=front.z + 1.6)
            self.batches[batch].append(Piece(base, length - 1.0, 2.4, 0.6 + 1.1 * row))

    def add_start(self, line: Patch, banner: Pose, span: float, feet: tuple[int, ...], paddock: Pose) -> None:
        """`banner` is on the ground under its middle."""
        piece = Piece(banner._replace(z=banner.z + BANNER_CLEARANCE, pitch=0.0, roll=0.0), 0.4, span, 1.8)
        self.batches[Batch.BANNER].append(piece)
        self.starts.append(Start(line, piece, feet, paddock._replace(pitch=0.0, roll=0.0)))
