import json
import random
import re
import subprocess
import sys
from dataclasses import replace
from functools import cache
from itertools import pairwise
from pathlib import Path

import pytest

from latebrake import BadInput, Race
from latebrake.driving.catalogue import built_in, car_names, read_design
from latebrake.driving.controls import Controls
from latebrake.driving.design import League
from latebrake.driving.models import limits_of
from latebrake.driving.setup import MAX_UPGRADE, CarSetup
from latebrake.driving.specs import Mode
from latebrake.race.options import Difficulty
from latebrake.rival.racing_line import racing_line
from latebrake.rival.speed_profile import SpeedProfile
from latebrake.track.geometry import Pose
from tests.rig import Rig, circuit_named, placed

SALOON = Path(__file__).with_name("saloon.toml")
LIMITS = {
    "": {
        "front_axle": (0.4, 2.5), "rear_axle": (0.4, 2.5), "track": (0.9, 2.4), "centre_height": (0.1, 1.2),
        "max_steer": (0.1, 1.2), "differential": (0, 1), "brake_bias": (0, 1),
    },
    "[tyre]": {
        "grip": (0.3, 3), "stiffness": (4, 60), "shape": (1.05, 1.9), "load_sensitivity": (0, 0.4),
        "rear_grip": (0.5, 2),
    },
    "[engine]": {"power": (10, 2000)},
}  # fmt: skip


@cache
def line_of(circuit):
    circuit = circuit_named(circuit)
    return circuit.road.beside(racing_line(circuit))


def best_lap(circuit, car, mode):
    return SpeedProfile(line_of(circuit), limits_of(car, mode), circuit_named(circuit).road).lap_time()


@pytest.fixture
def car_file(tmp_path):
    def write(text, encoding="utf-8"):
        (path := tmp_path / "mine.toml").write_text(text, encoding=encoding)
        return path

    return write


@pytest.mark.parametrize("mode", Mode)
def test_cornering_differs_by_15_per_cent_across_the_first_four_cars(mode):
    def sideways(car):
        rig = placed(Pose(0, 0, 0, 0), 25, mode=mode, car=CarSetup(car))
        rig.drive(Controls(-1, 0.3), 2)
        return rig.car.motion.yaw_rate * rig.car.motion.speed

    figures = [sideways(car) for car in ("kestrel", "wasp", "bison", "lance")]
    assert max(figures) > 1.15 * min(figures)


@pytest.mark.parametrize("mode", Mode)
@pytest.mark.parametrize("league", League)
def test_no_car_is_quickest_everywhere_in_its_class(mode, league):
    cars = [CarSetup(name) for name in car_names() if built_in(name).league is league]
    winners = {min(cars, key=lambda car: best_lap(circuit, car, mode)) for circuit in ("starter", "mirage")}
    assert len(winners) == 2


@pytest.mark.parametrize("part", ["power", "brakes", "tyres"])
def test_each_level_of_a_part_gains_time_on_the_road(part):
    def lap(level):
        car = CarSetup(**{part: level})
        rig = Rig("harbour", mode=Mode.SIMULATION, car=car, laps=2, difficulty=Difficulty.EXPERT)
        rig.run()
        return rig.car.timing.laps_s[1]

    laps = [lap(level) for level in range(MAX_UPGRADE + 1)]
    assert max(better / worse for worse, better in pairwise(laps)) < 0.997


def test_a_key_that_is_left_out_has_the_kestrels_value(car_file):
    car, kestrel = read_design(car_file("mass = 1200\n[tyre]\ngrip = 1")), built_in("kestrel")
    assert car == replace(kestrel, title="Mine", about="", mass=1200, tyre=replace(kestrel.tyre, grip=1))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_as_people_save_it_is_the_same_car(car_file, encoding):
    text = SALOON.read_text(encoding="utf-8").replace("mass", "Mass").replace('"rear"', '"Rear"')
    path = car_file("# kg m², mesuré à l'usine\n" + text.replace("\n", "\r\n\r\n"), encoding)
    assert CarSetup.named(str(path)) == CarSetup.named(str(SALOON))


@pytest.mark.parametrize(
    ("text", "key"),
    [
        ("mass = 0", "mass"),
        ("mass = nan", "mass"),
        ('mass = "heavy"', "mass"),
        ("weight = 900", "weight"),
        ('drive = "left"', "drive"),
        ('body = "../x"', "body"),
        ("max_steer = 30", "max_steer"),
        ("tyre = 3", "tyre"),
        ("[tyre]\ngrip = -1", "grip"),
        ("[tyre]\ngripp = 1", "gripp"),
        ("[engine]\ngears = [30, 20]", "gears"),
    ],
)
def test_a_bad_file_gets_a_message_that_names_the_key(car_file, text, key):
    path = car_file(text)
    with pytest.raises(BadInput, match=f"{re.escape(str(path))}.*{key}"):
        Race(car=path)


@pytest.mark.parametrize("mass", [200, 400, 6000])
def test_a_mass_alone_makes_a_car(car_file, mass):
    car = read_design(car_file(f"mass = {mass}"))
    assert car.yaw_inertia == built_in("kestrel").yaw_inertia


def test_a_users_car_races_and_its_replay_needs_no_file(car_file, tmp_path):
    path, replay = car_file(SALOON.read_text(encoding="utf-8")), tmp_path / "a.replay"
    options = ["--headless", "--autopilot", "--json", "--laps", "1", "--rivals", "1", "--mode", "pro", "--no-assists"]
    command = [sys.executable, "-m", "latebrake"]
    run = subprocess.run([*command, "race", "--car", path, "--record", replay, *options], capture_output=True)
    assert [car["total_s"] < 25 for car in json.loads(run.stdout)["cars"]] == [True, True]
    path.unlink()
    assert subprocess.call([*command, "replay", replay, "--verify"]) == 0


def test_any_car_within_the_limits_stays_on_the_ground_and_comes_to_rest(car_file):
    dice = random.Random(1)
    for _ in range(40):
        mass = dice.choice([150, 600, 2000, 10_000])
        lines = [
            f"mass = {mass}",
            f"yaw_inertia = {mass * dice.choice([0.15, 1.5, 15])}",
            f'drive = "{dice.choice(["front", "rear", "all"])}"',
        ]
        for table, keys in LIMITS.items():
            lines += [table, *(f"{key} = {dice.choice([*ends, dice.uniform(*ends)])}" for key, ends in keys.items())]
        car = CarSetup.named(str(car_file("\n".join(lines))))
        rig = placed(Pose(0, 0, 0, 0), 10, mode=dice.choice([*Mode, Mode.PRO]), car=car)
        for _ in range(3):
            rig.drive(Controls(dice.uniform(-1, 1), dice.random(), dice.random() ** 4), 0.5)
            assert rig.car.motion.is_valid()
            assert rig.car.motion.z < 3, lines
        rig.race.place(rig.car, Pose(0, 0, 0, 0), 1)
        rig.drive(Controls(handbrake=True), 4)
        assert abs(rig.car.motion.yaw_rate) + rig.car.motion.speed < 0.02, lines
