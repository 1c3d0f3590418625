"""Keeps the player's best flying lap, its ghost and the best sectors."""

from concurrent.futures import ThreadPoolExecutor

from latebrake.career.prize_giver import PrizeGiver
from latebrake.career.profile import Profile, Record
from latebrake.career.records import record_for, with_lap
from latebrake.driving.weather import Weather
from latebrake.loop import RaceLoop
from latebrake.race.events import Event
from latebrake.race.race import Race
from latebrake.replay.ghost import MAX_LAP_S, Ghost, GhostFile
from latebrake.replay.ghost_folder import own_ghost_store
from latebrake.replay.lap_recorder import LapRecorder
from latebrake.storage.store import Store


class LapKeeper:
    """A lap counts if the player drove it from line to line with no recovery, and is saved as it is driven."""

    def __init__(self, loop: RaceLoop, prize_giver: PrizeGiver, store: Store[Profile]) -> None:
        race = loop.race
        self._prize_giver, self._store, self._circuit = prize_giver, store, race.circuit
        self._key = (race.circuit.fingerprint, race.plan.mode, race.plan.entries[prize_giver.seat].car.model)
        self._weather = race.plan.conditions.weather
        self.record = record_for(store.value, *self._key, self._weather)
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
        ending = f"{mode}-{model}-{layout[:8]}" + f"-{self._weather}" * (self._weather is not Weather.DRY)
        return own_ghost_store(self._circuit.name, ending, record.lap_s if record else None)

    def _begin(self, race: Race) -> None:
        self._car = race.cars[self._prize_giver.seat]
        self._recorder = LapRecorder(race, self._car.index, self._keep_lap)
        self.has_new_record = False  # in this race

    def _watch(self, race: Race, events: list[Event]) -> None:
        self._recorder.watch(race, events)

    def _keep_lap(self) -> None:
        if not self._prize_giver.is_own_drive:
            return
        circuit, timing, before = self._circuit, self._car.timing, self.record
        sectors_s = tuple(round(sector, 3) for sector in timing.sectors_s[-len(circuit.course.sector_ends) :])
        lap_s = round(timing.laps_s[-1], 3)
        lap = Record(circuit.path or circuit.name, *self._key, lap_s, sectors_s, circuit.is_reversed, self._weather)
        self.record = before.merged(lap) if before else lap
        self.has_new_record |= before is None or lap.lap_s < before.lap_s
        if lap.lap_s < (self.ghost.lap_s if self.ghost else MAX_LAP_S):
            self.ghost = self._recorder.ghost().carrying(circuit)
            self._saver.submit(self._save_ghost, self.ghost, before)
        if self.record != before:
            self._saver.submit(self._store.update, lambda profile: with_lap(profile, lap))

    def _save_ghost(self, ghost: Ghost, old_record: Record | None) -> None:
        self.ghost_store = self._find_ghost(old_record)  # a friend's may have been put in its place meanwhile
        self.ghost_store.update(lambda file: file.with_faster(ghost))
