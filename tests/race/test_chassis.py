"""The rules as they act on the real Bullet body."""

import math

import pytest

from latebrake.driving.controls import RELEASED, Controls
from latebrake.driving.motion import TICK
from latebrake.driving.specs import Mode
from latebrake.race import marshal
from latebrake.race.options import Difficulty
from latebrake.race.result import result_of
from latebrake.track.catalogue import load_circuit
from latebrake.track.geometry import Pose
from tests.rig import Rig, kinds, placed

PAD, STARTER = load_circuit("pad"), load_circuit("starter")
ORIGIN = Pose(0, 0, 0, 0)
FLAT_OUT = Controls(throttle=1)


def test_a_car_rests_on_its_springs_whatever_the_steering():
    rig = placed(ORIGIN)
    rig.drive(Controls(steer=1, handbrake=True), 2)
    motion = rig.car.motion
    assert (motion.x, motion.y, motion.z, motion.heading) == pytest.approx((0, 0, 0.55, 0), abs=0.005)
    assert motion.wheels_down == 4


def test_a_car_left_on_a_hill_stays_there():
    summit = load_circuit("summit")
    pose = summit.road.pose_at(summit.road.slopes.argmax() * summit.road.spacing)
    rig = placed(pose._replace(heading=pose.heading + 0.7), circuit=summit)
    rig.drive(RELEASED, 1)
    before = (rig.car.motion.x, rig.car.motion.y)
    rig.drive(RELEASED, 5)
    assert math.dist(before, (rig.car.motion.x, rig.car.motion.y)) < 0.03


def test_the_composed_force_is_what_accelerates_the_body():
    rig = placed(Pose(0, -500, 0, 0), 10)
    car = rig.car
    car.handling.damage.amount = 0.3
    rig.drive(Controls(throttle=1, nitro=True), 1)
    before = car.motion.vx
    rig.loop.tick()
    force = 15000 * 0.78 * (1 - 0.35 * 0.3) * 1.38
    assert car.handling.motor_force == pytest.approx(force)
    assert (car.motion.vx - before) / TICK == pytest.approx(force / 1100 - 0.0018 * before**2 - 0.04 * before, rel=0.02)


@pytest.mark.parametrize("mode", [Mode.ARCADE, Mode.SIMULATION])
def test_the_body_turns_at_the_controllers_target(mode):
    rig = placed(ORIGIN, speed=25, mode=mode)
    rig.drive(Controls(steer=1, throttle=0.3), 1.5)
    assert rig.car.motion.yaw_rate == pytest.approx(rig.car.handling.yaw_target, rel=0.03)
    assert rig.car.motion.yaw_rate < -0.2


def test_only_a_human_gets_the_handbrake_slide():
    rig = placed(ORIGIN, speed=25, rivals=1)
    human, rival = rig.race.cars
    rig.race.place(rival, Pose(0, 200, 0, 0), 25)
    rig.hold(Controls(steer=-1, handbrake=True), car=1)
    rig.drive(Controls(steer=-1, handbrake=True), 0.8)
    assert human.handling.yaw_target == 0
    assert human.motion.yaw_rate > 1.0
    assert 0 < rival.motion.yaw_rate <= 11.76 / rival.motion.speed


@pytest.mark.parametrize("mode", Mode)
@pytest.mark.parametrize("y", [0, -500], ids=["asphalt", "dirt"])
def test_the_brake_stops_the_car_sooner_than_anything_else(mode, y):
    def time_to_stop(controls):
        rig = placed(Pose(0, y, 0, 0), 30, mode=mode)
        while rig.car.motion.speed > 1:
            rig.drive(controls, TICK)
        return rig.race.time

    others = [RELEASED, Controls(handbrake=True), Controls(steer=1, handbrake=True), Controls(steer=1)]
    assert time_to_stop(Controls(brake=1)) < min(map(time_to_stop, others))
    assert time_to_stop(Controls(brake=1)) <= time_to_stop(Controls(brake=1, handbrake=True))


