"""The ways round a circuit that a driver chooses between: each of its lines, with the speeds that one car can do."""

from functools import cached_property, lru_cache

import numpy as np

from latebrake.driving.limits import Limits, top_speed
from latebrake.race.plan import MAX_CARS
from latebrake.rival.corners import corners_ahead
from latebrake.rival.lines import Line, Lines, lines_of
from latebrake.rival.pit_line import stop_cost_s
from latebrake.rival.racing_line import EDGE_MARGIN
from latebrake.rival.speed_profile import SpeedProfile
from latebrake.storage.cache import Arrays, cached
from latebrake.track.circuit import Circuit
from latebrake.track.geometry import Floats
from latebrake.track.ground import Material


class Lane:
    def __init__(self, line: Line, car: Limits, limits: Floats) -> None:
        self._line, self._car = line, car
        self.offsets, self.headings = line.offsets, line.headings
        self.curvatures, self.steps = line.curvatures, line.steps
        self.limits: list[float] = limits.tolist()

    @cached_property
    def profile(self) -> SpeedProfile:
        profile = _profile(self._line, self._car)
        profile.limits = self.limits
        return profile


class Lanes:
    def __init__(self, circuit: Circuit, car: Limits, edge_margin: float) -> None:
        lines = lines_of(circuit, edge_margin)
        found = cached("speeds", [circuit.exact_layout, car, edge_margin], lambda: _speeds(lines, car))
        self.ideal = Lane(lines.ideal, car, found["ideal"])
        self.right, self.left = Lane(lines.right, car, found["right"]), Lane(lines.left, car, found["left"])
        self.pit = Lane(lines.pit, car, found["pit"])
        self.by_side = self.ideal, self.left, self.right  # by 0, +1 and −1
        self.flying_speeds: Floats = found["flying"]  # on the racing line
        self.rightmost, self.leftmost, self.verges = lines.rightmost, lines.leftmost, lines.verges
        self.is_single_file, self.directions, self.banks = lines.is_single_file, lines.directions, lines.banks
        steps, curvatures, fastest = np.array(self.ideal.steps), np.array(self.ideal.curvatures), top_speed(car)
        self.pit_distance, self.pit_cost_s = lines.pit_distance, stop_cost_s(circuit, steps / self.flying_speeds)
        self.corners = corners_ahead(circuit.road, found["ideal"], curvatures, lines.run_off, fastest)
        self.braking = car.braking(20.0, 0.0, Material.ASPHALT)
        self.rough_lap_s = float((steps / np.minimum(found["ideal"], fastest)).sum())


def _profile(line: Line, car: Limits) -> SpeedProfile:
    return SpeedProfile(line.points, car, line.road, line.caps)


def _speeds(lines: Lines, car: Limits) -> Arrays:
    by_name = {"ideal": lines.ideal, "right": lines.right, "left": lines.left, "pit": lines.pit}
    profiles = {name: _profile(line, car) for name, line in by_name.items()}
    return {name: np.array(each.limits) for name, each in profiles.items()} | {"flying": profiles["ideal"].speeds()}


_lanes = lru_cache(maxsize=MAX_CARS)(Lanes)


def lanes_for(circuit: Circuit, car: Limits, edge_margin: float = EDGE_MARGIN) -> Lanes:
    return _lanes(circuit, car, edge_margin)
