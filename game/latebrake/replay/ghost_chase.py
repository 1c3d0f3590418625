"""Racing a ghost: where it is, and how far ahead in time."""

import numpy as np

from latebrake.race.race import Race
from latebrake.race.view import CarView
from latebrake.replay.ghost import Ghost
from latebrake.replay.poses import SAMPLE_S, STEPS
from latebrake.track.circuit import Circuit


class GhostChase:
    """The ghost sets off each time that the player crosses the line."""

    def __init__(self, ghost: Ghost, circuit: Circuit) -> None:
        self.ghost, self._circuit = ghost, circuit
        self._times = np.append(ghost.first_sample_s + SAMPLE_S * np.arange(ghost.samples), ghost.lap_s)
        metres = self._metres_from_line()
        self._metres = np.maximum.accumulate([*metres, metres[0] + circuit.road.length])

    def _metres_from_line(self) -> list[float]:
        road = self._circuit.road
        points = (self.ghost.track.steps[:, 0, :3] / STEPS[:3]).tolist()
        station, last, metres = road.nearest_station(*points[0]), self._circuit.gate_distances[-1], [0.0]
        for x, y, _ in points:
            station, distance, _ = road.locate(x, y, station)
            metres.append(metres[-1] + road.gap(last, distance))
            last = distance
        return metres[1:]

    def view(self, race: Race, behind_s: float = 0.0) -> CarView | None:
        """The ghost as it was `behind_s` before the last tick; None while it is not on a lap."""
        seconds = race.player.timing.lap_time(race.time) - behind_s
        if not is_on_flying_lap(race) or seconds > self._times[-2]:
            return None
        return self.ghost.track.views_at(seconds - self.ghost.first_sample_s)[0]

    def delta(self, race: Race) -> float | None:
        """Seconds behind the ghost at this point of the lap; negative when ahead."""
        if not is_on_flying_lap(race):
            return None
        player, road, gates = race.player, self._circuit.road, self._circuit.gate_distances
        _, distance, _ = road.locate(player.motion.x, player.motion.y, player.whereabouts.station)
        # Measured back from the next gate, so that neither the line nor a shortcut makes it jump.
        gate = gates[player.route.next_gate]
        metres = road.length - (gates[-1] - gate) % road.length - max(road.gap(distance, gate), 0.0)
        return player.timing.lap_time(race.time) - float(np.interp(metres, self._metres, self._times))


def is_on_flying_lap(race: Race) -> bool:
    return race.player.route.laps > 0 and not race.player.route.complete
