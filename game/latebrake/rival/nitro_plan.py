"""Where nitro gains most: early on a long run to the next braking point, since the speed is kept all the way."""

from functools import lru_cache

import numpy as np

from latebrake.driving.limits import Limits
from latebrake.race.plan import MAX_CARS
from latebrake.rival.lanes import Lanes
from latebrake.track.ground import Material

NEVER = 2.0
LEAST_SHARE, SHARE_FOR_CHARGE = 0.28, 0.3  # of a lap that is worth a burst: with an empty bottle, and more when full


@lru_cache(maxsize=MAX_CARS)
def nitro_ranks(lanes: Lanes, car: Limits) -> list[float]:
    """For each station, the share of a lap's time in which a burst would gain more than it does there."""
    lane, count = lanes.ideal, len(lanes.flying_speeds)
    speeds, corners = lanes.flying_speeds.tolist(), lane.profile.corners.tolist()
    gains, onwards = np.zeros(count), 0.0
    for at in range(count - 1, -count, -1):
        speed = speeds[at]
        onwards = onwards + lane.steps[at] / speed**3 if speed < lane.limits[at] else 0.0
        gains[at] = car.pull(speed, min((speed / corners[at]) ** 2, 1.0), Material.ASPHALT) * speed * onwards
    best, times, ranks = np.argsort(-gains), lane.profile.steps / speeds, np.empty(count)
    ranks[best] = times[best].cumsum() / times.sum()
    return list(map(float, np.where(gains > 0.0, ranks, NEVER)))


def is_worth_nitro(rank: float, charge: float) -> bool:
    return charge > 0.02 and rank < LEAST_SHARE + SHARE_FOR_CHARGE * charge
