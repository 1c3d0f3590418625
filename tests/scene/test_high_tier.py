"""What makes `high` the finer picture, in pixels."""

import numpy as np
import pytest
from panda3d.core import LPoint3f

from latebrake.scene.render.quality import Quality
from tests.scene.film_set import IN_THE_SUN, car_at, changed, circuit_named, colour_at, picture, shoot, staged

pytestmark = pytest.mark.usefixtures("renderer")


def roughness(pixels):
    return np.abs(np.diff(pixels, axis=1)).mean()


def test_leaves_grass_and_both_kinds_of_shadow_each_show():
    road = circuit_named("maple").road
    with staged("maple", Quality.HIGH) as scene:
        car = car_at(road.pose_at(400))
        whole = shoot(scene, car)
        for part in ("leaves", "grass", "contact", "car/shadow"):
            scene.root.find(part).hide()
            assert changed(whole, picture()) > 100, part
            scene.root.find(part).show()
        scene.root.find("sun").node().get_display_region(0).active = False
        scene.update([car], 0)  # the map is drawn on every other frame
        assert changed(whole, shoot(scene, car)) > 300, "nothing casts a shadow"


def test_the_road_has_stones_and_a_shadow_has_a_soft_edge():
    found = []
    for quality in (Quality.LOW, Quality.HIGH):
        with staged(quality=quality) as scene:
            pixels = shoot(scene)
            scene.root.find("car/shadow").hide()
            left = pixels.sum(axis=2) / picture().sum(axis=2)
            greys = np.unique((20 * left[left < 0.97]).astype(int), return_counts=True)[1]
            found.append((roughness(pixels[235:, 310:380]), (greys > 25).sum()))
    low, high = np.array(found)
    assert (high > 1.4 * low).all(), found


def test_there_are_clouds_paint_mirrors_the_sky_and_lamps_glow_by_day():
    with staged(quality=Quality.HIGH) as scene:
        plain = shoot(scene)
        beside_a_lamp = LPoint3f(*IN_THE_SUN.shifted(-1.9, 0.95)[:2], 0.68)
        braking = shoot(scene, car_at(brake=1.0))
        assert colour_at(scene, braking, beside_a_lamp)[0] > colour_at(scene, plain, beside_a_lamp)[0] + 0.05
        shoot(scene)
        scene.root.find("sky").set_shader_input("cloud_line", 2.0)
        cloudless = picture()
        assert changed(plain, cloudless) > 1000
        scene.root.find("car").set_shader_inputs(zenith=(0, 1, 0), cloud_top=(0, 1, 0))
        assert changed(cloudless, picture()) > 300
