"""The rules as they act on the real Bullet body."""

import math

import pytest

from latebrake.driving.controls import RELEASED, Controls
from latebrake.driving.motion import TICK
from latebrake.driving.specs import Mode
from latebrake.race import marshal
from latebrake.race.loop import RaceLoop
from latebrake.race.options import RaceOptions
from latebrake.race.race import Race
from latebrake.race.standings import is_place_final, result_of, standings
from latebrake.rival.skill import Difficulty
from latebrake.track.catalogue import load_circuit
from latebrake.track.geometry import Pose

PAD, STARTER = load_circuit("pad"), load_circuit("starter")
ORIGIN = Pose(0, 0, 0, 0)
FLAT_OUT = Controls(throttle=1)


def placed(pose=ORIGIN, speed=0.0, circuit=PAD, **options):
    race = Race(circuit, RaceOptions(**{"rivals": 0, "countdown": 0} | options))
    race.place(race.player, pose, speed)
    return race


def drive(race, controls, seconds):
    race.drive(race.player, controls)
    return [event for _ in range(round(seconds / TICK)) for event in race.tick()]


def kinds(events):
    return [event.kind for event in events]


def test_a_car_rests_on_its_springs_whatever_the_steering():
    race = placed()
    drive(race, Controls(steer=1, handbrake=True), 2)
    motion = race.player.motion
    assert (motion.x, motion.y, motion.z, motion.heading) == pytest.approx((0, 0, 0.55, 0), abs=0.005)
    assert motion.wheels_down == 4


def test_a_car_left_on_a_hill_stays_there():
    summit = load_circuit("summit")
    pose = summit.road.pose_at(summit.road.slopes.argmax() * summit.road.spacing)
    race = placed(pose._replace(heading=pose.heading + 0.7), circuit=summit)
    drive(race, RELEASED, 1)
    before = (race.player.motion.x, race.player.motion.y)
    drive(race, RELEASED, 5)
    assert math.dist(before, (race.player.motion.x, race.player.motion.y)) < 0.03


def test_the_composed_force_is_what_accelerates_the_body():
    race = placed(Pose(0, -500, 0, 0), 10)
    car = race.player
    car.dynamics.damage.amount = 0.3
    drive(race, Controls(throttle=1, nitro=True), 1)
    before = car.motion.vx
    race.tick()
    force = 15000 * 0.78 * (1 - 0.35 * 0.3) * 1.38
    assert car.dynamics.motor_force == pytest.approx(force)
    assert (car.motion.vx - before) / TICK == pytest.approx(force / 1100 - 0.0018 * before**2 - 0.04 * before, rel=0.02)


@pytest.mark.parametrize("mode", Mode)
def test_the_body_turns_at_the_controllers_target(mode):
    race = placed(speed=25, mode=mode)
    drive(race, Controls(steer=1, throttle=0.3), 1.5)
    assert race.player.motion.yaw_rate == pytest.approx(race.player.dynamics.yaw_target, rel=0.03)
    assert race.player.motion.yaw_rate < -0.2


def test_only_a_human_gets_the_handbrake_slide():
    race = placed(speed=25, rivals=1)
    human, rival = race.cars
    race.place(rival, Pose(0, 200, 0, 0), 25)
    race.drive(rival, Controls(steer=-1, handbrake=True))
    drive(race, Controls(steer=-1, handbrake=True), 0.8)
    assert human.dynamics.yaw_target == 0
    assert human.motion.yaw_rate > 1.0
    assert 0 < rival.motion.yaw_rate <= 11.76 / rival.motion.speed


@pytest.mark.parametrize("mode", Mode)
@pytest.mark.parametrize("y", [0, -500], ids=["asphalt", "dirt"])
def test_the_brake_stops_the_car_sooner_than_anything_else(mode, y):
    def time_to_stop(controls):
        race = placed(Pose(0, y, 0, 0), 30, mode=mode)
        while race.player.motion.speed > 1:
            drive(race, controls, TICK)
        return race.time

    others = [RELEASED, Controls(handbrake=True), Controls(steer=1, handbrake=True), Controls(steer=1)]
    assert time_to_stop(Controls(brake=1)) < min(map(time_to_stop, others))
    assert time_to_stop(Controls(brake=1)) <= time_to_stop(Controls(brake=1, handbrake=True))


