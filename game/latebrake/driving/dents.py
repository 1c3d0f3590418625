"""Where a car has been hit: a depth for each corner, in the order of WHEEL_PLACES, packed into one number."""

import math

from latebrake.driving.specs import WHEEL_PLACES

DEEPEST = 3
BITS = 2
DEEPER_FROM = (20.0, 36.0)  # m/s of a hit that dents by two steps, and by three
FACING = 0.45  # how squarely a corner must face the blow; a blow on an end or a side takes both of its corners


def depths_of(dents: int) -> list[int]:
    return [dents >> BITS * corner & DEEPEST for corner in range(len(WHEEL_PLACES))]


def packed(depths: list[int]) -> int:
    return sum(min(depth, DEEPEST) << BITS * corner for corner, depth in enumerate(depths))


def dented(dents: int, ahead: float, left: float) -> int:
    """After a blow that changed the car's velocity by so many m/s."""
    hit = math.hypot(ahead, left)
    steps = 1 + sum(hit >= speed for speed in DEEPER_FROM)
    facing = [-(math.copysign(1.0, x) * ahead + math.copysign(1.0, y) * left) for x, y in WHEEL_PLACES]
    return packed([depth + steps * (way > FACING * hit) for depth, way in zip(depths_of(dents), facing, strict=True)])
