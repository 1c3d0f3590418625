"""The range finders, against a walk along each ray."""

import math
import random

import numpy as np
import pytest

from latebrake import Race
from latebrake.api import core_of
from latebrake.driving.specs import LENGTH, WIDTH
from latebrake.env.range_finders import BEARINGS, REACH, RangeFinders
from tests.rig import FIRST_CIRCUITS

STRIDE = 0.25  # m


def standing(race, distance, offset, turn=0.0):
    """A car's telemetry at that place on the road, turned by that many degrees."""
    core = core_of(race)
    core.place(core.cars[0], core.circuit.road.pose_at(distance, offset))
    me = race.cars[0]
    return me._replace(heading=me.heading + turn)


def margins(road, me, bearing, metres):
    """How far inside the road's edge each point of a ray is."""
    angle, station = math.radians(me.heading + bearing), road.station_at(me.distance)
    for stride in range(int(metres / STRIDE) + 1):
        along = metres * stride / max(int(metres / STRIDE), 1)
        station, _, offset = road.locate(me.x + along * math.cos(angle), me.y + along * math.sin(angle), station)
        yield min(road.left_edge[station] - offset, offset - road.right_edge[station])


@pytest.mark.parametrize("circuit", FIRST_CIRCUITS)
def test_a_ray_stays_on_the_road_and_ends_at_its_edge(circuit):
    race, chance = Race(circuit, rivals=0), random.Random(1)
    road = core_of(race).circuit.road
    finders = RangeFinders(road)
    slack = 0.2 + 2 * abs(np.diff(road.left_edge)).max()  # the walk takes the nearest station's width
    for _ in range(10):
        me = standing(race, chance.uniform(0, road.length), chance.uniform(-3, 3), chance.uniform(-180, 180))
        for bearing, metres in zip(BEARINGS, finders.measure(me, []), strict=True):
            inside = list(margins(road, me, bearing, metres))
            assert min(inside) > -slack
            assert metres == REACH or inside[-1] < slack


def test_a_ray_meets_the_outline_of_a_car_but_not_one_on_another_stretch():
    race = Race("harbour", rivals=0)
    road = core_of(race).circuit.road
    finders, me = RangeFinders(road), standing(race, road.length - 1, 0)
    east, north = math.cos(math.radians(me.heading)), math.sin(math.radians(me.heading))
    ahead = me._replace(x=me.x + 10 * east, y=me.y + 10 * north, distance=9)
    beside = me._replace(x=me.x - 3 * north, y=me.y + 3 * east)

    def reading(bearing, *others):
        return finders.measure(me, others)[BEARINGS.index(bearing)]

    assert reading(0, beside, ahead) == pytest.approx(10 - LENGTH / 2)
    assert reading(0, ahead._replace(heading=me.heading + 90)) == pytest.approx(10 - WIDTH / 2)
    assert reading(90, beside, ahead) == pytest.approx(3 - WIDTH / 2)
    assert (reading(180, ahead), reading(-90, beside)) == (reading(180), reading(-90))
    assert reading(0, ahead._replace(distance=road.length - 150)) == reading(0) > 20


def test_off_the_road_it_measures_from_the_edge():
    race = Race("harbour", rivals=0)
    road = core_of(race).circuit.road
    ranges = RangeFinders(road).measure(standing(race, 0, road.left_edge[0] + 2), [])
    assert ranges[BEARINGS.index(90)] == pytest.approx(0, abs=0.1)
    assert ranges[BEARINGS.index(-90)] == pytest.approx(road.left_edge[0] - road.right_edge[0], abs=0.1)
