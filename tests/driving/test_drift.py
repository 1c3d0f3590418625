import pytest

from latebrake import Keys, Race
from latebrake.driving.catalogue import car_names
from latebrake.driving.controls import Controls
from latebrake.driving.setup import CarSetup
from latebrake.driving.specs import Mode
from latebrake.track.geometry import Pose
from tests.drifting_driver import DriftingDriver
from tests.keyboard_driver import KeyboardDriver, drive
from tests.rig import placed


def flicked(speed, side=-1, **options):
    rig = placed(Pose(0, 0, 0, 0), speed, **options)
    rig.drive(Controls(side, 1, handbrake=True), 0.25)
    rig.drive(Controls(side, 1), 0.25)
    return rig


def test_good_drifts_gain_two_to_four_per_cent_at_harbour():
    def racing_s(kind):
        runs = (drive(Race("harbour", laps=3, rivals=0), kind, seed=seed) for seed in (20, 21))
        return sum(sum(run.result.laps_s[1:]) for run in runs)

    assert 0.96 < racing_s(DriftingDriver) / racing_s(KeyboardDriver) < 0.98


@pytest.mark.parametrize("speed", [15, 24])
@pytest.mark.parametrize("side", [-1, 1])
def test_countersteer_holds_a_drift_at_its_speed_and_steering_in_scrubs_it_off(speed, side):
    held, deepened = flicked(speed, side), flicked(speed, side)
    held.drive(Controls(-0.4 * side, 1), 2.5)
    deepened.drive(Controls(side, 1), 2.5)
    assert held.car.handling.drifting == -side
    assert held.car.motion.speed > 0.95 * speed
    assert deepened.car.motion.speed < 0.8 * held.car.motion.speed


@pytest.mark.parametrize("controls", [Controls(1, 1), Controls(), Controls(0, 1, 1)], ids=["steer", "lift", "brake"])
def test_a_drift_can_be_ended(controls):
    rig = flicked(18)
    rig.drive(controls, 1.5)
    assert not rig.car.handling.drifting


def test_only_arcade_drifts():
    assert [bool(flicked(18, mode=mode).car.handling.drifting) for mode in Mode] == [True, False, False]


@pytest.mark.parametrize("speed", [15, 35, 55])
@pytest.mark.parametrize("drift_s", [0.1, 0.5, 1.0])
def test_drifting_for_nitro_on_a_straight_loses(speed, drift_s):
    def metres(script):
        rig = placed(Pose(-900, 0, 0, 0), speed)
        rig.car.handling.nitro.charge = 0.0
        for controls, seconds in script:
            rig.drive(controls, seconds)
        while rig.race.time < 10:
            heading, charge = rig.car.motion.heading, rig.car.handling.nitro.charge
            rig.drive(Controls(max(min(4 * heading, 1), -1), 1, nitro=charge > 0.02), 0.05)
        return rig.car.motion.x

    weave = [(Controls(-1, 1, handbrake=True), 0.25), (Controls(0.5, 1), drift_s), (Controls(1), 0.1)]
    assert metres(weave) < metres([]) - 2


@pytest.mark.parametrize("car", car_names())
@pytest.mark.parametrize("speed", [12, 25])
def test_a_quick_tap_of_the_keys_starts_a_drift(car, speed):
    rig, keys = placed(Pose(0, 0, 0, 0), speed, car=CarSetup(car)), Keys()
    for tick in range(60):
        rig.drive(Controls(keys.steer(-1, speed), 1, handbrake=tick < 15), 1 / 120)
    assert rig.car.handling.drifting == 1
    assert rig.car.motion.slip_angle < -0.25
