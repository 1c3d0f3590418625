"""Finds what is worth watching in a stretch of a recording."""

import math
from collections.abc import Iterator
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from latebrake.driving.damage import DAMAGING_HIT
from latebrake.driving.motion import TICK
from latebrake.race.events import Event, EventKind
from latebrake.race.pit import STOP_S
from latebrake.replay.channels import CHANNELS, STEPS
from latebrake.replay.poses import SAMPLE_S, SAMPLE_TICKS
from latebrake.replay.recording import Replay
from latebrake.replay.reel import REEL_TICKS
from latebrake.track.geometry import Floats

EVERY = 5  # of the recording's samples
BEAT_S = EVERY * SAMPLE_S
REEL_BEATS = REEL_TICKS // SAMPLE_TICKS // EVERY
COLUMNS = [CHANNELS.index(name) for name in ("x", "y", "z", "place", "laps", "on_limiter", "pit_s", "faded")]
ALONGSIDE = 12.0  # m, within which a change of places is a pass and not a penalty or a stop
HOLDS_BEATS = 4  # for which the order must stand before a pass and after it
CRASH = 0.6 * DAMAGING_HIT  # m/s


class Story(StrEnum):
    """Each has the words for a caption."""

    RUNNING = ""
    START = "The start"
    FIGHT = "Fight"
    PASS = "Pass"
    CRASH = "Crash"
    PIT_STOP = "Pit stop"
    OUT = "Knocked out"
    FINISH = "The finish"


class Highlight(NamedTuple):
    story: Story
    beat: int
    car: int
    size: float  # the place at stake, or the m/s of a crash


class Stretch(NamedTuple):
    """Its arrays have a row for each beat from `first`, and in that one for each car."""

    first: int
    positions: Floats
    places: Floats
    is_racing: Floats  # on the circuit, with the flag still to come
    highlights: list[Highlight]


class Highlights:
    """A beat is BEAT_S of the recording. Only the reels that are asked about are unpacked."""

    def __init__(self, replay: Replay) -> None:
        self._replay, self._plan = replay, replay.summary.plan
        self.beats = replay.summary.ticks // (SAMPLE_TICKS * EVERY) + 1
        self._reel = lru_cache(maxsize=5)(self._unpack)

    def _unpack(self, number: int) -> tuple[Floats, list[tuple[int, Event]]]:
        reel, start = self._replay.reel(number), number * REEL_TICKS
        events = [(math.ceil((start + tick) * TICK / BEAT_S), event) for tick, event in reel.events]
        return reel.poses.steps[::EVERY][:REEL_BEATS, :, COLUMNS] / STEPS[COLUMNS], events

    def between(self, first: int, last: int) -> Stretch:
        """From one beat up to another, as far as the recording has them."""
        first, last = max(first, 0), min(last, self.beats)
        reels = [self._reel(number) for number in range(first // REEL_BEATS, (last - 1) // REEL_BEATS + 1)]
        table = np.concatenate([samples for samples, _ in reels])[first % REEL_BEATS :][: last - first]
        positions, (places, laps, on_limiter, pit_s, faded) = table[..., :3], table[..., 3:].transpose(2, 0, 1)
        has_begun = (first + np.arange(len(table)))[:, None] * BEAT_S > self._plan.countdown
        is_home = laps >= (self._plan.laps_to_drive or math.inf)
        is_racing = has_begun & ~is_home & (on_limiter == 0) & (faded == 0)
        found = [*_passes(first, positions, places, is_racing)]
        for row, car in np.argwhere((pit_s[:-1] < STOP_S / 2) & (pit_s[1:] >= STOP_S / 2) & has_begun[1:]).tolist():
            found.append(Highlight(Story.PIT_STOP, first + row + 1, car, places.item(row, car)))
        crashes: dict[tuple[int, int], Highlight] = {}  # a car's hardest hit in each two seconds
        for beat, (kind, car, value) in (each for _, events in reels for each in events):
            if not first <= beat <= last:
                continue
            row = min(beat - first, len(table) - 1)
            if kind is EventKind.IMPACT and value >= CRASH and not is_home[row, car]:
                crash, key = Highlight(Story.CRASH, first + row, car, value), (beat // 8, car)
                crashes[key] = max(crash, crashes.get(key, crash), key=lambda each: each.size)
            elif kind in (EventKind.FINISH, EventKind.OUT):
                story = Story.FINISH if kind is EventKind.FINISH else Story.OUT
                found.append(Highlight(story, first + row, car, places.item(row, car)))
        return Stretch(first, positions, places, is_racing.astype(float), [*found, *crashes.values()])


def _passes(first: int, positions: Floats, places: Floats, is_racing: Floats) -> Iterator[Highlight]:
    is_ahead = places[:, :, None] < places[:, None, :]
    for row, car, other in np.argwhere(is_ahead[1:] & ~is_ahead[:-1]).tolist():
        before, after = is_ahead[max(row + 1 - HOLDS_BEATS, 0) : row + 1], is_ahead[row + 1 :][:HOLDS_BEATS]
        is_settled = after[:, car, other].all() and not before[:, car, other].any()
        is_close = math.dist(positions[row, car], positions[row, other]) < ALONGSIDE
        if is_settled and is_close and is_racing[row, car] and is_racing[row, other]:
            yield Highlight(Story.PASS, first + row + 1, car, places.item(row + 1, car))