def test_the_brake_held_at_rest_becomes_reverse_and_the_throttle_undoes_it():
    rig = placed(ORIGIN, speed=10)
    rig.drive(Controls(brake=1, nitro=True), 7)
    assert -13.5 < rig.car.motion.forward_speed < -11
    assert (rig.car.handling.motor_force, rig.car.handling.nitro.charge) == (0, 1)
    rig.drive(FLAT_OUT, 2)
    assert rig.car.motion.forward_speed > 8


def test_a_car_in_the_air_gets_no_drive_and_a_hard_landing_is_no_damage():
    rig = placed(Pose(0, 0, 12, 0), 10)
    rig.drive(Controls(1, 1), 1.3)
    assert (rig.car.motion.vx, rig.car.motion.yaw_rate) == pytest.approx((10, 0))
    rig.drive(RELEASED, 2)
    assert (rig.car.motion.wheels_down, rig.car.handling.damage.amount) == (4, 0)


def test_a_wall_damages_and_holds_a_car_at_top_speed():
    rig = placed(Pose(0, 18, 0, 0), 65, STARTER)
    assert "impact" in kinds(rig.drive(FLAT_OUT, 2))
    assert rig.car.motion.x < 37
    assert rig.car.handling.damage_factor < 0.85


@pytest.mark.parametrize("name", ["starter", "maple"])
def test_brushing_a_barrier_scrubs_speed_and_lets_go(name):
    circuit = load_circuit(name)
    wall = -27 if name == "starter" else circuit.road.right_barrier[0]
    rig = placed(Pose(-30, wall + 1.6, 0, -0.15), 30, circuit)
    assert "impact" in kinds(rig.drive(Controls(throttle=0.15), 1.2))
    assert 18 < rig.car.motion.forward_speed < 26
    assert abs(rig.car.motion.heading) < 0.25
    assert rig.car.handling.damage.amount == 0


def test_riding_the_barriers_flat_out_is_far_slower_than_driving():
    summit = load_circuit("summit")
    rig = Rig(summit, rivals=1, countdown=0, laps=1, difficulty=Difficulty.ROOKIE)
    while not rig.race.cars[1].route.complete:
        rig.drive(Controls(throttle=1, nitro=True), 1)
        rig.drive(FLAT_OUT, 3)
    assert 3 < rig.car.route.gates < len(summit.gates)


def test_a_car_that_falls_off_the_circuit_is_recovered():
    rig = placed(Pose(0, -40, 0, 0), circuit=load_circuit("maple"))
    assert "recovery" in kinds(rig.drive(RELEASED, 1.5))


def test_half_a_lap_the_wrong_way_misses_no_gate():
    rig = placed(Pose(15, 20, 0, 0), circuit=STARTER)
    road = STARTER.road
    for metres in range(20, 120, 4):
        pose = road.pose_at(STARTER.course.distances[0] - metres)
        rig.race.place(rig.car, pose._replace(heading=pose.heading + math.pi), 10)
        assert "missed_gate" not in kinds(rig.drive(RELEASED, 0.2))
    assert marshal.is_wrong_way(rig.car)


def test_the_edge_of_the_road_neither_launches_nor_trips_a_car():
    rig = placed(Pose(-30, 0, 0, 0), 40, STARTER)
    rig.drive(RELEASED, TICK)
    for _ in range(170):
        assert "impact" not in kinds(rig.drive(RELEASED, TICK))
        assert rig.car.motion.wheels_down == 4


def test_a_teleport_at_speed_is_no_impact():
    rig = placed(ORIGIN, speed=50)
    rig.drive(FLAT_OUT, 0.2)
    rig.race.place(rig.car, ORIGIN)
    assert "impact" not in kinds(rig.drive(RELEASED, 0.2))


def test_an_invalid_sample_puts_no_force_on_the_body():
    rig = placed(ORIGIN, speed=20)
    rig.drive(RELEASED, 0.5)
    before = rig.car.motion.speed
    rig.car.motion.forward_speed = math.nan
    rig.drive(Controls(steer=1, throttle=1), TICK)
    assert (rig.car.motion.speed, rig.car.motion.yaw_rate) == pytest.approx((before, 0), abs=0.01)


