import math

import pytest

from latebrake import Race
from latebrake.driving.controls import RELEASED, Controls
from latebrake.driving.specs import Mode
from latebrake.race.options import Difficulty
from latebrake.race.pit import STOP_S
from latebrake.track.pit_lane import SPEED_LIMIT, WALL_BACK, WALL_FACE
from tests.pit_drivers import PittingKeyboardDriver, put
from tests.rig import Rig, circuit_named, kinds


def flat_out_along(lane, entry_speed=20):
    def source(car):
        motion, ahead = car.motion, lane.along(car.where.distance) + 4 + 0.35 * car.motion.speed
        x, y, *_ = lane.road.pose_at(lane.distance(ahead), lane.offset_at(lane.path, ahead))
        off_course = math.remainder(math.atan2(y - motion.y, x - motion.x) - motion.heading, math.tau)
        is_free = car.pit.is_walled_in or ahead > lane.limit_ends or motion.speed < entry_speed
        return Controls(car.handling.steer_for(motion, 5 * off_course), float(is_free), nitro=True)

    return source


def at_the_entry(circuit, speed, **options):
    rig = Rig(circuit, **options)
    lane = rig.race.circuit.pit_lane
    put(rig.race, rig.car, lane.distance(0), lane.path[0], speed)
    return rig, lane


def run_to(rig, lane, along):
    return rig.run(lambda _: lane.along(rig.car.where.distance) > along, limit_s=40)


@pytest.mark.parametrize("mode", Mode)
def test_the_limiter_holds_a_car_that_is_flat_out_and_lets_go_at_the_exit(mode):
    rig, lane = at_the_entry("mirage", 20, mode=mode)
    rig.loop.sources[0] = flat_out_along(lane)
    for along in (80, 160, 240):
        run_to(rig, lane, along)
        assert rig.car.motion.speed == pytest.approx(SPEED_LIMIT, abs=0.6)
    assert rig.car.pit.held_s == 0
    run_to(rig, lane, lane.length - 15)
    assert rig.car.motion.speed > SPEED_LIMIT + 4
    assert rig.car.route.laps == 1, "its gates count in the lane"


@pytest.mark.parametrize(("circuit", "speed"), [("harbour", 14), ("mirage", 28)])
def test_the_lane_is_no_short_cut_to_the_lap_line_or_from_it(circuit, speed):
    times = []
    for through_the_lane in (True, False):
        rig, lane = at_the_entry(circuit, speed, difficulty=Difficulty.ROOKIE)
        if through_the_lane:
            rig.loop.sources[0] = flat_out_along(lane, speed)
        assert "impact" not in kinds(run_to(rig, lane, lane.along(0)))
        to_line = rig.race.time
        run_to(rig, lane, lane.length - 20)
        times.append((to_line, rig.race.time - to_line))
    assert all(in_lane > on_road + 0.5 for in_lane, on_road in zip(*times, strict=True))


def test_a_slip_road_does_not_widen_the_road():
    rig = Rig("mirage")
    lane = rig.race.circuit.pit_lane
    put(rig.race, rig.car, lane.distance(lane.length - 28), lane.offset_at(lane.path, lane.length - 28), 40)
    rig.drive(Controls(throttle=1), 0.25)
    assert rig.car.motion.speed < 38


def test_what_speeding_gains_is_added_to_the_stop():
    stops = []
    for speed in (SPEED_LIMIT, 40):
        rig = Rig("mirage")
        lane = rig.race.circuit.pit_lane
        put(rig.race, rig.car, lane.distance(45), lane.offset_at(lane.path, 45), speed)
        rig.loop.sources[0] = flat_out_along(lane)
        run_to(rig, lane, lane.limit_begins)
        entered = rig.race.time
        run_to(rig, lane, lane.stops[0] - 20)
        x, y, *_ = rig.race.circuit.pit_box(0).centre
        rig.race.bodies[0].put((x, y, rig.car.motion.z, *rig.race.bodies[0].state()[3:7], *[0] * 6))
        rig.hold()
        rig.run(lambda race: race.cars[0].pit.is_served, limit_s=40)
        stops.append((rig.race.time - entered, rig.car.pit.stood_s))
    assert stops[1][1] > stops[0][1] + 0.3
    assert stops[1][0] == pytest.approx(stops[0][0], abs=0.25)


@pytest.mark.parametrize(("box", "events"), [(0, ["pit"]), (1, [])])
def test_a_car_is_served_in_its_own_box_only(box, events):
    rig = Rig("maple")
    rig.race.place(rig.car, rig.race.circuit.pit_box(box).centre)
    assert [kind for kind in kinds(rig.drive(RELEASED, STOP_S + 0.3)) if kind == "pit"] == events


@pytest.mark.parametrize(("face", "side"), [(WALL_FACE, -1), (WALL_BACK, 1)])
def test_the_pit_wall_stops_a_car_from_either_side(face, side):
    rig = Rig("maple")
    lane = rig.race.circuit.pit_lane
    pose = lane.pose_on(lane.out(face + 4 * side), 150)
    rig.race.place(rig.car, pose._replace(heading=pose.heading - side * lane.side * math.pi / 2), 60)
    assert "impact" in kinds(rig.drive(RELEASED, 0.4))
    assert side * lane.side * (rig.car.where.offset - lane.offset_at(lane.out(face), 150)) > 0


def test_a_person_at_a_keyboard_can_make_a_stop():
    race, lane = Race(circuit="harbour", rivals=0), circuit_named("harbour").pit_lane
    driver, events = PittingKeyboardDriver(race, lane, after_s=15), []
    while not (driver.is_served and lane.along(race.cars[0].distance) > lane.length):
        events += kinds(race.tick(driver.controls()))
        driver.is_served = "pit" in events
        assert race.time < 70
    assert not {"impact", "recovery", "missed_gate"} & set(events)
