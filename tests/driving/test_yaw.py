import math
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from latebrake.driving.assisted_spec import MODE_SPECS
from latebrake.driving.controls import Controls
from latebrake.driving.models import handling_of
from latebrake.driving.motion import TICK, Motion
from latebrake.driving.setup import CarSetup
from latebrake.driving.specs import Mode
from latebrake.driving.yaw import YawController, steering_lock
from latebrake.track.ground import Material

ARCADE, SIMULATION = MODE_SPECS[Mode.ARCADE], MODE_SPECS[Mode.SIMULATION]
INERTIA = 1100 * (3.8**2 + 1.8**2) / 12


def moving(speed, rate=0.0):
    return Motion(speed=abs(speed), forward_speed=speed, yaw_rate=rate)


def lock(speed, spec=ARCADE):
    return steering_lock(spec, abs(speed), spec.lateral_budget)


def control(speed, steer, rate=0.0, spec=ARCADE, dt=TICK):
    return YawController(spec, dt).seek(moving(speed, rate), -steer * lock(speed, spec), spec.lateral_budget)


def target_of(mode, speed, controls, ground=Material.ASPHALT):
    car = handling_of(CarSetup(), mode, by_hand=True)
    for _ in range(3):
        car.age(moving(speed), ground, 0.05)
    car.step(moving(speed), controls)
    return car.yaw_target


def test_a_standing_car_does_not_turn():
    assert control(0, 1) == (0, 0)


@pytest.mark.parametrize(("speed", "steer", "sign"), [(10, 1, -1), (10, -1, 1), (-5, 1, 1), (-5, -1, -1)])
def test_right_is_clockwise_and_reversing_turns_the_other_way(speed, steer, sign):
    target, torque = control(speed, steer)
    assert target * sign > 0
    assert torque * sign > 0


def test_walking_pace_has_full_lock_on_a_2_6_m_wheelbase():
    target, torque = control(1.5, 1)
    assert target == pytest.approx(-1.5 * math.tan(ARCADE.max_angle) / 2.6)
    assert torque == pytest.approx(INERTIA * (8 + 2) * target)


@pytest.mark.parametrize(("mode", "budget"), [(Mode.ARCADE, 11.76), (Mode.SIMULATION, 7.84)])
@pytest.mark.parametrize(("ground", "share"), [(Material.ASPHALT, 1), (Material.DIRT, 0.65)])
@pytest.mark.parametrize("speed", [12, 27.8, 50])
def test_full_steer_at_speed_spends_exactly_the_lateral_budget(mode, budget, ground, share, speed):
    assert target_of(mode, speed, Controls(-1, 1), ground) * speed == pytest.approx(budget * share)


@pytest.mark.parametrize(("mode", "least", "most"), [(Mode.ARCADE, 0.7, 0.85), (Mode.SIMULATION, 0.1, 0.3)])
def test_braking_takes_its_share_of_the_turn(mode, least, most):
    free, half, full = (target_of(mode, 30, Controls(-1, brake=pedal)) for pedal in (0, 0.5, 1))
    assert least < full / free < most
    assert 0.85 < half / free < 1


def test_the_whole_travel_of_a_stick_matters_and_the_lock_shrinks_with_speed():
    targets = [control(27.8, -eighths / 8)[0] for eighths in range(9)]
    assert targets == sorted(set(targets))
    assert lock(45) < lock(27.8) / 2 < lock(11) / 4


def test_too_fast_a_turn_meets_opposing_torque():
    assert control(30, -1, rate=1.0)[1] < 0


def test_countersteering_opposes_a_spin_harder_than_neutral_steering():
    assert control(30, 1, rate=0.3)[1] < control(30, 0, rate=0.3)[1] < 0


@settings(derandomize=True, max_examples=200)
@given(st.floats(-20, 90), st.floats(-1, 1), st.floats(-30, 30))
def test_target_and_torque_are_bounded(speed, steer, rate):
    target, torque = control(speed, steer, rate)
    assert abs(target) <= ARCADE.rate_cap
    assert abs(target * speed) <= 11.76 + 1e-9
    assert abs(torque) <= 10.5 * 1100


@pytest.mark.parametrize("bad", [math.nan, math.inf, -math.inf])
def test_corrupt_input_gives_no_torque(bad):
    assert control(20, math.nan) == control(bad, 1) == control(20, 1, rate=bad) == (0, 0)
    assert control(20, 1, dt=bad)[1] == control(20, 1, spec=replace(ARCADE, mass=bad))[1] == 0


def test_impossible_input_gives_no_torque():
    assert [control(20, 1, dt=dt)[1] for dt in (0, -TICK, 5)] == [0, 0, 0]
    assert control(20, 1, spec=replace(ARCADE, mass=0))[1] == 0


@pytest.mark.parametrize("hertz", [30, 60, 120])
def test_the_rate_settles_on_its_target_at_any_cadence(hertz):
    rate, rates = 0.0, []
    for _ in range(hertz):
        target, torque = control(20, -1, rate, dt=1 / hertz)
        rate += (torque / INERTIA - 2 * rate) / hertz
        rates.append(rate)
    assert rates[-1] == pytest.approx(target, rel=0.001)
    assert max(rates) <= target


def test_a_driver_can_ask_for_a_yaw_rate():
    car = handling_of(CarSetup(), Mode.ARCADE, by_hand=False)
    car.side_force = 1100 * 25 * 0.3  # it has settled into the turn
    assert control(25, car.steer_for(moving(25), 0.3))[0] == pytest.approx(0.3)
