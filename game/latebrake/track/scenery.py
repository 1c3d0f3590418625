"""The plan of a circuit's counted scenery: seven batches of boxes, none of which collides."""

from enum import StrEnum
from typing import NamedTuple

from latebrake.track.geometry import Pose

PAINT_THICKNESS = 0.02
KERB_WIDTH = 1.0
KERB_HEIGHT = 0.06
BANNER_CLEARANCE = 6.0


class Batch(StrEnum):
    STRIPES = "stripes"
    RED_KERBS = "red_kerbs"
    WHITE_KERBS = "white_kerbs"
    STAND_BASES = "stand_bases"
    LIGHT_TIERS = "light_tiers"
    DARK_TIERS = "dark_tiers"
    BANNER = "banner"


class Piece(NamedTuple):
    """A box that stands on `base`, `length` along its heading."""

    base: Pose
    length: float
    width: float
    height: float


class SceneryPlan:
    def __init__(self) -> None:
        self.batches: dict[Batch, list[Piece]] = {batch: [] for batch in Batch}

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

    def add_banner(self, lap_line: Pose, span: float) -> None:
        base = lap_line._replace(z=lap_line.z + BANNER_CLEARANCE, pitch=0.0)
        self.batches[Batch.BANNER].append(Piece(base, 0.4, span, 1.8))