def test_a_gate_is_timed_between_ticks():
    rig = placed(Pose(27.9, -18, 0, 0), 30, STARTER)
    rig.drive(RELEASED, TICK)
    assert rig.car.timing.sectors_s == pytest.approx([0.1 / 30], rel=0.01)


def test_a_rivals_gates_are_its_own():
    rig = placed(Pose(0, 0, 0, 0), circuit=STARTER, rivals=1)
    rig.drive(RELEASED, 16)
    assert rig.race.cars[1].route.laps == 1
    assert (rig.car.route.gates, rig.car.timing.sectors_s) == (0, ())


def test_a_rival_on_its_roof_is_recovered_and_verified():
    rig = placed(Pose(0, 0, 0, 0), circuit=STARTER, rivals=1)
    rival = rig.race.cars[1]
    rig.race.place(rival, Pose(0, -18, 0, 0, pitch=math.pi))
    rig.drive(RELEASED, 11)
    assert (rival.route.attempts, rival.route.verified, rival.route.rejected) == (1, 1, 0)
    assert rival.motion.wheels_down == 4


def test_a_recovery_finds_a_free_pose_and_costs_five_seconds():
    rig = placed(Pose(0, 0, 0, 0), circuit=STARTER, rivals=1, laps=1)
    player, rival = rig.race.cars
    rig.race.place(rival, STARTER.grid[player.entry.slot])
    rig.hold(RELEASED, car=1)
    rig.race.recover(player)
    rig.race.recover(player)
    assert kinds(rig.drive(RELEASED, 0.5)) == ["countdown", "recovery"]
    assert player.motion.x < rival.motion.x
    del rig.loop.sources[0]
    while not player.route.complete:
        rig.loop.tick()
    assert player.timing.total_s == pytest.approx(rig.race.time + 5, abs=TICK)
    assert sum(player.timing.sectors_s) == pytest.approx(player.timing.laps_s[0]) == player.timing.total_s
    assert not rig.loop.view().is_place_final(0)  # the rival has five seconds in hand
    rig.drive(RELEASED, 5.1)
    assert rig.loop.view().is_place_final(0)
    assert result_of(rig.race).cars[0].recoveries == 1


def test_the_wrong_way_is_called_out():
    rig = placed(Pose(15, -18, 0, math.pi), 8, STARTER)
    rig.drive(Controls(throttle=0.1), 1.5)
    assert marshal.is_wrong_way(rig.car)


def test_the_nearer_car_to_the_next_gate_leads():
    rig = placed(Pose(20, -18, 0, 0), circuit=STARTER, rivals=2)
    assert [car.index for car in rig.race.order()] == [0, 1, 2]


def test_a_pit_stop_takes_two_and_a_half_seconds():
    rig = placed(Pose(0, -13, 0, 0), circuit=STARTER)
    dynamics = rig.car.handling
    dynamics.damage.amount, dynamics.tyres.wear, dynamics.nitro.charge = 0.5, 0.9, 0.0
    assert "pit" not in kinds(rig.drive(RELEASED, 2.4))
    assert dynamics.grip_factor < 0.7
    assert kinds(rig.drive(RELEASED, 4)) == ["pit"]
    assert (dynamics.grip_factor, dynamics.damage_factor, dynamics.nitro.charge) == pytest.approx((1, 1, 1))


def test_nobody_moves_before_the_start():
    rig = Rig(STARTER, rivals=7, countdown=3)
    events = rig.drive(FLAT_OUT, 3)
    assert [event.value for event in events] == [3, 2, 1]
    assert all(
        math.dist((car.motion.x, car.motion.y), STARTER.grid[car.entry.slot][:2]) < 0.01 for car in rig.race.cars
    )


def test_a_pause_freezes_the_race_and_a_restart_resets_the_car():
    rig = Rig(STARTER)
    rig.drive(Controls(throttle=1, nitro=True), 3)
    assert rig.car.handling.damage.amount > 0
    rig.loop.pause()
    assert (rig.loop.frame(1), rig.race.ticks) == ([], 360)
    rig.loop.restart()
    assert rig.loop.race.state_hash() == Rig(STARTER).race.state_hash()
