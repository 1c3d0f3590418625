"""The corners of a lap: where drivers fight, and where they go wrong."""

from typing import NamedTuple

import numpy as np

from latebrake.track.geometry import Floats, lowest_within, smooth_loop
from latebrake.track.road import Road
from latebrake.track.whereabouts import Whereabouts

APART_M = 22.0  # between two apexes, at least
FLAT_OUT = 0.85  # of the top speed, from which a bend is no corner
BIG_STOP = 1.3  # of the apex's speed, from which a corner is won or lost on the brakes
EXIT_M = 30.0  # over which the run-off is judged


class Corner(NamedTuple):
    apex: float  # its distance
    inside: int  # +1 is left
    speed: float  # m/s at the apex
    run_off: float  # m beyond the outside of the corridor, before a barrier or a gate's post

    def is_big_stop(self, speed: float) -> bool:
        return speed > BIG_STOP * self.speed

    def seconds_from(self, me: Whereabouts) -> float:
        """To its apex, slowing evenly."""
        return (self.apex - me.distance) % me.road.length * 2.0 / (max(me.pace, self.speed) + self.speed)


def corners_ahead(road: Road, limits: Floats, curvatures: Floats, spare: Floats, top_speed: float) -> list[Corner]:
    """For each station, the corner whose apex comes next. `spare` has rows of the run-off to the right and left."""
    slowest = lowest_within(limits, round(APART_M / road.spacing))
    apexes = np.flatnonzero((limits == slowest) & (limits <= max(FLAT_OUT * top_speed, limits.min())))
    turning = smooth_loop(curvatures, 2.0)
    corners = []
    for apex in apexes.tolist():
        inside = 1 if turning[apex] > 0 else -1
        way_out = np.arange(apex, apex + round(EXIT_M / road.spacing)) % road.count
        corners.append(
            Corner(apex * road.spacing, inside, float(limits[apex]), float(spare[way_out, int(inside < 0)].mean()))
        )
    return [corners[at] for at in (np.searchsorted(apexes, np.arange(road.count), "right") % len(apexes)).tolist()]
