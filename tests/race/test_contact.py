"""What contact costs, and whom. The cars are placed on Harbour's straight, which runs east and is 15 m wide."""

import math
import random

import pytest

from latebrake.driving.controls import RELEASED, Controls
from latebrake.driving.specs import Mode
from latebrake.race.result import result_of
from latebrake.replay import Playback, Recorder, load_replay, save_replay, verify
from latebrake.track.geometry import Pose
from tests.rig import Rig

ON_THE_GAS, BRAKING = Controls(throttle=0.15), Controls(brake=1)


def meet(*cars, mode=Mode.ARCADE, seconds=1.2):
    """Each car is x, y, heading in degrees, speed, and perhaps its controls. Returns them after they have met."""
    rig = Rig("harbour", players=len(cars), mode=mode)
    for car, (x, y, heading, speed, *controls) in zip(rig.race.cars, cars, strict=True):
        rig.race.place(car, Pose(x, y, 0, math.radians(heading)), speed)
        rig.hold(controls[0] if controls else ON_THE_GAS, car.index)
    touches = []
    rig.run(lambda race: touches.append(race.bodies[0].is_touching()) or race.time >= seconds)
    assert any(touches)
    return rig.race.cars


def reasons(cars):
    return [[(penalty.seconds, penalty.reason) for penalty in car.timing.penalties] for car in cars]


@pytest.mark.parametrize("mode", Mode)
@pytest.mark.parametrize(("faster", "seconds"), [(7.5, 3), (14, 5)])
def test_running_into_a_car_costs_time_and_power_and_being_hit_costs_neither(mode, faster, seconds):
    striker, victim = cars = meet((20, 0, 0, 15 + faster), (26, 0.4, 0, 15), mode=mode)
    assert reasons(cars) == [[(seconds, "Ran into Player 2")], []]
    assert (striker.timing.penalty_s, victim.timing.penalty_s) == (seconds, 0)
    assert striker.handling.damage.motor_factor < 0.97 < victim.handling.damage.motor_factor == 1


def test_a_swipe_across_the_road_is_a_foul():
    assert reasons(meet((20, -3, 20, 25), (20, 1, 0, 23.5))) == [[(3, "Turned into Player 2")], []]


def test_a_tap_is_a_foul_only_if_the_car_goes_off():
    tap = (20, 5, 0, 24), (24.5, 5, 0, 20)
    assert reasons(meet(*tap)) == [[], []]
    assert reasons(meet((20, 6, 4, 24), (24.5, 6.3, 4, 20), seconds=2)) == [[(3, "Knocked Player 2 off")], []]


@pytest.mark.parametrize(
    "cars",
    [
        [(20, -1, 7, 25), (20, 1.4, -4, 25)],
        [(0, 0, 0, 22), (10, 0, 0, 20, BRAKING)],
        [(20, 0, 0, 25), (30, 0, 100, 0, RELEASED)],
        [(20, 0, 0, 28), (26, -3.2, 22, 20)],
        [(20, 0, 0, 0, RELEASED), (24.5, 0, 0, -8, BRAKING)],
    ],
    ids=["rubbing", "braking for nothing", "a spun car", "a chop", "reversed into"],
)
def test_the_car_behind_is_not_blamed_for(cars):
    assert reasons(meet(*cars))[0] == []


def test_a_car_that_is_pushed_into_another_is_not_blamed():
    assert reasons(meet((20, 0, 0, 34), (26, 0, 0, 15), (30.5, 0, 0, 15))) == [[(5, "Ran into Player 2")], [], []]


def test_head_on_the_car_going_the_wrong_way_is_to_blame():
    assert reasons(meet((10, 0, 0, 12), (50, 0, 180, 12), seconds=2)) == [[], [(5, "Ran into Player 1")]]


def test_a_car_that_holds_its_line_is_never_penalised_for_a_blow_from_the_side_or_behind():
    dice, fouls = random.Random(1), 0
    for _ in range(12):
        heading, speed = dice.uniform(-35, 35), dice.uniform(25, 35)
        east, north = speed * math.cos(math.radians(heading)) - 15, speed * math.sin(math.radians(heading))
        back = 5.5 / math.hypot(east, north)
        attacker, victim = reasons(meet((30 - east * back, -north * back, heading, speed), (30, 0, 0, 15), seconds=0.6))
        assert victim == []
        fouls += len(attacker)
    assert fouls >= 10


def test_a_replay_keeps_the_penalty_and_its_reason_from_that_moment(tmp_path):
    rig = Rig("harbour", players=3)
    recorder = Recorder(rig.loop)
    for car, controls in enumerate((RELEASED, RELEASED, Controls(throttle=1.0))):
        rig.hold(controls, car)
    rig.run(lambda race: race.time > 2)
    save_replay(recorder.replay(), tmp_path / "ram.replay")
    replay = load_replay(tmp_path / "ram.replay")
    playback, (penalty,) = Playback(replay), result_of(rig.race).cars[2].penalties
    assert penalty.reason == "Ran into Player 1"
    assert playback.view_at(penalty.at_s - 0.05).cars[2].timing.penalties == ()
    assert playback.view_at(penalty.at_s + 0.005).cars[2].timing.penalties == (penalty,)
    assert ("penalty", 2, penalty.seconds) in playback.events_between(penalty.at_s - 0.05, penalty.at_s + 0.005)
    assert verify(replay).verified


@pytest.mark.parametrize("seed", range(4))
def test_holding_the_throttle_from_the_grid_behind_rookies_is_no_foul(seed):
    rig = Rig("harbour", rivals=7, difficulty=0.0, start_place=4, seed=seed)
    rig.drive(Controls(throttle=1.0), 4)
    assert rig.car.timing.penalties == ()


@pytest.mark.parametrize(("level", "faster", "penalty_s"), [(0, 7.5, 0), (0, 14, 5), (1, 7.5, 3)])
def test_against_a_rookie_only_a_crash_is_a_foul(level, faster, penalty_s):
    rig = Rig("harbour", rivals=1, difficulty=level)
    for car, (x, speed) in zip(rig.race.cars, [(20, 15 + faster), (26, 15)], strict=True):
        rig.race.place(car, Pose(x, 0, 0, 0), speed)
        rig.hold(ON_THE_GAS, car.index)
    rig.run(lambda race: race.time >= 1.2)
    assert rig.car.handling.damage.motor_factor < 1
    assert rig.car.timing.penalty_s == penalty_s
