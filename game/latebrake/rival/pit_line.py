"""The line that a driver takes through the pits, and the time that a stop costs."""

import numpy as np

from latebrake.driving.limits import FASTEST
from latebrake.race.pit import STOP_S
from latebrake.rival.least_curvature import least_curvature
from latebrake.rival.racing_line import funnel
from latebrake.track.circuit import Circuit
from latebrake.track.geometry import Floats, Patch, ramp, smooth_loop
from latebrake.track.pit_lane import OPEN_STATIONS, SPEED_LIMIT, PitLane
from latebrake.track.road import Road

DRIFT = 0.06  # m across the road for each along it, on the way to a pit lane and from it
LIMITER_STATION = 4  # of a pit lane: about where a car leaves the road
APRON_M = 35.0  # each way from a shared box
SLACK = 0.3  # m
SHARED_BOX_COST_S = 8.0  # slowing, standing and getting back up to speed
MANOEUVRE_S = 5.5  # lost in slowing to the limit, turning in, turning out and getting back up to speed


def pit_line(circuit: Circuit, ideal: Floats, right: Floats, left: Floats) -> Floats:
    """Offsets by station. `right` and `left` are the corridor."""
    if circuit.pit_lane:
        return _through_lane(circuit.pit_lane, right, left)
    return _through_box(circuit.road, circuit.pit_boxes[0], right, left) if circuit.pit_boxes else ideal


def speed_caps(circuit: Circuit) -> Floats:
    """By station. It is down to the limit before the limiter would brake for it, perhaps in a bend."""
    caps = np.full(circuit.road.count, FASTEST)
    if lane := circuit.pit_lane:
        caps[lane.stations[LIMITER_STATION:-OPEN_STATIONS]] = SPEED_LIMIT
    return caps


def stop_cost_s(circuit: Circuit, racing_s: Floats) -> float:
    """`racing_s` is the time from each station to the next on a flying lap."""
    if not (lane := circuit.pit_lane):
        return SHARED_BOX_COST_S
    stations = lane.stations[LIMITER_STATION:-OPEN_STATIONS]
    driven = lane.driven(lane.limit_ends) - lane.driven(LIMITER_STATION * lane.road.spacing)
    return float(driven / SPEED_LIMIT - racing_s[stations].sum()) + STOP_S + MANOEUVRE_S


def _through_lane(lane: PitLane, right: Floats, left: Floats) -> Floats:
    """It draws towards the lane's side of the road, but for a hairpin, which needs all of the width."""
    road, side, stations = lane.road, lane.side, lane.stations
    far, near = (right.copy(), left.copy()) if side > 0 else (-left, -right)
    away = np.abs(road.gaps_from(int(stations[len(stations) // 2]))) - lane.length / 2
    hairpins = ramp(smooth_loop(np.abs(road.curvature), 3.0), 1 / 24, 1 / 14)
    far = np.maximum(far, near - 1.2 - DRIFT * np.maximum(away, 0) - 12 * hairpins)
    near[stations] = np.maximum(near[stations], side * lane.path + SLACK)
    far[stations] = np.minimum(side * lane.path, near[stations] - SLACK) - SLACK
    line = least_curvature(road, far, near) if side > 0 else least_curvature(road, -near, -far)
    line[stations] += (lane.path - line[stations]) * ramp(-away[stations], 20.0, lane.limit_begins)
    return line


def _through_box(road: Road, box: Patch, right: Floats, left: Floats) -> Floats:
    _, distance, offset = road.find(*box.centre[:3])
    station = road.station_at(distance)
    if not right[station] < offset < left[station]:
        on_apron = np.abs(road.gaps_from(station)) < APRON_M
        right = np.where(on_apron, np.minimum(right, offset - SLACK), right)
        left = np.where(on_apron, np.maximum(left, offset + SLACK), left)
    freedom = SLACK + np.maximum(funnel(road, station) - box.length / 4, 0.0)
    return least_curvature(road, np.maximum(right, offset - freedom), np.minimum(left, offset + freedom))
