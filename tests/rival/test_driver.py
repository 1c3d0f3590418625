import math
from functools import cache
from itertools import product

import pytest

from latebrake.driving.specs import Mode
from latebrake.race.options import Difficulty
from latebrake.rival.lanes import lanes_for
from latebrake.rival.skill import temperament
from latebrake.track.geometry import Pose
from tests.rig import FIRST_CIRCUITS, OTHER_CIRCUITS, Rig, circuit_named, kinds


def start(circuit="starter", **options):
    return Rig(circuit, **{"rivals": 7} | options)


def finish(rig, until=lambda race: race.is_over):
    return kinds(rig.run(until))


@cache
def flying_lap(circuit, mode, difficulty):
    rig = start(circuit, mode=mode, difficulty=difficulty, rivals=0, laps=2)
    assert "impact" not in finish(rig)
    return rig.race.cars[0].timing.laps_s[1], lanes_for(
        rig.race.circuit, rig.race.cars[0].handling.limits
    ).ideal.profile.lap_time()


def test_full_grids_finish_the_starter_in_every_mode_and_at_every_level():
    recoveries = 0
    for seed, (mode, level) in enumerate(product(Mode, Difficulty)):
        rig = start(mode=mode, seed=seed, difficulty=level)
        finish(rig)
        recoveries += sum(car.route.attempts for car in rig.race.cars)
    assert recoveries <= 1


@pytest.mark.parametrize("mode", Mode)
@pytest.mark.parametrize("circuit", FIRST_CIRCUITS)
def test_an_expert_laps_within_5_percent_of_the_profile(circuit, mode):
    lap, ideal = flying_lap(circuit, mode, Difficulty.EXPERT)
    assert lap == pytest.approx(ideal, rel=0.05)


def test_an_expert_laps_the_starter_in_under_13_5_s():
    assert flying_lap("starter", Mode.ARCADE, Difficulty.EXPERT)[0] < 13.5


@pytest.mark.parametrize("circuit", ["starter", "maple"])
def test_each_level_is_quicker_and_a_rookie_is_about_15_percent_slower_than_an_expert(circuit):
    rookie, standard, expert, legend = (flying_lap(circuit, Mode.ARCADE, level)[0] for level in Difficulty)
    assert legend < expert < flying_lap(circuit, Mode.ARCADE, 1.5)[0] < standard < rookie
    assert rookie / expert == pytest.approx(1.15, abs=0.04)


@pytest.mark.parametrize("circuit", ["harbour", "summit"])
def test_an_expert_passes_a_field_of_rookies(circuit):
    rig = start(circuit, difficulty=Difficulty.ROOKIE, skill=Difficulty.EXPERT)
    assert rig.race.order()[-1] is rig.race.cars[0]
    assert "recovery" not in finish(rig)
    assert rig.race.cars[0] in rig.race.order()[:3]


def test_temperament_is_seeded():
    assert temperament(0, 1, 3) == temperament(0, 1, 3)
    assert len({temperament(0, seed, car) for seed in range(3) for car in range(3)}) == 9


def test_rivals_go_round_a_car_parked_on_the_line():
    rig = start("harbour", laps=1)
    road = rig.race.circuit.road
    line = lanes_for(rig.race.circuit, rig.race.cars[0].handling.limits).ideal.offsets
    rig.race.place(rig.race.cars[0], road.pose_at(420, line[road.station_at(420)])._replace(heading=1.0))
    rig.hold()
    assert "recovery" not in finish(rig, lambda race: all(car.route.complete for car in race.cars[1:]))
    assert rig.race.cars[0].handling.damage.amount == 0


@pytest.mark.parametrize(
    ("pose", "speed"),
    [(Pose(0, -24.9, 0, -math.pi / 2), 0), (Pose(20, -11, 0, 0.7), 10)],
    ids=["nose in the wall", "missing the gate"],
)
def test_a_driver_backs_out_of_trouble_without_a_recovery(pose, speed):
    rig = start(rivals=0)
    finish(rig, lambda race: race.time > 0.5)
    rig.race.place(rig.race.cars[0], pose, speed)
    assert "recovery" not in finish(rig, lambda race: race.cars[0].route.gates == 2)


@pytest.mark.parametrize("circuit", ["starter", "harbour"])
@pytest.mark.parametrize(("laps", "stops"), [(2, 0), (30, 1)])
def test_a_driver_pits_only_when_it_pays(circuit, laps, stops):
    rig = start(circuit, rivals=0, laps=laps)
    rig.race.cars[0].handling.damage.amount = 0.5
    rig.race.cars[0].handling.tyres.wear = 0.5
    assert finish(rig, lambda race: race.cars[0].route.laps == 2).count("pit") == stops


@pytest.mark.parametrize(("number", "circuit"), list(enumerate(OTHER_CIRCUITS)))
def test_two_cars_lap_each_other_circuit_cleanly(number, circuit):
    """The circuits share out the modes and the directions."""
    rig = start(circuit_named(circuit, number % 2 == 0), mode=list(Mode)[number % 3], rivals=1, laps=1, autopilot=True)
    assert "recovery" not in finish(rig)
    assert rig.car.route.complete
