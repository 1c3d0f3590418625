"""Whether a pit stop pays, and on which lap."""

import math

import numpy as np

from latebrake.driving.handling import Handling
from latebrake.driving.tyres import worn_grip
from latebrake.race.car import Car
from latebrake.rival.lanes import Lanes
from latebrake.state import Stateful, record
from latebrake.track.geometry import Floats

# How much of a lap's time scales with cornering speed and with motor force, fitted to long runs by the autopilot.
CORNERING, ACCELERATING = 0.85, 0.2
USUAL_WEAR = 0.0012  # each second, until a lap has shown better
AS_NEW = 0.1  # the wear up to which an undamaged car needs no thought
HORIZON = 100  # laps


def grip_pace(handling: Handling, grip: float) -> float:
    """The share of a fresh car's cornering speed that is left with this much grip."""
    held = grip * handling.spare_grip
    return (math.sqrt(held) if held < 1.0 else 1.0) * (0.85 + 0.15 * grip)


@record
class Strategy(Stateful):
    """Asked once a lap, on the way to the pits."""

    _last_lap: int = -2
    _last_wear: float = 0.0
    _wear_a_lap: float = 0.0

    def calls_in(self, car: Car, lanes: Lanes) -> bool:
        handling, route = car.handling, car.route
        wear, length = handling.tyres.wear, car.where.road.length
        # The laps that will have been driven at the box, which may be on either side of the lap line.
        lap = round((car.metres_raced() + (lanes.pit_distance - car.where.distance) % length) / length - 0.01)
        if lap == self._last_lap + 1 and self._last_wear < wear < 1.0:
            self._wear_a_lap = wear - self._last_wear
        self._last_lap, self._last_wear = lap, wear
        laps = min(route.laps_left - (lap - route.laps), HORIZON)
        if route.complete or laps < 1 or (wear < AS_NEW and not handling.damage.amount):
            return False
        wears = (self._wear_a_lap or USUAL_WEAR * lanes.rough_lap_s) * (np.arange(laps) + 0.5)
        fresh = lanes.rough_lap_s * _losses(handling, wears, 1.0, 1.0)
        worn = lanes.rough_lap_s * _losses(
            handling, wear + wears, handling.damage.grip_factor, handling.damage.motor_factor
        )
        return is_best_now(worn, fresh, lanes.pit_cost_s)


def _losses(handling: Handling, wears: Floats, grip: float, motor: float) -> Floats:
    """The share by which each lap is slower than a fresh car's."""
    paces = np.array([grip_pace(handling, grip * worn_grip(wear)) for wear in wears.tolist()])
    losses: Floats = CORNERING * (1.0 / paces - 1.0) + ACCELERATING * (1.0 - motor)
    return losses


def is_best_now(worn: Floats, fresh: Floats, stop_s: float) -> bool:
    """Whether the quickest way to the flag begins with a stop. The arrays have the seconds lost on each lap to come."""
    stints, staying_out = np.r_[0, fresh.cumsum()], np.r_[0, worn.cumsum()]
    after_stop = np.zeros(len(stints))  # for each number of laps: the least lost from a stop to the flag
    for laps in range(1, len(stints)):
        after_stop[laps] = stop_s + (stints[1 : laps + 1] + after_stop[:laps][::-1]).min()
    return bool((staying_out + after_stop[::-1]).argmin() == 0)
