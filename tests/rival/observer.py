"""Watches a race as a spectator would: from where the cars are and what they do, never from what a driver meant."""

import math
from collections import Counter
from dataclasses import dataclass, field
from itertools import combinations

GLANCE_TICKS = 12
OPENING_S = 15.0
LASTING_S = 5.0
AFTERMATH_S = 6.0  # for which one mistake is still the same one, and a pass on its maker is a gift
SHOVED_S = 2.0  # after a knock, for which a car's troubles are not its driver's
OFF = 0.9  # m from the edge to the middle of a car with all four wheels beyond it
SPUN, SLIDING = math.radians(80), math.radians(24)


def trouble_of(car):
    """What a spectator would point at."""
    motion, handling, where = car.motion, car.handling, car.where
    _, _, east, north = where.road.frames[where.station]
    if motion.nose_x * east + motion.nose_y * north < math.cos(SPUN):
        return "spin"
    if motion.speed < 6:
        return None
    road = where.road
    if not road.right_edge[where.station] - OFF < where.offset < road.left_edge[where.station] + OFF:
        return "off"
    if abs(motion.slip_angle) > SLIDING:
        return "slide"
    is_smoking = car.controls.brake > 0.8 and max(handling.scrubs(motion, car.controls)) > 0.9
    return "lock-up" if is_smoking and not handling.surface.on_dirt else None


@dataclass
class Observer:
    """Call `note` after every tick of the core race."""

    race: object
    counts: Counter = field(default_factory=Counter)
    mistakes: list = field(default_factory=list)  # of [time, car, kind], each by the worst that came of it

    def __post_init__(self):
        cars = self.race.cars
        self._leads = {(a, b): a.entry.slot < b.entry.slot for a, b in combinations(cars, 2)}
        self._swapped = {}  # when, and whether it was a gift
        self._knocked_at, self._troubled_at = (dict.fromkeys(cars, -math.inf) for _ in range(2))
        self._latest = {}

    def note(self, events):
        race = self.race
        for kind, car, _ in events:
            self.counts[kind] += 1
            if kind == "impact":
                self._knocked_at[race.cars[car]] = race.time
        if race.ticks % GLANCE_TICKS == 0 and race.time > 0:
            racing = [car for car in race.cars if not car.route.complete]
            for car in racing:
                self._watch_car(car)
            self._watch_order({car: car.metres_raced() for car in racing})

    def _watch_car(self, car):
        now = self.race.time
        if not (kind := trouble_of(car)):
            return
        if now - self._troubled_at[car] > AFTERMATH_S:
            self._latest[car] = [now, car.index, kind]
            if now - self._knocked_at[car] > SHOVED_S:
                self.mistakes.append(self._latest[car])
        self._troubled_at[car] = now
        self._latest[car][2] = max(self._latest[car][2], kind, key=("lock-up", "slide", "off", "spin").index)

    def _watch_order(self, metres):
        now = self.race.time
        for pair, led in self._leads.items():
            a, b = pair
            is_settled = a not in metres or b not in metres
            if not is_settled and (metres[a] > metres[b]) == led:
                self._swapped.pop(pair, None)
            elif pair not in self._swapped:
                if not is_settled:
                    self._swapped[pair] = now, now - self._troubled_at[a if led else b] < AFTERMATH_S
            elif is_settled or now - self._swapped[pair][0] >= LASTING_S:
                when, is_gift = self._swapped.pop(pair)
                self._leads[pair] = not led
                self.counts["passes"] += when > OPENING_S
                self.counts["earned"] += when > OPENING_S and not is_gift

    def places_changed(self):
        order = self.race.order()
        return sum(abs(place - car.entry.slot) for place, car in enumerate(order)) / len(order)
