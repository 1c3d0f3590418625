"""Who drives the career in its survey, and what they buy on the way."""

import math
import random
from dataclasses import replace

from latebrake import Race
from latebrake.api import Cars
from latebrake.career import garage
from latebrake.career.cups import Kind, all_events
from latebrake.career.event_races import car_for, event_circuit, event_plan
from latebrake.career.prize_giver import PrizeGiver
from latebrake.driving.controls import RELEASED
from latebrake.driving.setup import MAX_UPGRADE
from latebrake.loop import RaceLoop
from tests.career.hands import Hands
from tests.drifting_driver import DriftingDriver
from tests.pit_drivers import PittingKeyboardDriver
from tests.rival.traffic_drivers import SteersRound

LIFT_S, LIFT_WITHIN_S = 0.1, (1.0, 12.0)


class Seen(Race):
    """A loop that is running already, as a driver of the public API sees it."""

    def __init__(self, loop):
        self._loop, self._race, self.cars = loop, loop.race, Cars(loop)


class StopsOnce(PittingKeyboardDriver, SteersRound):
    def __init__(self, race, lane, car, **style):
        super().__init__(race, lane, math.inf, **style)
        self._own, self._half_way = car, car.route.laps_left * lane.road.length / 2

    def _decide(self, me):
        lane, car = self._lane, self._own
        is_far_from_lane = not -200 < lane.along(me.distance) < lane.length + 50
        self.is_served |= car.pit.is_served
        if is_far_from_lane:
            is_due = not self.is_served and car.metres_raced() > self._half_way - lane.road.length / 2
            self._after_s = 0 if is_due else math.inf
        return super()._decide(me)


class KeenDrifter(DriftingDriver):
    """It drifts the medium corners too."""

    slow, least_turn, flick_at = 28.0, math.radians(35), 0.8


def _at_the_keys(loop, driver):
    loop.sources[0] = lambda car: driver.controls() if loop.race.time >= 0 else RELEASED


def keyboard(loop, event, seed):
    if event.kind is Kind.DRIFT:
        _at_the_keys(loop, DriftingDriver(Seen(loop), seed=seed))
    elif event.needs_stop:
        _at_the_keys(loop, StopsOnce(Seen(loop), loop.race.circuit.pit_lane, loop.race.cars[0], seed=seed))
    else:
        _at_the_keys(loop, SteersRound(Seen(loop), seed=seed))


def expert(loop, event, seed):
    """The autopilot at the expert level. It cannot drift, and is always the same, so the seed makes it lift once."""
    if event.kind is Kind.DRIFT:
        _at_the_keys(loop, KeenDrifter(Seen(loop), seed=seed))
        return
    Hands(loop)
    steer, lift_at_s = loop.sources[0], random.Random(seed).uniform(*LIFT_WITHIN_S)

    def with_a_lift(car):
        controls = steer(car)
        return controls._replace(throttle=0.0) if 0 <= loop.race.time - lift_at_s < LIFT_S else controls

    loop.sources[0] = with_a_lift


def follow_advice(event, profile):
    """As far as the credits go: the car that suits, and parts to match the rivals'."""
    if event.is_loaned:
        return profile
    profile = garage.choose_car(garage.buy_car(profile, event.car), event.car)
    model = car_for(profile, event).model
    for _ in range(event.parts):
        for part in garage.parts_to_buy(profile.owned(model), event):
            profile = garage.buy_upgrade(profile, model, part)
    return profile


def shop_for(event, profile):
    """Follow the advice, and tune the car further with whatever is not being saved for the next car."""
    profile = follow_advice(event, profile)
    wanted = (each.setup.design for each in all_events() if not (each.is_loaned or profile.owned(each.car)))
    saved = next((design.price for design in wanted), 0)
    spare = replace(profile, credits=max(profile.credits - saved, 0))
    spent = follow_advice(replace(event, parts=MAX_UPGRADE), spare)
    return replace(spent, credits=profile.credits - spare.credits + spent.credits)


def enter(event, store, entrant, seed):
    """Shop, drive and be paid as in the game. Returns the award, and the player's car after the race."""
    circuit, car = event_circuit(event), car_for(store.update(lambda profile: shop_for(event, profile)), event)
    loop = RaceLoop(circuit, event_plan(event, circuit, car))
    prize_giver = PrizeGiver(loop, 0, store, event)
    entrant(loop, event, seed)
    while prize_giver.award is None:
        loop.tick()
        assert loop.race.time < 1800, f"{event.id} never ends with seed {seed}"
    return prize_giver.award, loop.race.cars[0]
