"""Keeps the player's best flying lap, its ghost and the best sectors."""

import base64
from concurrent.futures import ThreadPoolExecutor

from latebrake.career.prize_giver import PrizeGiver
from latebrake.career.profile import Profile, Record
from latebrake.career.records import record_for, with_lap
from latebrake.race.events import Event, EventKind
from latebrake.race.loop import RaceLoop
from latebrake.race.race import Race
from latebrake.race.view import view_of
from latebrake.replay.ghost import MAX_LAP_S, Ghost, own_ghost_store
from latebrake.replay.poses import SAMPLE_S, SAMPLE_TICKS, PoseTrack, Sample, sample_of
from latebrake.storage.store import Store


class LapKeeper:
    """A lap counts if the player drove it from line to line with no recovery.

    Alone on the circuit it is saved at once. In a race it is saved at the finish, like an award.
    """

    def __init__(self, loop: RaceLoop, prize_giver: PrizeGiver, store: Store[Profile]) -> None:
        circuit, options = loop.race.circuit, loop.race.options
        self._prize_giver, self._store = prize_giver, store
        self._key = (circuit.fingerprint, options.mode, options.car.model)
        self.ghost_store = own_ghost_store(circuit, options.mode, options.car.model)
        self.ghost = self.ghost_store.value.ghost  # of the best lap
        self.record = record_for(store.value, *self._key)
        self._saver = ThreadPoolExecutor(max_workers=1)
        self._begin(loop.race)
        loop.after_tick.append(self._watch)

    def close(self) -> None:
        """Wait until every lap that counts is on disk."""
        self._saver.shutdown()

    def _begin(self, race: Race) -> None:
        self._race = race
        self._samples: list[list[Sample]] | None = None  # None on a lap that cannot count
        self._first_tick, self._first_sample_s = 0, 0.0
        self._waiting: list[tuple[Record, Ghost]] = []
        self.has_new_record = False  # in this race

    def _watch(self, race: Race, events: list[Event]) -> None:
        if race is not self._race:
            self._begin(race)
        for kind, car, _ in events:
            if car == 0 and kind is EventKind.RECOVERY:
                self._samples = None
            elif car == 0 and kind is EventKind.LAP:
                self._cross_line(race)
        if self._samples is not None and (race.ticks - self._first_tick) % SAMPLE_TICKS == 0:
            self._samples.append([sample_of(view_of(race.player))])
            if len(self._samples) * SAMPLE_S > MAX_LAP_S - 1:
                self._samples = None

    def _cross_line(self, race: Race) -> None:
        player = race.player
        if not self._prize_giver.is_own_drive:
            return
        if self._samples:
            self._waiting.append(self._lap(race, PoseTrack.of(self._samples)))
        while self._waiting and (player.route.complete or not race.options.rivals):
            self._keep(*self._waiting.pop(0))
        self._samples = None if player.route.complete else []
        self._first_tick, self._first_sample_s = race.ticks, round(player.timing.lap_time(race.time), 4)

    def _lap(self, race: Race, track: PoseTrack) -> tuple[Record, Ghost]:
        circuit, options, timing = race.circuit, race.options, race.player.timing
        lap_s = round(timing.laps_s[-1], 3)
        sectors_s = tuple(round(sector, 3) for sector in timing.sectors_s[-len(circuit.sector_ends) :])
        source = circuit.path or circuit.name
        poses = base64.b64encode(track.to_bytes()).decode()
        return Record(source, *self._key, lap_s, sectors_s), Ghost(
            circuit.name, circuit.fingerprint, options.mode, options.car, lap_s, self._first_sample_s, len(track), poses
        )

    def _keep(self, lap: Record, ghost: Ghost) -> None:
        best = self.record.merged(lap) if self.record else lap
        self.has_new_record |= self.record is None or lap.lap_s < self.record.lap_s
        if self.ghost is None or ghost.lap_s < self.ghost.lap_s:
            self.ghost = ghost
            self._saver.submit(self.ghost_store.update, lambda file: file.with_faster(ghost))
        if best != self.record:
            self.record = best
            self._saver.submit(self._store.update, lambda profile: with_lap(profile, lap))
