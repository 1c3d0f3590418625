import math
import random
from dataclasses import replace

import pytest

from latebrake import Race
from latebrake.driving.assists import ALL_ASSISTS, NO_ASSISTS
from latebrake.driving.catalogue import car_names
from latebrake.driving.controls import RELEASED, Controls
from latebrake.driving.motion import TICK
from latebrake.driving.setup import CarSetup
from latebrake.driving.specs import Mode
from latebrake.race.options import Difficulty
from latebrake.track.geometry import Pose
from tests.driving import reference_car
from tests.keyboard_driver import drive
from tests.rig import Rig, circuit_named, placed

FLAT_OUT, BRAKING = Controls(throttle=1), Controls(brake=1)


def pro(speed, car="kestrel", assists=NO_ASSISTS, y=0):
    return placed(Pose(0, y, 0, 0), speed, mode=Mode.PRO, car=CarSetup(car), assists=assists)


def most_slip(rig, controls, seconds):
    slips = []
    for _ in range(round(seconds / 0.05)):
        rig.drive(controls, 0.05)
        slips.append(abs(math.degrees(rig.car.motion.slip_angle)))
    return max(slips)


def radius(rig):
    return rig.car.motion.speed / abs(rig.car.motion.yaw_rate)


@pytest.mark.parametrize(("manoeuvre", "speed"), [("step steer", 25), ("lane change", 18), ("lane change", 33)])
def test_the_yaw_rate_follows_a_multi_body_model_of_the_same_car(manoeuvre, speed):
    angles = reference_car.wheel_angles(manoeuvre, speed, 6)
    theirs = reference_car.their_yaw_rates(angles, speed)
    assert theirs.max() * speed > 5
    assert reference_car.rms_error(reference_car.our_yaw_rates(angles, speed), theirs) < 0.1


@pytest.mark.parametrize(("speed", "steer"), [(8, -0.5), (18, -0.2), (30, -0.1)])
def test_the_bison_spins_under_power_unless_traction_control_stops_it(speed, steer):
    assert most_slip(pro(speed, "bison"), Controls(steer, 1), 2.5) > 60
    assert most_slip(pro(speed, "bison", replace(NO_ASSISTS, traction=True)), Controls(steer, 1), 2.5) < 15


@pytest.mark.parametrize(("speed", "steer"), [(8, -0.6), (16, -0.18), (24, -0.09)])
def test_the_wasp_pushes_wide_under_power(speed, steer):
    rig = pro(speed, "wasp")
    rig.drive(Controls(steer, 0.08), 1.5)
    steady = radius(rig)
    assert most_slip(rig, Controls(steer, 1), 0.5) < 12
    assert radius(rig) > 1.4 * steady


def test_all_wheel_drive_launches_harder_on_dirt():
    def speed_after_a_start(car):
        rig = pro(0, car, ALL_ASSISTS, y=-500)
        rig.drive(FLAT_OUT, 2)
        return rig.car.motion.speed

    assert speed_after_a_start("badger") > 1.3 * max(speed_after_a_start("bison"), speed_after_a_start("wasp"))


@pytest.mark.parametrize("car", car_names())
def test_locked_wheels_stop_later_and_do_not_steer(car):
    def stop(assists, steer):
        rig = pro(25, car, assists)
        rig.drive(BRAKING, 0.4)
        while rig.car.motion.speed > 3:
            rig.drive(Controls(steer, brake=1), TICK)
        return rig.car.motion

    anti_lock = replace(NO_ASSISTS, anti_lock=True)
    assert stop(NO_ASSISTS, 0).x > 1.08 * stop(anti_lock, 0).x
    assert abs(stop(NO_ASSISTS, -0.2).y) < 0.2 < 2 < stop(anti_lock, -0.2).y


def test_stability_control_catches_what_would_be_a_spin():
    def slip_in_a_swerve(assists):
        rig = pro(30, assists=assists)
        rig.drive(Controls(-0.15), 0.7)
        return most_slip(rig, Controls(0.15, brake=0.2), 2)

    assert slip_in_a_swerve(replace(NO_ASSISTS, stability=True)) < 15 < 45 < slip_in_a_swerve(NO_ASSISTS)


def test_wings_add_grip_with_speed():
    def sideways(car, speed):
        rig = pro(speed, car, ALL_ASSISTS, y=100)
        rig.drive(Controls(-1, 0.4), 1.5)
        return rig.car.handling.side_force / rig.car.springs.mass

    assert sideways("lance", 55) > 1.15 * sideways("lance", 20)
    assert sideways("kestrel", 55) < 1.03 * sideways("kestrel", 20)


def test_the_outer_tyres_wear_faster():
    rig = pro(20, assists=ALL_ASSISTS)
    rig.drive(Controls(-1, 0.4), 5)
    car = rig.car.handling
    assert car.front_right.tyre.wear > 1.5 * car.front_left.tyre.wear > 0


