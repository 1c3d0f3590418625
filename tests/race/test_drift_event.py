import math

import pytest

from latebrake import BadInput, Controls, Race
from latebrake.career.drift_scores import place_of
from latebrake.driving.specs import Mode
from latebrake.race.drift_score import LINKING_M, MOST_MULTIPLIER, DriftScore
from latebrake.race.plan import Contest
from latebrake.replay import Playback, load_replay, verify
from tests.drifting_driver import DriftingDriver
from tests.keyboard_driver import KeyboardDriver, drive
from tests.rig import Rig, circuit_named, kinds

FLICK, HOLD = Controls(steer=-1, throttle=1, handbrake=True), Controls(steer=0.6, throttle=1)
STRAIGHT_M = 60  # along Mirage's main straight


def on_the_straight(offset=-4.0, turn=0.0, speed=22, rig=None, **options):
    rig = rig or Rig("mirage", event=Contest.DRIFT, **options)
    pose = rig.race.circuit.road.pose_at(STRAIGHT_M, offset)
    rig.race.place(rig.car, pose._replace(heading=pose.heading + turn), speed)
    rig.drive(Controls(), 0.1)
    return rig


def slide(rig):
    return rig.drive(FLICK, 0.55) + rig.drive(HOLD, 0.4)


def points(degrees, speed):
    score = DriftScore()
    score.slide(10, math.radians(degrees), speed)
    return score.chain


def test_angle_and_speed_are_paid_for_in_proportion():
    assert [points(30, 20), points(15, 20), points(-30, 30), points(70, 20)] == pytest.approx([1000, 500, 1500, 1500])


@pytest.mark.parametrize(("metres", "multiplier"), [(LINKING_M, MOST_MULTIPLIER), (LINKING_M / 2, 1)])
def test_linked_drifts_raise_the_multiplier_and_twitches_do_not(metres, multiplier):
    score = DriftScore()
    for side in (1, -1) * 4:
        score.slide(metres, 0.5 * side, 20)
    assert score.multiplier == multiplier


@pytest.mark.parametrize("mode", [Mode.ARCADE, Mode.PRO])
def test_a_slide_on_the_road_scores_but_only_once_for_that_stretch(mode):
    rig = on_the_straight(mode=mode)
    slide(rig)
    chain = rig.car.drift.chain
    assert chain > 100
    slide(on_the_straight(rig=rig))
    assert rig.car.drift.chain < 1.1 * chain


@pytest.mark.parametrize("start", [{"turn": math.pi}, {"offset": -11.0, "turn": -0.1}, {"speed": 6}])
def test_the_wrong_way_the_run_off_and_a_crawl_score_nothing(start):
    rig = on_the_straight(**start)
    rig.drive(FLICK, 0.5)
    assert abs(rig.car.motion.slip_angle) > math.radians(10)
    assert rig.car.drift.chain == rig.car.drift.banked == 0


def test_circling_on_the_spot_banks_nothing():
    rig = on_the_straight(speed=12, mode=Mode.PRO)
    rig.drive(FLICK, 0.6)
    rig.drive(Controls(steer=-1, throttle=1), 10)
    assert rig.car.drift.banked == 0


@pytest.mark.parametrize(
    ("then", "ending"),
    [
        (Controls(throttle=0.3), "crashed"),
        (FLICK, "spun"),
        (Controls(recover=True), "crashed"),
        (Controls(steer=1, brake=1), "banked"),
    ],
)
def test_a_chain_is_banked_unless_the_car_hits_a_wall_spins_or_recovers(then, ending):
    rig = on_the_straight(speed=18, mode=Mode.PRO if ending == "spun" else Mode.ARCADE)  # Arcade's drift resists a spin
    slide(rig)
    endings = [kind for kind in kinds(rig.drive(then, 4)) if kind in ("crashed", "spun", "banked")]
    assert endings == [ending]
    assert (rig.car.drift.banked > 0) == (ending == "banked")


def test_at_a_keyboard_drifting_the_slow_corners_wins_bronze_and_the_replay_proves_it(tmp_path):
    assert drive(Race("harbour", event="drift", laps=1), KeyboardDriver).result.score == 0
    race = Race("harbour", event="drift", laps=1)
    score = drive(race, DriftingDriver, seed=1).result.score
    assert place_of(score, circuit_named("harbour"), 1) in (2, 3)
    race.record(tmp_path / "drift.replay")
    replay = load_replay(tmp_path / "drift.replay")
    assert verify(replay).verified
    playback = Playback(replay)
    assert sum(event.value for event in playback.events_between(0, 99) if event.kind == "banked") == score
    assert any(playback.view_at(second).cars[0].chain for second in range(30))


def test_players_are_ranked_by_score():
    rig = on_the_straight(players=2)
    rig.race.cars[1].drift.banked = 1
    assert [car.index for car in rig.race.order()] == [1, 0]


@pytest.mark.parametrize(
    ("options", "cause"),
    [({"rivals": 1}, "no rivals"), ({"circuit": "pad"}, "no gates"), ({"mode": "simulation"}, "arcade or pro")],
)
def test_what_cannot_drift_is_refused(options, cause):
    with pytest.raises(BadInput, match=cause):
        Race(event="drift", **options)
