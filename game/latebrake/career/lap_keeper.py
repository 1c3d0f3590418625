"""Keeps the player's best flying lap, its ghost and the best sectors."""

import base64
from array import array
from concurrent.futures import ThreadPoolExecutor

from latebrake.career.prize_giver import PrizeGiver
from latebrake.career.profile import Profile, Record
from latebrake.career.records import record_for, with_lap
from latebrake.loop import RaceLoop
from latebrake.race.events import Event, EventKind
from latebrake.race.race import Race
from latebrake.race.view import view_of_car
from latebrake.replay.channels import sample_of
from latebrake.replay.ghost import MAX_LAP_S, Ghost, GhostFile
from latebrake.replay.ghost_folder import own_ghost_store
from latebrake.replay.poses import SAMPLE_TICKS, PoseTrack
from latebrake.storage.store import Store


class LapKeeper:
    """A lap counts if the player drove it from line to line with no recovery, and is saved as it is driven."""

    def __init__(self, loop: RaceLoop, prize_giver: PrizeGiver, store: Store[Profile]) -> None:
        race = loop.race
        self._prize_giver, self._store, self._circuit = prize_giver, store, race.circuit
        self._key = (race.circuit.fingerprint, race.plan.mode, race.plan.entries[prize_giver.seat].car.model)
        self.record = record_for(store.value, *self._key)
        self.ghost_store = self._find_ghost(self.record)
        self.ghost = self.ghost_store.value.ghost  # of the best lap
        self._saver = ThreadPoolExecutor(max_workers=1)
        self._begin(race)
        loop.after_tick.append(self._watch)
        loop.on_restart.append(self._begin)

    def close(self) -> None:
        """Wait until every lap that counts is on disk, or cannot be."""
        self._saver.shutdown()
        self.ghost_store.flush()

    def _find_ghost(self, record: Record | None) -> Store[GhostFile]:
        layout, mode, model = self._key
        return own_ghost_store(self._circuit.name, f"{mode}-{model}-{layout[:8]}", record.lap_s if record else None)

    def _begin(self, race: Race) -> None:
        self._car = race.cars[self._prize_giver.seat]
        self._is_clean = False  # the lap in progress
        self._samples = array("d")
        self._first_tick, self._first_sample_s = 0, 0.0
        self.has_new_record = False  # in this race

    def _watch(self, race: Race, events: list[Event]) -> None:
        car = self._car
        for kind, index, _ in events:
            if index == car.index and kind is EventKind.RECOVERY:
                self._is_clean = False
            elif index == car.index and kind is EventKind.LAP:
                self._cross_line(race)
        is_due = self._is_clean and (race.ticks - self._first_tick) % SAMPLE_TICKS == 0
        if is_due and car.timing.lap_time(race.time) <= MAX_LAP_S:
            self._samples.extend(sample_of(view_of_car(race, car.index)))

    def _cross_line(self, race: Race) -> None:
        if self._is_clean and self._prize_giver.is_own_drive:
            self._keep_lap()
        self._is_clean, self._samples = not self._car.route.complete, array("d")
        self._first_tick, self._first_sample_s = race.ticks, round(self._car.timing.lap_time(race.time), 4)

    def _keep_lap(self) -> None:
        circuit, timing, before = self._circuit, self._car.timing, self.record
        sectors_s = tuple(round(sector, 3) for sector in timing.sectors_s[-len(circuit.course.sector_ends) :])
        lap = Record(circuit.path or circuit.name, *self._key, round(timing.laps_s[-1], 3), sectors_s)
        self.record = before.merged(lap) if before else lap
        self.has_new_record |= before is None or lap.lap_s < before.lap_s
        if lap.lap_s < (self.ghost.lap_s if self.ghost else MAX_LAP_S):
            track = PoseTrack.of(self._samples, cars=1)
            poses = len(track), base64.b64encode(track.to_bytes()).decode()
            car = self._car.entry.car
            self.ghost = Ghost(circuit.name, lap.layout, lap.mode, car, lap.lap_s, self._first_sample_s, *poses)
            self._saver.submit(self._save_ghost, self.ghost, before)
        if self.record != before:
            self._saver.submit(self._store.update, lambda profile: with_lap(profile, lap))

    def _save_ghost(self, ghost: Ghost, old_record: Record | None) -> None:
        self.ghost_store = self._find_ghost(old_record)  # a friend's may have been put in its place meanwhile
        self.ghost_store.update(lambda file: file.with_faster(ghost))
