"""Our own springs, on the real Bullet body: rest, landings, hills, banking and bridges."""

import math
import random

import numpy as np
import pytest

from latebrake.driving.controls import RELEASED, Controls
from latebrake.driving.motion import GRAVITY, TICK
from latebrake.driving.springs import RIDE_HEIGHT
from latebrake.track.circuit import CircuitFile, Theme
from latebrake.track.circuit_files import build_circuit
from latebrake.track.geometry import Pose
from latebrake.track.ribbon import build_ribbon
from latebrake.track.road import Road
from tests.rig import Rig, circuit_named, kinds, placed

HILL = """points = [{x=0,y=0,height=0},{x=200,y=0},{x=300,y=0,height=15},{x=400,y=0,height=0},{x=900,y=0},{x=930,y=15},
{x=935,y=50},{x=900,y=75},{x=-80,y=75},{x=-115,y=50},{x=-110,y=15},{x=-80,y=0}]"""
BRIDGE = """points = [{x=0,y=0,height=0},{x=80,y=0},{x=160,y=0},{x=240,y=0},{x=290,y=20,height=1},{x=300,y=70,height=2},
{x=260,y=110,height=4},{x=200,y=110,height=6},{x=160,y=70,height=7},{x=160,y=0,height=7},{x=160,y=-70,height=7},
{x=120,y=-110,height=5},{x=-60,y=-110,height=1},{x=-110,y=-80,height=0},{x=-110,y=-30},{x=-70,y=0}]"""


def circuit_of(text):
    return build_circuit("test", CircuitFile("test", True, text), "test")


def clearance(rig):
    car = rig.car
    _, distance, offset = rig.race.circuit.road.locate(car.motion.x, car.motion.y, car.where.station)
    return car.motion.z - rig.race.circuit.ground.plane_at(distance, offset)[0] - RIDE_HEIGHT


def test_the_loads_carry_the_car_and_move_to_the_front_and_the_outside():
    rig = placed(Pose(0, 0, 0, 0), 40)
    rig.drive(RELEASED, 0.5)
    assert sum(rig.car.springs.loads) == pytest.approx(1100 * GRAVITY, rel=0.005)
    rig.drive(Controls(steer=-1, brake=0.5), 1)
    front_left, front_right, rear_left, rear_right = rig.car.springs.loads
    assert front_right > max(front_left, rear_right) >= min(front_left, rear_right) > rear_left


def test_of_300_drops_none_bounces_higher_than_a_third_of_its_fall():
    dice = random.Random(12)
    places = [("pad", 0, 0, 0), ("mirage", -63, 0, 0), ("harbour", -60, 0, 0)]
    rigs = {name: Rig(name) for name, *_ in places}
    for _ in range(300):
        name, x, y, heading = dice.choice(places)
        rig, fall, speed = rigs[name], dice.uniform(0.3, 8), dice.choice([0, 65, dice.uniform(0, 65)])
        tilts = dice.uniform(-0.25, 0.25), dice.uniform(-0.15, 0.15)
        rig.race.place(rig.car, Pose(x + dice.uniform(0, 5), y + dice.uniform(-2, 2), fall, heading, *tilts), 0)
        rig.race.bodies[0].body.set_linear_velocity((speed, 0, 0))
        rig.hold()
        rig.run(lambda _, rig=rig: clearance(rig) < 0, limit_s=math.inf)
        heights = []
        for _ in range(100):
            rig.loop.tick()
            heights.append(clearance(rig))
        assert -0.25 < min(heights) <= max(heights) < fall / 3, (name, fall, speed, tilts)


def test_a_jump_over_a_crest_earns_its_gate_and_lands():
    rig = Rig(circuit_of(HILL))
    heights, events = [], []
    for _ in range(170):
        events += rig.drive(Controls(throttle=1), 0.1)
        heights.append(clearance(rig))
    assert max(heights) > 6
    assert max(heights[115:]) < 0.1
    assert set(kinds(events)) <= {"countdown", "gate", "sector", "impact"}
    assert rig.car.route.gates >= 7


def test_cars_on_and_under_a_bridge_each_keep_their_own_road():
    rig = Rig(circuit_of(BRIDGE), laps=1)
    at_the_crossing = set()
    while not rig.race.is_over:
        assert not {"recovery", "impact"} & set(kinds(rig.loop.tick()))
        assert abs(clearance(rig)) < 0.15
        if math.dist((rig.car.motion.x, rig.car.motion.y), (160, 0)) < 6:
            at_the_crossing.add(round(rig.car.motion.z - RIDE_HEIGHT))
    assert at_the_crossing == {0, 7}


@pytest.mark.parametrize("speed", [0, 30])
def test_a_car_sits_square_on_a_banked_road(speed):
    angles, bank = np.linspace(0, math.tau, 250, endpoint=False), math.radians(20)
    points, half = 100 * np.c_[np.cos(angles), np.sin(angles), 0 * angles], np.full(250, 8.0)
    road = Road(points, (-half, half), (-half - 2, half + 2), banks=np.full(250, math.tan(bank)))
    rig = placed(road.pose_at(150, -3), speed, build_ribbon("bowl", "Bowl", Theme.MEADOW, road))
    for _ in range(round(2 / TICK)):
        rig.drive(Controls(-0.5, 0.15) if speed else RELEASED, TICK)
        assert rig.car.motion.wheels_down == 4
    assert math.asin(-rig.car.motion.left_z) == pytest.approx(bank, abs=0.03)
    assert rig.car.where.offset == pytest.approx(-3, abs=3 if speed else 0.1)
    pressed = GRAVITY * math.cos(bank) + speed**2 / 103 * math.sin(bank)
    assert sum(rig.car.springs.loads) == pytest.approx(1100 * pressed, rel=0.08)


def test_a_car_on_its_side_or_roof_lies_on_the_ground():
    for roll in (math.pi / 2, math.pi):
        rig = placed(circuit_named("summit").road.pose_at(500)._replace(roll=roll), circuit="summit")
        assert "recovery" not in kinds(rig.drive(RELEASED, 3))
        assert -0.3 < clearance(rig) < 0.5