def test_the_brake_held_at_rest_becomes_reverse_and_the_throttle_undoes_it():
    race = placed(speed=10)
    drive(race, Controls(brake=1, nitro=True), 7)
    assert -13.5 < race.player.motion.forward_speed < -11
    assert (race.player.dynamics.motor_force, race.player.dynamics.nitro.charge) == (0, 1)
    drive(race, FLAT_OUT, 2)
    assert race.player.motion.forward_speed > 8


def test_a_car_in_the_air_gets_no_drive_and_a_hard_landing_is_no_damage():
    race = placed(Pose(0, 0, 12, 0), 10)
    drive(race, Controls(1, 1), 1.3)
    assert (race.player.motion.vx, race.player.motion.yaw_rate) == pytest.approx((10, 0))
    drive(race, RELEASED, 2)
    assert (race.player.motion.wheels_down, race.player.dynamics.damage.amount) == (4, 0)


def test_a_wall_damages_and_holds_a_car_at_top_speed():
    race = placed(Pose(0, 18, 0, 0), 65, STARTER)
    assert "impact" in kinds(drive(race, FLAT_OUT, 2))
    assert race.player.motion.x < 37
    assert race.player.dynamics.damage_factor < 0.85


@pytest.mark.parametrize("name", ["starter", "maple"])
def test_brushing_a_barrier_scrubs_speed_and_lets_go(name):
    circuit = load_circuit(name)
    wall = -27 if name == "starter" else circuit.road.right_barrier[0]
    race = placed(Pose(-30, wall + 1.6, 0, -0.15), 30, circuit)
    assert "impact" in kinds(drive(race, Controls(throttle=0.15), 1.2))
    assert 18 < race.player.motion.forward_speed < 26
    assert abs(race.player.motion.heading) < 0.25
    assert race.player.dynamics.damage.amount == 0


def test_riding_the_barriers_flat_out_is_far_slower_than_driving():
    summit = load_circuit("summit")
    race = Race(summit, RaceOptions(rivals=1, countdown=0, laps=1, difficulty=Difficulty.ROOKIE))
    while not race.cars[1].route.complete:
        drive(race, Controls(throttle=1, nitro=True), 1)
        drive(race, FLAT_OUT, 3)
    assert 3 < race.player.route.gates < len(summit.gates)


def test_a_car_that_falls_off_the_circuit_is_recovered():
    race = placed(Pose(0, -40, 0, 0), circuit=load_circuit("maple"))
    assert "recovery" in kinds(drive(race, RELEASED, 1.5))


def test_half_a_lap_the_wrong_way_misses_no_gate():
    race = placed(Pose(15, 20, 0, 0), circuit=STARTER)
    road = STARTER.road
    for metres in range(20, 120, 4):
        pose = road.pose_at(STARTER.gate_distances[0] - metres)
        race.place(race.player, pose._replace(heading=pose.heading + math.pi), 10)
        assert "missed_gate" not in kinds(drive(race, RELEASED, 0.2))
    assert marshal.is_wrong_way(race.player)


def test_the_edge_of_the_road_neither_launches_nor_trips_a_car():
    race = placed(Pose(-30, 0, 0, 0), 40, STARTER)
    race.tick()
    for _ in range(170):
        assert "impact" not in kinds(drive(race, RELEASED, TICK))
        assert race.player.motion.wheels_down == 4


def test_a_teleport_at_speed_is_no_impact():
    race = placed(speed=50)
    drive(race, FLAT_OUT, 0.2)
    race.place(race.player, ORIGIN)
    assert "impact" not in kinds(drive(race, RELEASED, 0.2))


def test_an_invalid_sample_puts_no_force_on_the_body():
    race = placed(speed=20)
    drive(race, RELEASED, 0.5)
    before = race.player.motion.speed
    race.player.motion.forward_speed = math.nan
    drive(race, Controls(steer=1, throttle=1), TICK)
    assert (race.player.motion.speed, race.player.motion.yaw_rate) == pytest.approx((before, 0), abs=0.01)


