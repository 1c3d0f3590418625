"""Records one car's flying laps, to make ghosts of them."""

import base64
from array import array
from collections.abc import Callable

from latebrake.race.events import Event, EventKind
from latebrake.race.race import Race
from latebrake.race.view import view_of_car
from latebrake.replay.channels import sample_of
from latebrake.replay.ghost import MAX_LAP_S, Ghost
from latebrake.replay.poses import SAMPLE_TICKS, PoseTrack


class LapRecorder:
    """Call `watch` after each tick. It calls `on_lap` at the end of a lap from line to line with no time added."""

    def __init__(self, race: Race, seat: int, on_lap: Callable[[], object]) -> None:
        self._race, self._car, self._on_lap = race, race.cars[seat], on_lap
        self._is_clean = False  # the lap in progress
        self._samples = array("d")
        self._first_tick, self._first_sample_s = 0, 0.0

    def watch(self, race: Race, events: list[Event]) -> None:
        car = self._car
        for kind, index, _ in events:
            if index == car.index and kind in (EventKind.RECOVERY, EventKind.PENALTY):
                self._is_clean = False
            elif index == car.index and kind is EventKind.LAP:
                self._cross_line(race)
        is_due = self._is_clean and (race.ticks - self._first_tick) % SAMPLE_TICKS == 0
        if is_due and car.timing.lap_time(race.time) <= MAX_LAP_S:
            self._samples.extend(sample_of(view_of_car(race, car.index)))

    def _cross_line(self, race: Race) -> None:
        if self._is_clean:
            self._on_lap()
        self._is_clean, self._samples = not self._car.route.complete, array("d")
        self._first_tick, self._first_sample_s = race.ticks, round(self._car.timing.lap_time(race.time), 4)

    def ghost(self) -> Ghost:
        """During `on_lap`, for a lap of up to MAX_LAP_S."""
        circuit, car, track = self._race.circuit, self._car, PoseTrack.of(self._samples, cars=1)
        poses = len(track), base64.b64encode(track.to_bytes()).decode()
        times = round(car.timing.laps_s[-1], 3), self._first_sample_s
        driven = self._race.plan.mode, car.entry.car
        layout, weather = circuit.fingerprint, self._race.plan.conditions.weather
        return Ghost(circuit.name, layout, *driven, *times, *poses, reverse=circuit.is_reversed, weather=weather)
