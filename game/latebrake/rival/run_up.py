"""Where a time trial's flying run-up begins."""

import math
from dataclasses import replace

import numpy as np

from latebrake.driving.models import handling_of
from latebrake.race.plan import RacePlan
from latebrake.race.rolling_start import RollingStart
from latebrake.rival.driving_line import DrivingLine, driving_line
from latebrake.track.circuit import Circuit

LEAST_S, BEST_S, MOST_S = 2.2, 2.5, 4.0  # before the line
SETTLING_S = 0.7  # in which a player who has just been put down should have little to do
DEMAND_FOR_A_SECOND = 1.5  # m/s² of turning or braking that is as unwelcome as being a second off the best


def line_of(plan: RacePlan, circuit: Circuit) -> DrivingLine:
    """That of the first car."""
    entry = plan.entries[0]
    return driving_line(circuit, handling_of(entry.car, plan.mode, True, entry.assists, plan.conditions.weather).limits)


def with_run_up(plan: RacePlan, circuit: Circuit) -> RacePlan:
    """For a car that is alone. Its first lap is only the run-up."""
    (entry,) = plan.entries
    return replace(plan, entries=(replace(entry, start=run_up(line_of(plan, circuit))),), countdown=0)


def run_up(line: DrivingLine) -> RollingStart:
    """On the line, at the speed of a lap that follows it, and at the calmest place a few seconds before the end."""
    road, speeds = line.road, line.lap_speeds
    to_go_s = np.cumsum((road.spacing / speeds)[::-1])[::-1]
    braking = np.maximum(speeds**2 - np.roll(speeds, -1) ** 2, 0) / (2 * road.spacing)
    demand = speeds**2 * np.abs(line.curvature) + braking

    def cost(station: int) -> float:
        settling = demand[station:][to_go_s[station:] > to_go_s[station] - SETTLING_S]
        return float(settling.mean() + DEMAND_FOR_A_SECOND * abs(to_go_s[station] - BEST_S))

    first, last = (max(int((to_go_s > seconds).sum()), road.count // 2) for seconds in (MOST_S, LEAST_S))
    return start_on(line, min(range(first, last + 1), key=cost))


def start_on(line: DrivingLine, station: int) -> RollingStart:
    road = line.road
    east, north, _ = line.points[(station + 1) % road.count] - line.points[station - 1]
    turn = math.atan2(north, east) - math.atan2(*road.tangents[station][::-1])
    return RollingStart(
        station * road.spacing,
        float(line.offsets[station]),
        math.remainder(turn, math.tau),
        float(line.lap_speeds[station]),
    )
