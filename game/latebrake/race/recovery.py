"""Where a recovered car is put."""

import math
from collections.abc import Iterator, Sequence
from itertools import islice

from latebrake.race.car import Car
from latebrake.race.plan import MAX_CARS
from latebrake.track.circuit import Circuit
from latebrake.track.geometry import Pose

PENALTY_S = 5.0
FREE_RADIUS = 4.4  # m between centres at which two cars cannot touch
TRAFFIC_S = (0.0, 0.25, 0.5, 0.75, 1.0)  # a pose should also stay clear for this long
CHOICES = 40
ROW_GAP, LANE_GAP = 6.0, 2.6  # m


def recovery_pose(car: Car, circuit: Circuit, cars: Sequence[Car]) -> Pose:
    """The first free pose at or behind the one after the car's last gate, out of traffic's way if one is."""
    others = [other.motion for other in cars if other is not car and not other.is_out]

    def is_clear(pose: Pose, times: Sequence[float]) -> bool:
        return not any(
            math.hypot(other.x + other.vx * t - pose.x, other.y + other.vy * t - pose.y) < FREE_RADIUS
            for other in others
            for t in times
        )

    free = list(islice((pose for pose in _candidates(car, circuit) if is_clear(pose, TRAFFIC_S[:1])), CHOICES))
    return next((pose for pose in free if is_clear(pose, TRAFFIC_S)), free[0])


def _candidates(car: Car, circuit: Circuit) -> Iterator[Pose]:
    """More rows than the other cars can block."""
    home = circuit.course.recovery_poses[car.route.next_gate - 1] if car.route.gates else circuit.grid[car.entry.slot]
    yield home
    road = circuit.road
    _, distance, _ = road.find(*home[:3])
    for row in range(1, 2 * MAX_CARS + 1):
        for offset in (0.0, LANE_GAP, -LANE_GAP):
            pose = road.pose_at(distance - row * ROW_GAP, offset)
            station = road.station_at(distance - row * ROW_GAP)
            if road.right_edge[station] + 1 <= offset <= road.left_edge[station] - 1:
                yield pose
