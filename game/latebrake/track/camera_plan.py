"""Where cameras may go."""

from dataclasses import dataclass

import numpy as np

from latebrake.track.geometry import Floats
from latebrake.track.road import Road

STAND_GAP = 90.0  # m between trackside cameras
INSIDE_BARRIER = 0.8  # of its offset
SIGN_IN_SHOT = (-35.0, 70.0)  # m after a sign, within which a camera on its side would have it in front of the cars


@dataclass(frozen=True, slots=True, eq=False)
class CameraPlan:
    right: Floats  # offsets by station, between which a chasing camera stays
    left: Floats
    watched: Floats  # a car that is nearest to one of these points...
    stands: Floats  # ...is filmed from over this one


def clear_of(signs: Floats, road: Road) -> Floats:
    """Offsets for stands: on the outside of each bend, but across the road from the nearest sign."""
    is_right, nearest = road.curvature >= 0, np.full(road.count, np.inf)
    steps = np.arange(*(round(metres / road.spacing) for metres in SIGN_IN_SHOT))
    for x, y, z, _ in signs.tolist():
        station, _, offset = road.find(x, y, z)
        around = (station + steps) % road.count
        is_nearer = np.abs(steps) < nearest[around]
        is_right[around[is_nearer]], nearest[around[is_nearer]] = offset > 0, np.abs(steps[is_nearer])
    return INSIDE_BARRIER * np.where(is_right, road.right_barrier, road.left_barrier)


def cameras_along(road: Road, offsets: Floats) -> CameraPlan:
    """A ring of stands, at the offset of their station. Each sees a car come for longer than it sees it go."""
    count = max(round(road.length / STAND_GAP), 4)
    distances = ((np.arange(count) + 0.7) * road.length / count).tolist()
    stands = np.array([road.pose_at(distance, offsets[road.station_at(distance)])[:3] for distance in distances])
    nearest = np.arange(road.count) * count // road.count
    return CameraPlan(road.right_barrier, road.left_barrier, road.points, stands[nearest])
