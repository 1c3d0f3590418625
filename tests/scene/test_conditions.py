"""Dusk, night and rain, in pixels."""

from dataclasses import replace
from unittest import mock

import numpy as np
import pytest
from panda3d.core import LPoint3f

from latebrake.driving.weather import Weather
from latebrake.race.conditions import DRY_DAY, Conditions, Light
from latebrake.scene.night_and_rain import choose_beams
from latebrake.scene.render.quality import Quality
from latebrake.track.geometry import Pose
from tests.scene.film_set import car_at, changed, circuit_named, colour_at, picture, shoot, staged

NIGHT, WET_NIGHT = Conditions(Light.NIGHT), Conditions(Light.NIGHT, Weather.RAIN)
SKY = np.s_[:40]
in_the_renderer = pytest.mark.usefixtures("renderer")


@in_the_renderer
@pytest.mark.parametrize("quality", [Quality.LOW, Quality.HIGH])
def test_at_night_headlights_light_the_road_ahead_and_rain_falls(quality):
    with staged("pad", quality, conditions=WET_NIGHT) as scene:
        car = car_at(Pose(0, 0, 0, 0))
        before = shoot(scene, car)
        ahead, beside = (colour_at(scene, before, LPoint3f(16, left, 0)).mean() for left in (2.5, 14))
        assert ahead > 1.5 * beside > 0.05
        assert before[SKY].mean() < 0.2
        assert changed(before, shoot(scene, car)) == 0, "it rains on while paused"
        scene.update([car], 0.05)
        assert changed(before[SKY], picture()[SKY]) > 30


@in_the_renderer
def test_a_night_road_is_floodlit_all_the_way_round():
    road = circuit_named("harbour").road
    with staged("harbour", conditions=NIGHT) as scene:
        tones = []
        for distance in np.arange(0, road.length, 60):
            scene.reset()
            pixels = shoot(scene, car_at(road.pose_at(distance)))
            tones.append(colour_at(scene, pixels, LPoint3f(*road.pose_at(distance + 1, 3)[:3])).mean())
    assert min(tones) > 0.12
    assert max(tones) > 1.4 * min(tones), "there are no pools of light"


@in_the_renderer
def test_a_moving_car_throws_up_spray_only_in_rain():
    for conditions, is_wet in ((DRY_DAY, False), (Conditions(weather=Weather.RAIN), True)):
        with staged(conditions=conditions) as scene:
            moving = shoot(scene, car_at(forward_speed=35))
            scene.root.find_all_matches("**/spray").hide()
            assert (changed(moving, picture()) > 200) == is_wet


@in_the_renderer
def test_a_wet_night_is_the_same_in_glsl_es():
    pictures = []
    for is_embedded in (False, True):
        dialect = mock.patch("latebrake.scene.render.stage.is_embedded", return_value=is_embedded)
        with dialect, staged(conditions=WET_NIGHT) as scene:
            pictures.append(shoot(scene, car_at(forward_speed=35)))
    assert changed(*pictures) < 20


def test_no_beam_pops_as_cars_pass_each_other():
    before = None
    for metres in np.arange(5, 130, 0.25):
        views = [car_at(Pose(x, 0, 0, 0)) for x in (30, 0, metres, 60, -80)]
        beams = dict(choose_beams(views, 1, 3))
        assert len(beams) <= 3
        assert beams[1] == 1
        strengths = np.array([beams.get(car, 0) for car in range(len(views))])
        assert before is None or np.abs(strengths - before).max() < 0.02
        before = strengths
    assert 0 in beams
    assert 0 not in dict(choose_beams([replace(views[0], faded=1.0), *views[1:]], 1, 3))
