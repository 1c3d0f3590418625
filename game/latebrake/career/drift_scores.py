"""The scores to beat in a drift event: three that follow from the circuit's bends."""

from functools import lru_cache

import numpy as np

from latebrake.career.medals import Medal
from latebrake.race.drift_score import USUAL_SPEED
from latebrake.track.circuit import Circuit

WIDEST_BEND = 90.0  # m of radius; a wider one is too fast to drift
CORNERING = 12.0  # m/s²
POINTS = {Medal.GOLD: 20, Medal.SILVER: 11, Medal.BRONZE: 5}  # for each metre of bend, at the usual speed
ROUNDED_TO = 100


@lru_cache(maxsize=1)
def targets(circuit: Circuit, laps: int) -> dict[Medal, int]:
    """The hardest first."""
    road = circuit.road
    bends = np.abs(road.curvature)
    bends = bends[bends > min(1 / WIDEST_BEND, bends.max() / 2)]  # even an oval has its bends
    metres = laps * road.spacing * float(np.sqrt(CORNERING / bends).sum()) / USUAL_SPEED
    return {medal: ROUNDED_TO * int(np.ceil(points * metres / ROUNDED_TO)) for medal, points in POINTS.items()}


def place_of(score: int, circuit: Circuit, laps: int) -> int:
    """1 for gold, down to 4 for no medal."""
    return 1 + sum(score < target for target in targets(circuit, laps).values())
