"""`import latebrake`, as its manual page shows it."""

import math
import os
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import latebrake
from latebrake import Controls, Race
from latebrake.race.telemetry import COLUMNS
from latebrake.replay import load_replay, verify
from tests.keyboard_driver import KeyboardDriver, drive

MANUAL = Path(__file__).parents[1] / "docs/making/python.md"


def test_the_manuals_bot_laps_harbour_and_the_game_prints_and_stores_nothing(tmp_path, home):
    bot = re.findall(r"```python\n(.*?)```", MANUAL.read_text(encoding="utf-8"), re.DOTALL)[0]
    environment = {name: value for name, value in os.environ.items() if name != "DISPLAY"}
    run = subprocess.run([sys.executable, "-c", bot], cwd=tmp_path, env=environment, capture_output=True, text=True)
    assert (run.stderr, list(home.iterdir())) == ("", [])
    assert 50 < float(run.stdout) < 65
    replay = load_replay(tmp_path / "mine.replay")
    assert verify(replay).verified
    assert replay.summary.result.cars[0].recoveries == 0


def test_a_car_is_a_read_only_snapshot_of_the_telemetry():
    race = Race("pad", rivals=1)
    before = race.cars[0]
    for _ in range(60):
        race.tick(Controls(steer=np.float32(-7), throttle=2))
    me = race.cars[0]
    assert (me._fields, before.speed, me.steer, me.throttle, me.car, race.cars[-1].car) == (COLUMNS, 0, -1, 1, 0, 1)
    assert me.wheel_angle > 0 < me.yaw_rate
    with pytest.raises(AttributeError):
        me.x = 0


@pytest.mark.parametrize("controls", [[], [Controls(), Controls()], [Controls(math.nan)], [Controls(nitro=math.nan)]])
def test_wrong_controls_are_refused_and_change_nothing(controls):
    race = Race(rivals=0)
    with pytest.raises(ValueError, match="Controls"):
        race.tick(*controls)
    assert race.time == 0


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"mode": "hover"}, "mode: expected"),
        ({"laps": 0}, "laps must"),
        ({"circuit": "nowhere"}, "no circuit"),
        ({"rivals": 9}, "at most 7"),
    ],
)
def test_a_bad_option_is_named(options, cause):
    with pytest.raises(latebrake.BadInput, match=cause):
        Race(**options)


def test_a_race_of_two_players_records_and_verifies_though_it_went_back_in_time(tmp_path):
    race = Race("harbour", players=2, rivals=2, laps=1, seed=np.int64(4))
    drivers = [KeyboardDriver(race, seed=car, car=car) for car in range(2)]
    while not race.is_over:
        if race.time == 5:
            fork = race.save()
            for _ in range(2):
                for _ in range(200):
                    race.tick(Controls(1, 1), Controls(recover=True))
                race.restore(fork)
        race.tick(*(driver.controls() for driver in drivers))
    race.record(tmp_path / "two.replay")
    replay = load_replay(tmp_path / "two.replay")
    assert replay.summary.result == race.result()
    assert [car.name for car in race.result().cars] == ["Player 1", "Player 2", "Comet", "Hornet"]
    assert verify(replay).verified
    with pytest.raises(ValueError, match="another race"):
        Race().restore(fork)


def test_a_restore_repeats_a_pile_up_exactly_and_saving_changes_nothing():
    race, plain, barging = Race(rivals=7), Race(rivals=7), Controls(0.1, 1, nitro=True)
    for ticks in (0, 131, 109, 60):
        for _ in range(ticks):
            race.tick(barging), plain.tick(barging)
        saved, runs = race.save(), []
        for _ in range(2):
            runs.append(([race.tick(barging) for _ in range(300)], race.result()))
            race.restore(saved)
        assert runs[0] == runs[1]
        assert race.result() == plain.result()
    assert any(event.kind == "impact" for events in runs[0][0] for event in events)


def test_the_lines_lie_beside_each_other():
    race = Race("summit")
    centre, line = race.centre_line, race.racing_line
    assert (centre.shape[1], line.shape) == (5, (len(centre), 4))
    assert (np.hypot(*(line - centre[:, :4])[:, :2].T) < centre[:, 3:].max(axis=1)).all()
    assert 8 < line[:, 3].min() < 45 < line[:, 3].max()


@pytest.mark.parametrize("mode", ["arcade", "simulation"])
def test_the_keyboard_driver_laps_cleanly_but_slower_than_an_expert(mode):
    expert = Race("harbour", mode=mode, laps=2, rivals=0, difficulty="expert", autopilot=True)
    while not expert.is_over:
        expert.tick()
    person = drive(Race("harbour", mode=mode, laps=2, rivals=0), seed=1)
    assert person.result.recoveries == 0
    assert 1.03 < person.result.laps_s[1] / expert.result().cars[0].laps_s[1] < 1.2


def test_a_restart_is_the_race_that_a_new_one_would_be():
    def run(race):
        return [race.tick(Controls(0.1, 1)) for _ in range(300)], list(race.cars), race.result()

    race = Race(rivals=3, seed=1)
    first, saved = run(race), race.save()
    race.restart()
    assert run(race) == first
    race.restart(np.int64(5))
    assert run(race) == run(Race(rivals=3, seed=5)) != first
    with pytest.raises(ValueError, match="another race"):
        race.restore(saved)
    with pytest.raises(latebrake.BadInput, match="seed"):
        race.restart("five")


def test_the_gates_are_where_a_car_earns_them():
    race, earned = Race("harbour", laps=1, rivals=0, autopilot=True), 0
    while not race.is_over:
        for event in race.tick():
            if event.kind == "gate":
                (x, y, _, heading, half_width), me = race.gates[int(event.value)], race.cars[0]
                assert math.hypot(me.x - x, me.y - y) < half_width
                assert abs(math.remainder(me.heading - heading, 360)) < 45
                earned += 1
    assert earned == len(race.gates)


def test_a_tick_refuses_what_is_not_controls():
    with pytest.raises(TypeError, match="takes Controls"):
        Race(rivals=0).tick((0, 1))
