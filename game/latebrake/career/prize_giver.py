"""Decides whether a finish is the player's own, and awards it once."""

from latebrake.career.awards import Award, award_between, race_money, with_credits, with_finish
from latebrake.career.cups import CareerEvent, Kind
from latebrake.career.medals import medal_times
from latebrake.career.profile import Finish, Profile
from latebrake.race.events import Event
from latebrake.race.loop import RaceLoop
from latebrake.race.race import Race
from latebrake.race.standings import is_place_final, standings
from latebrake.storage.store import Store


class PrizeGiver:
    """Only a screen on which a person drives makes one, so no headless run, scenario or replay earns anything."""

    def __init__(self, loop: RaceLoop, store: Store[Profile], event: CareerEvent | None = None) -> None:
        self._loop, self._store, self._event = loop, store, event
        self.awards: list[Award] = []  # one for each finish, through restarts
        self._begin(loop.race)
        loop.after_tick.append(self._watch)

    def _begin(self, race: Race) -> None:
        self._race = race
        self.is_own_drive = not race.options.autopilot  # so far, in this race
        self.award: Award | None = None

    def _watch(self, race: Race, _events: list[Event]) -> None:
        if race is not self._race:
            self._begin(race)
        player = race.player
        if not player.route.complete:
            # A paid recovery is the only teleport that a person can ask for.
            self.is_own_drive &= not player.self_driving and player.chassis.teleports == player.route.attempts
        elif self.is_own_drive and self.award is None and is_place_final(race, player):
            self.award = self._pay(race)
            self.awards.append(self.award)

    def settle(self) -> None:
        """Call before leaving. A finish whose place waits on a penalty is not lost: the others drive on, unseen."""
        race = self._loop.race
        while race.player.route.complete and not is_place_final(race, race.player):
            self._loop.tick()

    def _pay(self, race: Race) -> Award:
        options, event, order = race.options, self._event, standings(race)
        place = order.index(race.player) + 1
        money = race_money(options.laps * race.circuit.length, len(order) - place, options.difficulty)
        if event is None:
            self._store.update(lambda profile: with_credits(profile, money))
            return Award(money)
        if event.kind is Kind.TRIAL:
            lap_s = round(min(race.player.timing.laps_s[1:]), 3)
            finish = Finish(medal_times()[event.id].place_of(lap_s), lap_s=lap_s)
        else:
            finish = Finish(place, tuple(car.entrant.name for car in order))
        before = self._store.load()
        after = self._store.update(lambda profile: with_finish(with_credits(profile, money), event, finish))
        return award_between(before, after, event, finish)
