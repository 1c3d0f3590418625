"""Where cameras may go."""

from dataclasses import dataclass

import numpy as np

from latebrake.track.geometry import Floats
from latebrake.track.road import Road

STAND_GAP = 90.0  # m between trackside cameras


@dataclass(frozen=True, slots=True, eq=False)
class CameraPlan:
    right: Floats  # offsets by station, between which a chasing camera stays
    left: Floats
    watched: Floats  # a car that is nearest to one of these points...
    stands: Floats  # ...is filmed from over this one


def cameras_along(road: Road, offsets: Floats) -> CameraPlan:
    """A ring of stands, at the offset of their station. Each sees a car come for longer than it sees it go."""
    count = max(round(road.length / STAND_GAP), 4)
    distances = ((np.arange(count) + 0.7) * road.length / count).tolist()
    stands = np.array([road.pose_at(distance, offsets[road.station_at(distance)])[:3] for distance in distances])
    nearest = np.arange(road.count) * count // road.count
    return CameraPlan(road.right_barrier, road.left_barrier, road.points, stands[nearest])
