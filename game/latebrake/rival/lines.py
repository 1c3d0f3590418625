"""The lines round a circuit, which are the same for every car: the racing line, one each side of it, and the pit's."""

import math
from copy import copy
from functools import lru_cache

import numpy as np

from latebrake.driving.limits import FASTEST
from latebrake.rival.hairpins import TURNING_RADIUS, turnable_line
from latebrake.rival.pit_line import pit_line, speed_caps
from latebrake.rival.racing_line import corridor, hairpins_of, racing_line
from latebrake.storage.cache import Arrays, cached
from latebrake.track.circuit import Circuit
from latebrake.track.geometry import Floats, bends, smooth_floor
from latebrake.track.road import Road

LANE_GAP = 3.0  # m between the middles of two cars side by side
SLACK = 0.3  # m of freedom that the narrowest lane keeps
SWERVE_M = 12.0
VERGE = 0.8  # m off the road


class Line:
    """As plain lists by station, which one car reads far faster than arrays."""

    def __init__(self, road: Road, offsets: Floats, caps: Floats | float = FASTEST) -> None:
        self.road, self.caps = road, caps
        self.points = points = road.beside(offsets)
        chords = np.roll(points, -1, axis=0) - np.roll(points, 1, axis=0)
        steps, curvatures = bends(points)
        self.offsets: list[float] = offsets.tolist()
        self.headings: list[float] = np.arctan2(chords[:, 1], chords[:, 0]).tolist()
        self.curvatures: list[float] = curvatures.tolist()
        self.steps: list[float] = steps.tolist()


class Lines:
    def __init__(self, circuit: Circuit, edge_margin: float) -> None:
        road, offsets = _as_driven(circuit), _other_lines(circuit)
        self.ideal = Line(road, racing_line(circuit, edge_margin))
        self.right, self.left = Line(road, offsets["right"]), Line(road, offsets["left"])
        self.pit = Line(road, offsets["pit"], speed_caps(circuit))
        # How far traffic may push a driver: the corridor, without the corners that no car could follow at speed.
        right, left = corridor(circuit, edge_margin)
        reach = round(SWERVE_M / road.spacing)
        self.rightmost: list[float] = (offsets["right"] - smooth_floor(offsets["right"] - right, reach)).tolist()
        self.leftmost: list[float] = (offsets["left"] + smooth_floor(left - offsets["left"], reach)).tolist()
        self.verges = np.column_stack(corridor(circuit, -VERGE))  # and at a creep
        self.run_off = np.abs(np.column_stack(corridor(circuit, -np.inf)) - np.column_stack((right, left)))
        self.pit_distance = road.find(*circuit.pit_boxes[0].centre[:3])[1] if circuit.pit_boxes else 0.0
        is_narrow = hairpins_of(circuit).shares > 0.02
        self.is_single_file: list[bool] = is_narrow.tolist() if is_narrow.any() else []  # empty is quicker
        self.directions = [(math.cos(heading), math.sin(heading)) for heading in self.ideal.headings]
        self.banks: list[float] = road.banks.tolist()


lines_of = lru_cache(maxsize=2)(Lines)


def _as_driven(circuit: Circuit) -> Road:
    """Where a hairpin's line leaves the road, it is driven as dirt."""
    road, (line, shares) = copy(circuit.road), hairpins_of(circuit)
    road.dirt = road.dirt | ((shares > 0) & ((line < road.right_edge) | (line > road.left_edge)))
    return road


@lru_cache(maxsize=1)
def _other_lines(circuit: Circuit) -> Arrays:
    def work_out() -> Arrays:
        right, left = corridor(circuit)
        half_gap = smooth_floor(np.minimum(LANE_GAP / 2, (left - right) / 2 - SLACK), 8)
        divider = turnable_line(circuit.road, (right + half_gap, left - half_gap), TURNING_RADIUS + LANE_GAP / 2)
        pit = pit_line(circuit, racing_line(circuit), right, left)
        return {"right": divider - half_gap, "left": divider + half_gap, "pit": pit}

    return cached("lines", [circuit.exact_layout], work_out)
