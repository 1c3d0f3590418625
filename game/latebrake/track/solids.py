"""What a car's body can hit."""

from dataclasses import dataclass
from enum import StrEnum

import numpy as np

from latebrake.track.barriers import barrier_solids, pit_wall_solids
from latebrake.track.gate import Point
from latebrake.track.geometry import Floats
from latebrake.track.pit_lane import PitLane
from latebrake.track.road import Road

MARGIN = 0.04  # m that Bullet adds all round a convex piece


class BlockKind(StrEnum):
    GROUND = "ground"
    ROAD = "road"
    BARRIER = "barrier"


@dataclass(frozen=True, slots=True, eq=False)
class Solid:
    """A barrier's points are (convex pieces, corners, 3). Ground is the closed band through (lines, points, 3)."""

    kind: BlockKind
    points: Floats


@dataclass(frozen=True, slots=True)
class Block:
    """A box, square to the axes."""

    kind: BlockKind
    centre: Point
    size: Point

    def solid(self) -> Solid:
        signs = np.array([[(x, y, z) for x in (-1, 1)] for z in (1, -1) for y in (-1, 1)])
        half = np.array(self.size) / 2
        if self.kind is BlockKind.BARRIER:
            return Solid(self.kind, self.centre + signs.reshape(1, 8, 3) * (half - MARGIN))
        return Solid(self.kind, self.centre + signs[:2] * half)  # only its top face


def ribbon_solids(road: Road, lane: PitLane | None) -> tuple[Solid, ...]:
    band = np.array([road.beside(road.right_barrier), road.points, road.beside(road.left_barrier)])
    pieces = barrier_solids(road)
    # Each step Bullet visits every body, and every piece of a body that is near a car: balance the two.
    groups = np.array_split(pieces, round(len(pieces) ** 0.5))
    if lane:
        groups.append(pit_wall_solids(lane))
    return Solid(BlockKind.GROUND, band), *(Solid(BlockKind.BARRIER, group) for group in groups)
