"""Decides whether a finish is the player's own, and awards it once."""

from latebrake.career.awards import Award, award_between, drift_money, race_money, with_credits, with_finish
from latebrake.career.cups import CareerEvent, Kind
from latebrake.career.drift_scores import place_of
from latebrake.career.medals import medal_times
from latebrake.career.profile import Finish, Profile
from latebrake.career.records import with_score
from latebrake.loop import RaceLoop
from latebrake.race.events import Event
from latebrake.race.plan import Contest
from latebrake.race.race import Race
from latebrake.race.timing import best_lap
from latebrake.race.view import view_of
from latebrake.storage.store import Store


class PrizeGiver:
    """Only a screen on which a person drives makes one, so no headless run, scenario or replay earns anything."""

    def __init__(self, loop: RaceLoop, seat: int, store: Store[Profile], event: CareerEvent | None = None) -> None:
        """`seat` is the car of the profile's owner."""
        self._loop, self.seat, self._store, self._event = loop, seat, store, event
        self.awards: list[Award] = []  # one for each finish, through restarts
        self._begin(loop.race)
        loop.after_tick.append(self._watch)
        loop.on_restart.append(self._begin)

    def _begin(self, race: Race) -> None:
        self._car = race.cars[self.seat]
        self.is_own_drive = True  # so far, in this race
        self.award: Award | None = None

    def _watch(self, race: Race, _events: list[Event]) -> None:
        car = self._car
        if not car.route.complete:
            # A paid recovery is the only teleport that a person can ask for.
            self.is_own_drive &= self.seat in self._loop.sources and car.teleports == car.route.attempts
        elif self.is_own_drive and self.award is None and view_of(race).is_place_final(self.seat):
            self.award = self._pay(race)
            self.awards.append(self.award)

    def settle(self) -> None:
        """Call before leaving. A finish whose place waits on a penalty is not lost: the others drive on, unseen."""
        while self._car.route.complete and self.is_own_drive and self.award is None:
            self._loop.tick()

    def _metres(self, race: Race) -> float:
        if race.plan.event is Contest.ELIMINATION:
            return max(self._car.metres_raced(), 0.0) * race.circuit.length / race.circuit.road.length
        return (race.plan.laps - race.plan.has_run_up) * race.circuit.length

    def _pay(self, race: Race) -> Award:
        if self._car.entry.car.own:  # a car file can say anything
            return Award(0)
        event, order = self._event, race.order()
        place = order.index(self._car) + 1
        beaten = [car.entry.level for car in order[place:] if not car.entry.is_person]
        money = race_money(self._metres(race), beaten, len(order))
        score, rules = self._car.drift.banked, race.plan
        if rules.event is Contest.DRIFT:
            place = place_of(score, race.circuit, rules.laps)
            money = drift_money(self._metres(race), place)

        def paid(profile: Profile) -> Profile:
            scored = with_score(profile, race.circuit, rules.mode, rules.laps, score, rules.conditions.weather)
            return with_credits(scored, money)

        if event is None:
            self._store.update(paid)
            return Award(money)
        before, finish = self._store.load(), self._finish(race, event, place)
        after = self._store.update(lambda profile: with_finish(paid(profile), event, finish))
        return award_between(before, after, event, finish)

    def _finish(self, race: Race, event: CareerEvent, place: int) -> Finish:
        if event.kind is Kind.TRIAL:
            lap_s = round(best_lap(self._car.timing.laps_s) or 0.0, 3)
            return Finish(medal_times()[event.id].place_of(lap_s), lap_s=lap_s)
        if event.kind is Kind.DRIFT:
            return Finish(place, score=self._car.drift.banked)
        return Finish(place, tuple(car.entry.name for car in race.order()))
