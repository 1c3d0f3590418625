"""Finds the place for a pit lane: straight, near the lap line, clear of the rest of the circuit, and no short cut."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from latebrake.storage.cache import cached
from latebrake.track import pit_lane
from latebrake.track.geometry import Floats, ramp, shorter_way, smooth_loop
from latebrake.track.pit_lane import PitLane
from latebrake.track.road import Road

SEARCH_STATIONS = 400  # each way from the lap line
MOST_OF_LAP = 0.8
TIGHTEST = 1 / 22  # 1/m, of the road beside a slip road
TIGHTEST_LANE = 1 / 36  # 1/m, which any car takes at the speed limit
LEAST_BAY = 9.4  # m
MOST_BANK = 0.06
SHARPEST_CREST = 0.008  # 1/m, which rules out a jump
ELBOW_ROOM = 1.0  # m to the barrier of another stretch
# A timid car on the road, which the lane must be slower than: m/s² of cornering, and m/s.
TIMID_GRIP, TIMID_SPEED = 5.5, 28.0
# Costs, against that of a lane that bends by 1/m all along.
OFF_CENTRE, MISSES_LINE, ON_THE_RIGHT = 0.003, 0.02, 0.008
NOWHERE = (0, 0)


def find_pit_lane(road: Road, boxes: int) -> PitLane | None:
    found = cached("pit-site", [*road.arrays().values(), boxes], lambda: {"site": np.array(_best_site(road, boxes))})
    side, first = found["site"].tolist()
    return PitLane(road, side, first, boxes) if side else None


def _best_site(road: Road, boxes: int) -> tuple[int, int]:
    """Its side and its first station."""
    count = pit_lane.stations_for(boxes)
    if count > MOST_OF_LAP * road.count:
        return NOWHERE
    reach = min(SEARCH_STATIONS, (road.count + count) // 2)
    stations = np.arange(-reach, reach + 1) % road.count
    costs = np.array([_costs(road, side, stations, count) for side in (1, -1)])
    from_line = np.abs(np.arange(costs.shape[1]) - reach + count // 2) / (count / 2 - pit_lane.SLIP_STATIONS - 2)
    costs += OFF_CENTRE * from_line**2 + MISSES_LINE * (from_line > 1) + [[0], [ON_THE_RIGHT]]
    # Rounded, so that last digits do not choose between two equal places.
    is_right, window = divmod(int(costs.round(6).argmin()), costs.shape[1])
    if costs[is_right, window] == np.inf:
        return NOWHERE
    return -1 if is_right else 1, int(stations[window])


def mirrored(lane: PitLane, road: Road) -> PitLane:
    """The lane in the same place beside `road`, which is its own road reversed."""
    return PitLane(road, -lane.side, -int(lane.stations[-1]) % road.count, lane.box_count)


def widened(road: Road, lane: PitLane) -> Road:
    """The same road, with its barrier moved out round the lane."""
    barrier = road.barrier(lane.side).copy()
    before = lane.side * barrier[lane.stations]
    # From wherever the barrier stands at the tips.
    moved = np.maximum(lane.side * lane.barrier - before, 0) * ramp(pit_lane.way_in(len(before)), 0.0, 0.3)
    barrier[lane.stations] += lane.side * moved
    barriers = (road.right_barrier, barrier) if lane.side > 0 else (barrier, road.left_barrier)
    return road.between((road.right_edge, road.left_edge), barriers)


def _costs(road: Road, side: int, stations: NDArray[np.intp], count: int) -> Floats:
    """For a lane that begins at each of the stations; infinite where it cannot be."""

    def windows(values: Floats) -> Floats:
        return sliding_window_view(values, count)

    way_in = pit_lane.way_in(count)
    eased, is_built_up = ramp(way_in, 0.0, 1.0), way_in >= 1
    edge = windows(pit_lane.steady_edge(road, side)[stations])
    inwards = windows(side * smooth_loop(road.curvature, 2.0)[stations])
    depth = edge + np.where(way_in >= 0.95, pit_lane.GARAGE_BACKS, pit_lane.VERGE + pit_lane.DOORS * eased)
    stretch = 1 - inwards * (edge + pit_lane.FAST_LANE * eased)  # the lane's metres for each of the road's
    bays = (1 - inwards * (edge + pit_lane.BOXES))[:, is_built_up].mean(axis=1) * pit_lane.BAY_STATIONS * road.spacing
    is_walled = way_in >= pit_lane.OPEN_STATIONS / pit_lane.SLIP_STATIONS
    timid = np.minimum(np.sqrt(TIMID_GRIP / np.maximum(np.abs(inwards), 1e-9)), TIMID_SPEED)
    crests = np.abs(np.roll(road.slopes, -1) - road.slopes) / road.spacing
    is_plain = (np.abs(road.banks) < MOST_BANK) & (crests < SHARPEST_CREST) & ~road.tunnels
    fits = (
        (depth + ELBOW_ROOM < windows(_room(road, side, stations)))
        & (inwards * depth < 0.6)
        & (np.abs(inwards) < np.where(is_walled, TIGHTEST_LANE * stretch, TIGHTEST))
        & (windows(is_plain[stations].astype(float)) > 0)
    ).all(axis=1)
    # Before the lap line and after it, since a lap may end in the lane, or begin there.
    is_limited = is_walled | ((way_in > 0.3) & (np.arange(count) < count / 2))
    lost = stretch / np.where(is_limited, np.minimum(timid, pit_lane.SPEED_LIMIT), timid) - 1 / timid
    is_before = windows(np.arange(len(stations)) - len(stations) / 2 + 0.5) < 0
    is_slower = np.minimum((lost * is_before).sum(axis=1), (lost * ~is_before).sum(axis=1)) >= 0
    bends = np.average(np.abs(inwards), axis=1, weights=np.where(is_built_up, 1, 2))
    return np.where(fits & is_slower & (bays >= LEAST_BAY), bends, np.inf)


def _room(road: Road, side: int, stations: NDArray[np.intp]) -> Floats:
    """Metres straight out from each station to any other stretch, on any level."""
    others = np.vstack([road.beside(line)[:, :2] for line in (road.right_barrier, 0.0, road.left_barrier)])
    owners = np.tile(np.arange(road.count), 3)
    room = []
    for some in np.array_split(stations, len(stations) // 40 + 1):
        points, outwards, tangents = road.points[some, :2], side * road.normals[some], road.tangents[some]
        near = (np.abs(others - points.mean(axis=0)) < 50 * road.spacing).all(axis=1)
        steps = others[near] - points[:, None]
        out, ahead = (np.einsum("ijk,ik->ij", steps, axis) for axis in (outwards, tangents))
        apart = np.abs(shorter_way(owners[near] - some[:, None], road.count))
        room.append(np.where((apart > 6) & (out > 0) & (np.abs(ahead) < road.spacing), out, np.inf).min(axis=1))
    return np.concatenate(room)
