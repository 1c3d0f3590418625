"""Where a road crosses itself on one level, one of the two goes over."""

import numpy as np
from numpy.typing import NDArray

from latebrake.track.centre_line import BRIDGE_CLEARANCE, neighbourhoods
from latebrake.track.geometry import Floats
from latebrake.track.maps.lines import HEIGHT, LEFT, RIGHT, Plan, plan_of
from latebrake.track.waypoints import LayoutError

MOST_CROSSINGS = 8
RISE = BRIDGE_CLEARANCE + 1.0  # m, with some for the road's blur to take
BESIDE = 14.0  # m of run-off that the deck spans, with the road
LONGEST_RAMP, SHORTEST_RAMP = 220.0, 55.0  # m: too gentle to throw a car, and as steep as a road may be

Stations = NDArray[np.intp]


def close_pairs(rows: Floats, within: float, least_apart: int) -> tuple[Stations, Stations]:
    """Stations that are near each other on the map, but not along the road. Each pair comes once."""
    plan, firsts, seconds = plan_of(rows), [], []
    for here, near in neighbourhoods(rows):
        apart = near - here[:, None]
        is_far_along = (apart >= least_apart) & (apart <= len(rows) - least_apart)
        first, second = np.nonzero(is_far_along & (np.abs(plan[near] - plan[here, None]) < within))
        firsts.append(here[first])
        seconds.append(near[second])
    return np.concatenate(firsts), np.concatenate(seconds)


def with_bridges(rows: Floats, spacing: float) -> tuple[Floats, list[int]]:
    """The rows, and the station on top of each new bridge. With no heights to say, the later pass goes over."""
    plan, rows = plan_of(rows), rows.copy()
    heights, crossings = rows[:, HEIGHT], []
    for pair in _crossings(rows, spacing):
        under, over = pair if heights[pair[1]] > heights[pair[0]] - 1 else pair[::-1]
        reach = float(rows[[under, over], RIGHT : LEFT + 1].max()) * 2 + BESIDE
        crossings.append((over, _span(plan, over, under, reach), _span(plan, under, over, reach)))
    low, bridges = np.array([station for _, _, below in crossings for station in below], dtype=np.intp), []
    for over, deck, below in crossings:
        if (rise := RISE - heights[deck].min() + heights[below].max()) > RISE - BRIDGE_CLEARANCE:
            before, after = (deck[0] - np.arange(len(rows))) % len(rows), (np.arange(len(rows)) - deck[-1]) % len(rows)
            ramps = [min(away[low].min(), LONGEST_RAMP / spacing) for away in (before, after)]
            if min(ramps) * spacing < SHORTEST_RAMP * rise / RISE:
                raise LayoutError(
                    f"the road crosses itself {over * spacing:,.0f} m into the lap, with no room for a bridge"
                )
            shares = np.minimum(np.minimum(before / ramps[0], after / ramps[1]), 1)
            shares[deck] = 0
            heights += rise * (1 + np.cos(np.pi * shares)) / 2
            bridges.append(over)
    return rows, bridges


def _crossings(rows: Floats, spacing: float) -> list[tuple[int, int]]:
    plan = plan_of(rows)
    steps = np.roll(plan, -1) - plan
    firsts, seconds = close_pairs(rows, 3 * spacing, 3)

    def straddles(one: Stations, other: Stations) -> NDArray[np.bool_]:
        ends = plan[other], plan[(other + 1) % len(plan)]
        start, end = (((place - plan[one]) * steps[one].conj()).imag > 0 for place in ends)
        is_across: NDArray[np.bool_] = start != end
        return is_across

    crosses = straddles(firsts, seconds) & straddles(seconds, firsts)
    if crosses.sum() > MOST_CROSSINGS:
        raise LayoutError("the road crosses itself over and over; the points must be in driving order")
    return sorted(zip(firsts[crosses].tolist(), seconds[crosses].tolist(), strict=True))


def _span(plan: Plan, station: int, other: int, reach: float) -> Stations:
    """The stations round `station` that are within reach of the road round `other`, in driving order."""
    apart = min((station - other) % len(plan), (other - station) % len(plan))
    offsets = np.arange(-(most := min(apart // 3, 60)), most + 1)
    own, others = (station + offsets) % len(plan), (other + offsets) % len(plan)
    is_near = np.abs(plan[own, None] - plan[others]).min(axis=1) < reach
    stretches = (~is_near).cumsum()
    span: Stations = own[is_near & (stretches == stretches[most])]
    return span
