"""Racing a ghost: where it is, and how far ahead in time."""

import numpy as np

from latebrake.race.car import Car
from latebrake.race.view import CarView
from latebrake.replay.channels import STEPS
from latebrake.replay.ghost import Ghost
from latebrake.replay.poses import SAMPLE_S
from latebrake.track.circuit import Circuit


class GhostChase:
    """The ghost sets off each time that its chaser crosses the line. It can be slowed evenly, to take `lap_s`."""

    def __init__(self, ghost: Ghost, circuit: Circuit, lap_s: float | None = None) -> None:
        self.ghost, self._circuit = ghost, circuit
        self._stretch = (lap_s or ghost.lap_s) / ghost.lap_s
        self._times = self._stretch * np.append(ghost.first_sample_s + SAMPLE_S * np.arange(ghost.samples), ghost.lap_s)
        metres = self._metres_from_line()
        self._metres = np.maximum.accumulate([*metres, metres[0] + circuit.road.length])

    def _metres_from_line(self) -> list[float]:
        road = self._circuit.road
        points = (self.ghost.track.steps[:, 0, :3] / STEPS[:3]).tolist()
        station, last, metres = road.nearest_station(*points[0]), self._circuit.course.distances[-1], [0.0]
        for x, y, _ in points:
            station, distance, _ = road.locate(x, y, station)
            metres.append(metres[-1] + road.gap(last, distance))
            last = distance
        return metres[1:]

    def view(self, chaser: Car, race_time: float) -> CarView | None:
        """None while it is not on a lap."""
        seconds = chaser.timing.lap_time(race_time)
        if not _is_on_flying_lap(chaser) or seconds > self._times[-2]:
            return None
        return self.ghost.track.views_at(seconds / self._stretch - self.ghost.first_sample_s)[0]

    def delta(self, chaser: Car, race_time: float) -> float | None:
        """Seconds behind the ghost at this point of the lap; negative when ahead."""
        if not _is_on_flying_lap(chaser):
            return None
        metres = chaser.metres_raced() - chaser.route.laps * self._circuit.road.length
        return chaser.timing.lap_time(race_time) - float(np.interp(metres, self._metres, self._times))


def _is_on_flying_lap(car: Car) -> bool:
    return car.route.laps > 0 and not car.route.complete
