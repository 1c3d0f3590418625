"""Rain takes grip, and everything that drives allows for it. Light changes only the picture."""

import pytest

from latebrake import BadInput, Controls, Race
from latebrake.driving.design import LEAST_GRIP
from latebrake.driving.specs import Mode
from latebrake.driving.weather import WET_GRIP, Weather
from latebrake.race.conditions import Conditions, Light
from latebrake.replay import load_replay
from tests.keyboard_driver import drive

every_mode = pytest.mark.parametrize("mode", Mode)


def at_speed(mode, weather, speed=25):
    race = Race("pad", mode=mode, weather=weather, rivals=0)
    while race.cars[0].speed < speed:
        race.tick(Controls(throttle=1))
    return race


def sideways_grip(mode, weather):
    race = at_speed(mode, weather)
    for _ in range(150):
        race.tick(Controls(steer=-1, throttle=0.15))
    return race.cars[0].speed * abs(race.cars[0].yaw_rate)


def stopping_distance(mode, weather):
    race = at_speed(mode, weather)
    start = race.cars[0].x
    while race.cars[0].speed > 1:
        race.tick(Controls(brake=1))
    return race.cars[0].x - start


@every_mode
def test_rain_takes_a_fifth_of_the_cornering_and_lengthens_a_stop(mode):
    assert sideways_grip(mode, "rain") / sideways_grip(mode, "dry") == pytest.approx(WET_GRIP, abs=0.06)
    assert 1.1 < stopping_distance(mode, "rain") / stopping_distance(mode, "dry") < 1.35


@every_mode
def test_rivals_and_a_keyboard_get_round_in_rain_on_a_slower_line(mode):
    race = Race("starter", mode=mode, weather="rain", laps=1, rivals=3, difficulty="expert")
    assert (race.racing_line[:, 3] < Race("starter", mode=mode).racing_line[:, 3]).all()
    assert drive(race, limit_s=40).spins == 0
    player, *rivals = race.result().cars
    assert player.finished
    assert [(car.finished, car.recoveries) for car in rivals] == [(True, 0)] * 3


def test_light_changes_nothing_of_a_race_and_a_replay_keeps_both(tmp_path):
    hashes = set()
    for light in Light:
        race = Race(light=light, weather="rain", rivals=1, autopilot=True)
        for _ in range(240):
            race.tick()
        hashes.add(race.result().state_hash)
    assert len(hashes) == 1
    race.record(tmp_path / "wet.replay")  # which drives it again, from its plan
    summary = load_replay(tmp_path / "wet.replay").summary
    assert (summary.plan.conditions, summary.result.state_hash) == (Conditions(Light.NIGHT, Weather.RAIN), *hashes)


def test_the_most_slippery_car_file_still_races_in_rain(tmp_path):
    (car := tmp_path / "ice.toml").write_text(f"[tyre]\ngrip = {LEAST_GRIP}\nstiffness = 4")
    race = Race(car=car, mode="pro", weather="rain", rivals=0)
    for _ in range(120):
        race.tick(Controls(throttle=1))
    assert race.cars[0].speed > 0.5


@pytest.mark.parametrize(("option", "known"), [("light", "dusk"), ("weather", "rain")])
def test_an_unknown_condition_is_refused_with_the_choices(option, known):
    with pytest.raises(BadInput, match=f"{option}.*{known}"):
        Race(**{option: "snow"})
