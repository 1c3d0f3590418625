import math
from functools import cache

import pytest

from latebrake.driving.controls import RELEASED
from latebrake.driving.specs import Mode
from latebrake.race.options import RaceOptions
from latebrake.race.race import Race
from latebrake.race.standings import standings
from latebrake.rival.lanes import lanes_for
from latebrake.rival.skill import Difficulty, temperament
from latebrake.track.catalogue import built_in_names, load_circuit
from latebrake.track.geometry import Pose

circuit_named = cache(load_circuit)


def start(circuit="starter", **options):
    return Race(circuit_named(circuit), RaceOptions(autopilot=True, countdown=0, **options))


def finish(race, until=lambda race: race.is_over):
    kinds = []
    while not until(race):
        kinds += [event.kind for event in race.tick()]
        assert race.time < 400
    return kinds


@cache
def flying_lap(circuit, mode, difficulty):
    race = start(circuit, mode=mode, difficulty=difficulty, rivals=0, laps=2)
    assert "impact" not in finish(race)
    return race.player.timing.laps_s[1], lanes_for(race.circuit, race.player.dynamics.spec).ideal.profile.lap_time()


@pytest.mark.parametrize("mode", Mode)
def test_full_grids_finish_the_starter_for_ten_seeds(mode):
    recoveries = 0
    for seed in range(10):
        race = start(mode=mode, seed=seed, difficulty=list(Difficulty)[seed % 3])
        finish(race)
        recoveries += sum(car.route.attempts for car in race.cars)
    assert recoveries <= 2


@pytest.mark.parametrize("mode", Mode)
@pytest.mark.parametrize("circuit", built_in_names())
def test_an_expert_laps_within_5_percent_of_the_profile(circuit, mode):
    lap, ideal = flying_lap(circuit, mode, Difficulty.EXPERT)
    assert lap == pytest.approx(ideal, rel=0.05)


def test_an_expert_laps_the_starter_in_under_13_5_s():
    assert flying_lap("starter", Mode.ARCADE, Difficulty.EXPERT)[0] < 13.5


@pytest.mark.parametrize("circuit", ["starter", "maple"])
def test_a_rookie_is_about_15_percent_slower(circuit):
    rookie, standard, expert = (flying_lap(circuit, Mode.ARCADE, level)[0] for level in Difficulty)
    assert expert < standard < rookie
    assert rookie / expert == pytest.approx(1.15, abs=0.04)


@pytest.mark.parametrize("circuit", built_in_names()[1:])
def test_an_expert_passes_a_field_of_rookies(circuit):
    race = start(circuit, difficulty=Difficulty.ROOKIE, skill=Difficulty.EXPERT)
    assert standings(race)[-1] is race.player
    assert "recovery" not in finish(race)
    assert race.player in standings(race)[:3]


def test_temperament_is_seeded():
    assert temperament(Difficulty.ROOKIE, 1, 3) == temperament(Difficulty.ROOKIE, 1, 3)
    assert len({temperament(Difficulty.ROOKIE, seed, car) for seed in range(3) for car in range(3)}) == 9


def test_rivals_go_round_a_car_parked_on_the_line():
    race = start("harbour", laps=1)
    road = race.circuit.road
    line = lanes_for(race.circuit, race.player.dynamics.spec).ideal.offsets
    race.place(race.player, road.pose_at(420, line[road.station_at(420)])._replace(heading=1.0))
    race.drive(race.player, RELEASED)
    assert "recovery" not in finish(race, lambda race: all(car.route.complete for car in race.cars[1:]))
    assert race.player.dynamics.damage.amount == 0


@pytest.mark.parametrize(
    ("pose", "speed"),
    [(Pose(0, -24.9, 0, -math.pi / 2), 0), (Pose(20, -11, 0, 0.7), 10)],
    ids=["nose in the wall", "missing the gate"],
)
def test_a_driver_backs_out_of_trouble_without_a_recovery(pose, speed):
    race = start(rivals=0)
    finish(race, lambda race: race.time > 0.5)
    race.place(race.player, pose, speed)
    assert "recovery" not in finish(race, lambda race: race.player.route.gates == 2)


@pytest.mark.parametrize("circuit", ["starter", "harbour"])
@pytest.mark.parametrize(("laps", "stops"), [(2, 0), (30, 1)])
def test_a_driver_pits_only_when_it_pays(circuit, laps, stops):
    race = start(circuit, rivals=0, laps=laps)
    race.player.dynamics.damage.amount = 0.5
    race.player.dynamics.tyres.wear = 0.5
    assert finish(race, lambda race: race.player.route.laps == 2).count("pit") == stops
