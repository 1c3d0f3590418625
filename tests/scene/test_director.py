"""A real recording, cut by the director and seen through the real cameras."""

from functools import cache
from itertools import pairwise

import pytest

from latebrake.driving.controls import Controls
from latebrake.race.options import Difficulty, RaceOptions
from latebrake.replay import Playback
from latebrake.replay.director import Director
from latebrake.replay.highlights import BEAT_S, Highlights, Story
from tests.scene.replay_survey import record, shown, watch


def swerve(loop):
    loop.sources.clear()
    if 11 < loop.race.time < 12.5:
        loop.sources[0] = lambda _car: Controls(steer=0.5, throttle=1.0)


@cache
def recording():
    return record(RaceOptions("harbour", laps=1, rivals=4, difficulty=Difficulty.ROOKIE, start_place=1), swerve)


def test_the_action_is_on_screen_in_takes_of_a_sensible_length():
    takes, seen = watch(recording())
    hits, totals = shown(recording(), seen)
    [swerving] = [take for take in takes if take.story is Story.CRASH and take.car == 0 and 14 < take.climax < 18]
    assert 0 in seen[round(swerving.climax / BEAT_S)]
    assert hits[Story.PASS] >= 0.7 * totals[Story.PASS] > 0
    assert takes[0].story is Story.START
    assert all(before.end == after.start and 2.5 <= before.end - before.start <= 7 for before, after in pairwise(takes))
    winner, total_s = min(enumerate(car.total_s for car in recording().summary.result.cars), key=lambda car: car[1])
    assert any(take.car == winner and take.start < 3 + total_s < take.end for take in takes)


def test_a_pass_is_a_change_of_places_between_two_cars_side_by_side():
    playback, highlights = Playback(recording()), Highlights(recording())
    passes = [each for each in highlights.between(0, highlights.beats).highlights if each.story is Story.PASS]
    assert passes
    for _, beat, car, place in passes:
        before, after = (playback.view_at(each * BEAT_S).cars for each in (beat - 1, beat))
        assert after[car].place == place
        [passed, *_] = [
            other
            for was, other in zip(before, after, strict=True)
            if was.place < before[car].place and other.place > place
        ]
        assert (passed.position - after[car].position).length() < 15


@pytest.mark.parametrize("back_from_end", [0.0, 0.1, 1.0, 2.4, 9.9, 20.0])
def test_a_seek_to_any_time_has_a_take(back_from_end):
    seconds = Playback(recording()).duration - back_from_end
    take = Director(recording()).take_at(seconds)
    assert take.start <= seconds < take.end
