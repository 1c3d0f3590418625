"""Proves a replay: drives the race again from its controls, records that, and compares."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import zip_longest

import numpy as np

from latebrake.driving.controls import Controls
from latebrake.loop import RaceLoop
from latebrake.replay.build import this_build
from latebrake.replay.poses import SAMPLE_TICKS
from latebrake.replay.recorder import Recorder
from latebrake.replay.recording import Replay
from latebrake.replay.reel import CHECK, CONTROLS, REEL_TICKS, Reel


@dataclass(frozen=True, slots=True)
class Verdict:
    verified: bool | None  # None: this build cannot judge it
    reason: str
    first_differing_tick: int | None = None  # the first tick is 1


def verify(replay: Replay, on_reel: Callable[[], None] = lambda: None) -> Verdict:
    if differences := _build_differences(replay):
        return Verdict(None, f"cannot judge it: it was recorded by another build ({'; '.join(differences)})")
    summary = replay.summary
    circuit, people = replay.load_circuit(), summary.plan.people
    if not all(0 <= entry.slot < len(circuit.grid) for entry in summary.entries):
        return _differs(0, "the grid")
    loop = RaceLoop(circuit, summary.plan)
    recorder = Recorder(loop)
    for number, packed in enumerate(replay.reels):
        recorded = replay.reel(number)
        commands = map(Controls._make, CONTROLS.iter_unpack(recorded.controls))
        for _ in range(len(recorded.checks) // CHECK.size):
            loop.tick({index: next(commands) for index in people})
        again = recorder.replay()
        if again.reels[number] != packed and (
            first := min(_differences(recorded, again.reel(number), len(people)), default=None)
        ):
            return _differs(number * REEL_TICKS + first[0], first[2])
        on_reel()
    if again.summary != summary:
        return _differs(summary.ticks, "the result")
    return Verdict(True, f"verified: all {summary.ticks} ticks and the result are as recorded")


def _build_differences(replay: Replay) -> list[str]:
    here = this_build()
    there = here if replay.build is None else replay.build
    return [f"{key} {there.get(key)!r:.40}, here {value!r}" for key, value in here.items() if there.get(key) != value]


def _differs(tick: int, what: str) -> Verdict:
    return Verdict(False, f"does not verify: tick {tick} is the first that differs, in {what}", tick)


def _differences(recorded: Reel, again: Reel, players: int) -> Iterator[tuple[int, int, str]]:
    """For each part of a reel that differs: its first such tick, how telling the part is, and its name."""
    poses = recorded.poses.steps
    parts = (
        ("the players' controls", recorded.controls, again.controls, players * CONTROLS.size, 1, 1),
        ("the controls or the state of the cars", recorded.checks, again.checks, CHECK.size, 1, 1),
        ("the stored poses", poses.tobytes(), again.poses.steps.tobytes(), poses[0].nbytes, 0, SAMPLE_TICKS),
    )
    for rank, (name, ours, theirs, row_bytes, first_tick, row_ticks) in enumerate(parts):
        unequal = np.flatnonzero(np.frombuffer(ours, np.uint8) != np.frombuffer(theirs, np.uint8))
        if len(unequal):
            yield first_tick + int(unequal[0]) // row_bytes * row_ticks, rank, name
    for one, other in zip_longest(recorded.events, again.events, fillvalue=(REEL_TICKS, None)):
        if one != other:
            yield min(one[0], other[0]) + 1, len(parts), "the events"