def test_a_gate_is_timed_between_ticks():
    race = placed(Pose(27.9, -18, 0, 0), 30, STARTER)
    drive(race, RELEASED, TICK)
    assert race.player.timing.sectors_s == pytest.approx([0.1 / 30], rel=0.01)


def test_a_rivals_gates_are_its_own():
    race = placed(Pose(0, 0, 0, 0), circuit=STARTER, rivals=1)
    drive(race, RELEASED, 16)
    assert race.cars[1].route.laps == 1
    assert (race.player.route.gates, race.player.timing.sectors_s) == (0, [])


def test_a_rival_on_its_roof_is_recovered_and_verified():
    race = placed(Pose(0, 0, 0, 0), circuit=STARTER, rivals=1)
    rival = race.cars[1]
    race.place(rival, Pose(0, -18, 0, 0, pitch=math.pi))
    drive(race, RELEASED, 11)
    assert (rival.route.attempts, rival.route.verified, rival.route.rejected) == (1, 1, 0)
    assert rival.motion.wheels_down == 4


def test_a_recovery_finds_a_free_pose_and_costs_five_seconds():
    race = placed(Pose(0, 0, 0, 0), circuit=STARTER, rivals=1, laps=1)
    player, rival = race.cars
    race.place(rival, player.grid_slot)
    race.drive(rival, RELEASED)
    race.recover(player)
    race.recover(player)
    assert kinds(drive(race, RELEASED, 0.5)) == ["countdown", "recovery"]
    assert player.motion.x < rival.motion.x
    player.self_driving = True
    while not player.route.complete:
        race.tick()
    assert player.timing.total_s == pytest.approx(race.time + 5, abs=TICK)
    assert sum(player.timing.sectors_s) == pytest.approx(player.timing.laps_s[0]) == player.timing.total_s
    assert not is_place_final(race, player)  # the rival has five seconds in hand
    drive(race, RELEASED, 5.1)
    assert is_place_final(race, player)
    assert result_of(race).cars[0].recoveries == 1


def test_the_wrong_way_is_called_out():
    race = placed(Pose(15, -18, 0, math.pi), 8, STARTER)
    drive(race, Controls(throttle=0.1), 1.5)
    assert marshal.is_wrong_way(race.player)


def test_the_nearer_car_to_the_next_gate_leads():
    race = placed(Pose(20, -18, 0, 0), circuit=STARTER, rivals=2)
    assert [car.index for car in standings(race)] == [0, 1, 2]


def test_a_pit_stop_takes_two_and_a_half_seconds():
    race = placed(Pose(0, -13, 0, 0), circuit=STARTER)
    dynamics = race.player.dynamics
    dynamics.damage.amount, dynamics.tyres.wear, dynamics.nitro.charge = 0.5, 0.9, 0.0
    assert "pit" not in kinds(drive(race, RELEASED, 2.4))
    assert dynamics.grip_factor < 0.7
    assert kinds(drive(race, RELEASED, 4)) == ["pit"]
    assert (dynamics.grip_factor, dynamics.damage_factor, dynamics.nitro.charge) == pytest.approx((1, 1, 1))


def test_nobody_moves_before_the_start():
    race = Race(STARTER, RaceOptions())
    events = drive(race, FLAT_OUT, 3)
    assert [event.value for event in events] == [3, 2, 1]
    assert all(math.dist((car.motion.x, car.motion.y), car.grid_slot[:2]) < 0.01 for car in race.cars)


def test_a_pause_releases_the_controls_and_a_restart_resets_the_car():
    loop = RaceLoop(STARTER, RaceOptions(rivals=0, countdown=0))
    drive(loop.race, Controls(throttle=1, nitro=True), 3)
    assert loop.race.player.dynamics.damage.amount > 0
    loop.pause()
    assert (loop.frame(1), loop.race.ticks, loop.race.player.controls) == ([], 360, RELEASED)
    loop.restart()
    dynamics = loop.race.player.dynamics
    assert (dynamics.damage.amount, dynamics.engine_heat.level, dynamics.nitro.charge) == (0, 0, 1)
    assert (loop.race.ticks, loop.race.player.route.gates) == (0, 0)