def test_a_manual_gearbox_waits_for_the_lever_and_refuses_to_burst_the_engine():
    rig = pro(0, assists=replace(ALL_ASSISTS, automatic=False))
    gearbox = rig.car.handling.gearbox
    rig.drive(FLAT_OUT, 5)
    assert (gearbox.gear, rig.car.motion.speed) == (0, pytest.approx(gearbox.tops[0], rel=0.04))
    rig.drive(FLAT_OUT._replace(shift=1), 3)  # held, it counts once
    assert (gearbox.gear, rig.car.motion.speed) == (1, pytest.approx(gearbox.tops[1], rel=0.04))
    rig.drive(FLAT_OUT._replace(shift=-1), 0.1)
    assert gearbox.gear == 1


@pytest.mark.parametrize("car", ["kestrel", "wasp", "mantis"])
@pytest.mark.parametrize("turned", [0, 1.3, 3])
def test_a_car_stands_still_on_a_hill(car, turned):
    road = circuit_named("summit").road
    pose = max((road.pose_at(at) for at in range(0, int(road.length), 10)), key=lambda pose: abs(pose.pitch))
    rig = placed(pose._replace(heading=pose.heading + turned, pitch=0), 0, "summit", mode=Mode.PRO, car=CarSetup(car))
    rig.drive(RELEASED, 1.5)
    start = rig.car.motion.x, rig.car.motion.y
    rig.drive(Controls(steer=1), 2)
    assert abs(pose.pitch) > 0.05
    assert math.dist(start, (rig.car.motion.x, rig.car.motion.y)) < 0.005


@pytest.mark.parametrize("assists", [NO_ASSISTS, ALL_ASSISTS], ids=["bare", "assisted"])
@pytest.mark.parametrize("controls", [Controls(-1, 0.04), Controls(-1, brake=0.3)], ids=["creeping", "reversing"])
def test_a_slow_car_follows_its_wheels_smoothly(assists, controls):
    rig, rates = pro(0, assists=assists), []
    rig.drive(controls, 2)
    for _ in range(120):
        rig.drive(controls, TICK)
        rates.append(rig.car.motion.yaw_rate)
    assert rates == sorted(rates, key=abs)
    assert rates[-1] == pytest.approx(rig.car.motion.forward_speed * math.tan(0.5) / 2.6, rel=0.12)


def test_no_controls_add_energy_that_the_motor_did_not():
    dice = random.Random(3)
    for _ in range(12):
        rig = pro(dice.uniform(1, 70), dice.choice(car_names()), dice.choice([NO_ASSISTS, ALL_ASSISTS]), y=-200)
        motion, car = rig.car.motion, rig.car.handling.design
        energy = motion.speed**2
        for _ in range(12):
            rig.drive(Controls(dice.uniform(-1, 1), handbrake=dice.random() < 0.3), 0.25)
            before, energy = energy, motion.speed**2 + motion.yaw_rate**2 * car.yaw_inertia / car.mass
            assert energy < before + 0.01
            assert abs(motion.left_z) < 0.15


@pytest.mark.parametrize("car", ["kestrel", "wasp", "bison"])
def test_a_rival_catches_its_own_slide(car):
    rig = Rig(mode=Mode.PRO, car=CarSetup(car), rivals=1, difficulty=Difficulty.EXPERT)
    rival = rig.race.cars[1]
    rig.race.place(rival, Pose(0, 0, 0, 0), 25)
    rig.race.place(rig.car, Pose(0, -100, 0, 0))
    body = rig.race.bodies[1]
    body.put((*body.state()[:7], 24, -6, 0, 0, 0, 0.8))  # 14° sideways, and getting worse
    slips = [abs(math.degrees(rival.motion.slip_angle)) for _ in range(40) if rig.drive(RELEASED, 0.1) is not None]
    assert 12 < max(slips) < 40
    assert slips[-1] < 3


def test_eight_rivals_race_with_no_recovery():
    race = Race("harbour", mode="pro", car="bison", laps=1, autopilot=True, difficulty="expert", seed=4)
    while not race.is_over:
        race.tick()
    assert [car.recoveries for car in race.cars] == [0] * 8


@pytest.mark.parametrize(("circuit", "car"), [("starter", "kestrel"), ("maple", "bison"), ("mirage", "lance")])
def test_the_keyboard_driver_gets_round_with_the_assists(circuit, car):
    done = drive(Race(circuit, mode="pro", car=car, laps=1, rivals=0), seed=5)
    assert (done.spins, done.result.recoveries, len(done.result.laps_s)) == (0, 0, 1)


def test_no_crash_into_a_barrier_throws_the_car_over():
    dice, road = random.Random(1), circuit_named("harbour").road
    for _ in range(40):
        at, speed = dice.uniform(0, road.length), dice.choice([8, 15, 30, 50])
        pose = road.pose_at(at, road.right_barrier[road.station_at(at)] + 3.2)
        facing, going = pose.heading + dice.uniform(-3, 3), pose.heading - dice.uniform(0.2, 1.5)
        car = CarSetup(dice.choice(car_names()))
        rig = placed(pose._replace(heading=facing), 0, "harbour", mode=Mode.PRO, car=car, assists=NO_ASSISTS)
        body = rig.race.bodies[0]
        body.put((*body.state()[:7], speed * math.cos(going), speed * math.sin(going), 0, 0, 0, dice.uniform(-2, 2)))
        for _ in range(10):
            rig.drive(FLAT_OUT, 0.1)
            assert rig.car.motion.z < 1.0
