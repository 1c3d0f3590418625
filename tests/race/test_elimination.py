import math

import pytest

from latebrake import BadInput, Controls, Race
from latebrake.race import elimination
from latebrake.race.plan import Contest
from latebrake.replay import Playback, Recorder, load_replay, save_replay, verify
from tests.rig import Rig, kinds

FIRST_S, INTERVAL_S = 6, 4


@pytest.fixture
def hurried(monkeypatch):
    monkeypatch.setattr(elimination, "FIRST_S", FIRST_S)
    monkeypatch.setattr(elimination, "INTERVAL_S", INTERVAL_S)


@pytest.fixture
def rig(hurried):
    """The player never leaves the grid, and is the first to go."""
    rig = Rig("starter", event=Contest.ELIMINATION, rivals=2, laps=1)
    rig.hold(Controls(handbrake=True))
    return rig


def test_a_crowd_is_thinned_sooner():
    assert [elimination.cut_at(8, left) for left in (8, 7, 2)] == [30, 50, 150]
    assert [elimination.cut_at(20, left) for left in (20, 19, 9, 8, 2)] == [30, 40, 140, 160, 280]


def test_the_last_is_warned_and_goes_out_until_one_is_left_and_the_replay_proves_it(rig, tmp_path):
    recorder = Recorder(rig.loop)
    events = [event for event in rig.run() if event.kind in ("danger", "out", "finish")]
    winner, second, _ = (car.index for car in rig.race.order())
    assert events[:4] == [("danger", 0, 3), ("danger", 0, 2), ("danger", 0, 1), ("out", 0, 3)]
    assert events[-2:] == [("out", second, 2), ("finish", winner, 10)]

    save_replay(recorder.replay(), tmp_path / "out.replay")
    replay = load_replay(tmp_path / "out.replay")
    assert verify(replay).verified
    result = sorted((car.position, car.out, car.total_s) for car in replay.summary.result.cars)
    assert result == [(1, False, 10), (2, True, 10), (3, True, 6)]
    before, fading, gone, end = map(Playback(replay).view_at, (5.9, 7, 9, 10))
    assert (before.endangered(), before.cars[0].finished, end.endangered()) == (0, False, None)
    assert (fading.cars[0].faded, fading.cars[0].finished, fading.to_follow(0)) == (0.5, True, 0)
    assert gone.to_follow(0) == gone.order()[0] != 0
    assert all(car.finished for car in end.cars)


@pytest.mark.parametrize(("at_s", "is_hit"), [(4, True), (FIRST_S + 0.5, False), (FIRST_S + 2.5, False)])
def test_a_car_that_is_out_cannot_be_hit(rig, at_s, is_hit):
    rig.run(until=lambda race: race.time >= at_s)
    rig.race.place(rig.race.cars[1], rig.race.circuit.grid[rig.car.entry.slot].shifted(-5), 15)
    rig.hold(Controls(throttle=1), car=1)
    assert ("impact" in kinds(rig.drive(Controls(handbrake=True), 0.6))) == is_hit


def test_a_penalty_counts_against_the_leader(hurried):
    rig = Rig("starter", event=Contest.ELIMINATION, rivals=1)
    rig.run(until=lambda race: race.time >= FIRST_S - 0.1)
    leader = rig.race.order()[0]
    leader.timing.penalty_s = 5.0
    rig.run()
    assert leader.is_out


def test_going_back_in_time_brings_a_car_back(hurried):
    race, saved, hashes = Race(event="elimination", rivals=2, autopilot=True), [], set()
    for seconds in (FIRST_S - 0.5, FIRST_S + 0.5, FIRST_S + 2.5):
        while race.time < seconds:
            race.tick()
        saved.append(race.save())
    for state, out in zip(saved, (0, 1, 1), strict=True):
        race.restore(state)
        assert sum(car.out for car in race.cars) == out
        while not race.is_over:
            race.tick()
        hashes.add(race.result().state_hash)
    assert len(hashes) == 1
    assert all(math.isfinite(car.x) for car in race.cars)


@pytest.mark.parametrize(("options", "cause"), [({"rivals": 0}, "two cars"), ({"circuit": "pad"}, "no gates")])
def test_it_is_refused_where_it_could_never_end(options, cause):
    with pytest.raises(BadInput, match=cause):
        Race(event="elimination", **options)
