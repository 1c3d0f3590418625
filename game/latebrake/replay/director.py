"""Chooses which car a replay shows, and when it cuts, by looking ahead in the recording."""

from typing import NamedTuple

import numpy as np

from latebrake.driving.damage import DAMAGING_HIT
from latebrake.replay.highlights import BEAT_S, HOLDS_BEATS, Highlight, Highlights, Story, Stretch
from latebrake.replay.recording import Replay
from latebrake.track.geometry import Floats

SHORTEST, LONGEST = round(2.5 / BEAT_S), round(7.0 / BEAT_S)  # beats in a take
LOOK_AHEAD = round(16 / BEAT_S)
LAUNCH_S = 2.5  # of the race that the start's take covers
IN_SHOT, FIGHTING = 9.0, 11.0  # m from the car that is followed
CUT_COST = 1.2
# What each beat is worth: of any car, and of a highlight, from so many beats before it to so many after.
PERSON, LEADER, FIGHT = 0.12, 0.05, 0.3
WORTH = {
    Story.PASS: (2.0, 5, 3),
    Story.CRASH: (4.0, 4, 6),
    Story.PIT_STOP: (1.6, 9, 8),
    Story.OUT: (4.0, 6, 4),
    Story.FINISH: (0.6, 7, 3),
}
WINNING, OWN_FINISH = 25.0, 12.0  # times the worth of any other finish


class Take(NamedTuple):
    """From one cut to the next. Times are the playback's."""

    start: float
    end: float
    car: int
    story: Story = Story.RUNNING
    climax: float = 0.0  # when it happens
    size: float = 0.0  # as a highlight's


class Director:
    """It plans one take at a time, so a long recording opens and seeks as quickly as a short one."""

    def __init__(self, replay: Replay) -> None:
        self._highlights, self._plan = Highlights(replay), replay.summary.plan
        self._is_person = np.array([entry.is_person for entry in self._plan.entries])
        self._take = Take(0.0, 0.0, 0)

    def take_at(self, seconds: float) -> Take:
        take = self._take
        if not take.start <= seconds < take.end:
            follows_on = 0 <= seconds - take.end < 2 * BEAT_S
            self._take = self._take_from(round(take.end / BEAT_S) if follows_on else int(seconds / BEAT_S))
        return self._take

    def _take_from(self, beat: int) -> Take:
        start, countdown = beat * BEAT_S, self._plan.countdown
        if countdown and start < countdown + LAUNCH_S - 1:
            # The lights from the grid, and then the grid from the lights.
            end = countdown + 1.0 if start < countdown - 1 else countdown + 1.0 + LAUNCH_S
            return Take(start, end, 0, Story.START, countdown)
        stretch = self._highlights.between(beat - 2 * HOLDS_BEATS, beat + LOOK_AHEAD)
        apart = np.linalg.norm(stretch.positions[:, :, None] - stretch.positions[:, None], axis=-1)
        interest, fights = self._interest(stretch, apart)
        now = min(beat - stretch.first, len(interest) - 1)
        car, length = _first_of_best_takes(interest[now:])
        end = (beat + length) * BEAT_S if beat + length < self._highlights.beats - 1 else np.inf
        seen = [
            each for each in stretch.highlights
            if beat <= each.beat <= beat + length and apart[each.beat - stretch.first, car, each.car] < IN_SHOT
        ]  # fmt: skip
        if seen:
            best = max(seen, key=self._worth)
            return Take(start, end, car, best.story, best.beat * BEAT_S, best.size)
        middle, is_fight = now + length // 2, fights[now : now + length, car].mean() > 0.6
        story, place = Story.FIGHT if is_fight else Story.RUNNING, stretch.places.item(middle, car)
        return Take(start, end, car, story, (stretch.first + middle) * BEAT_S, place)

    def _interest(self, stretch: Stretch, apart: Floats) -> tuple[Floats, Floats]:
        """What following each car is worth at each beat, and whether it has another on its tail."""
        places, is_racing = stretch.places, stretch.is_racing
        is_chased = (places[:, None] - places[:, :, None] == 1) & (apart < FIGHTING) & (is_racing[:, None] > 0)
        fights = is_chased.any(axis=2) * is_racing
        interest = (PERSON * self._is_person + LEADER / places) * is_racing + FIGHT * fights * _stake(places)
        for highlight in stretch.highlights:
            row, (_, before, after) = highlight.beat - stretch.first, WORTH[highlight.story]
            away = apart[row, highlight.car]
            # A neighbour's camera sees it too, though less well.
            shares = (away < IN_SHOT) * (1 - 0.4 * away / IN_SHOT)
            if highlight.story in (Story.PIT_STOP, Story.OUT, Story.FINISH):
                shares = away == 0
            interest[max(row - before, 0) : row + after] += self._worth(highlight) * shares
        return interest, fights

    def _worth(self, highlight: Highlight) -> float:
        story, _, car, size = highlight
        worth, is_person = WORTH[story][0], self._is_person[car]
        if story is Story.FINISH:
            return worth * (WINNING if size == 1 else OWN_FINISH if is_person else 1.0)
        scale = min(size / DAMAGING_HIT, 2.0) if story is Story.CRASH else float(_stake(np.array(size)))
        return worth * scale * (1.5 if is_person else 1.0)


def _stake(places: Floats) -> Floats:
    """The lead matters twice as much as the back of the field."""
    return 0.7 + 0.8 / np.maximum(places, 1)


def _first_of_best_takes(interest: Floats) -> tuple[int, int]:
    """Of the run of takes that is worth most, the first one's car and length."""
    beats = len(interest)
    totals = np.vstack([np.zeros(interest.shape[1]), interest.cumsum(axis=0)])
    best_from, choice = np.full(beats + 1, -np.inf), (int(totals[-1].argmax()), beats)
    best_from[beats] = 0.0
    for start in range(beats - SHORTEST, -1, -1):
        ends = slice(start + SHORTEST, start + LONGEST + 1)
        worths = totals[ends] - totals[start] + best_from[ends, None] - CUT_COST
        longer, car = divmod(int(worths.argmax()), worths.shape[1])
        best_from[start], choice = worths[longer, car], (car, SHORTEST + longer)
    return choice
