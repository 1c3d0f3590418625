"""What shows speed and weight."""

import numpy as np
import pytest
from panda3d.core import NodePath

from latebrake.scene.cameras import DRIVING_VIEWS, CameraRig, CameraView
from latebrake.scene.render.quality import Quality
from latebrake.track.geometry import Pose
from tests.scene.film_set import car_at, changed, circuit_named, picture, shoot, staged

ORIGIN = Pose(0, 0, 0, 0)


def film(speeds, view=CameraView.CHASE, is_calm=False, jolt=0.0, **state):
    """For each frame: the field of view, how far behind and how high the camera is, and its pitch."""
    camera = NodePath("camera")
    rig, frames = CameraRig(camera, circuit_named("pad")), []
    rig.is_calm = is_calm
    for speed in speeds:
        field_of_view = rig.follow(car_at(ORIGIN, forward_speed=speed, **state), 0, view, False, 1 / 60)
        frames.append((field_of_view, -camera.get_x(), camera.get_z(), camera.get_p()))
        rig.jolt(jolt)
    return np.array(frames).T


def test_the_camera_widens_drops_and_shivers_more_at_each_speed_and_with_nitro():
    takes = [film([kmh / 3.6] * 30) for kmh in (50, 120, 200)] + [film([200 / 3.6] * 30, nitro=True)]
    widths, heights, shivers = np.transpose([(take[0, -1], take[2, -1], np.ptp(take[3])) for take in takes])
    assert np.diff(widths).min() > 5
    assert np.diff(heights).max() < -0.2
    assert shivers[0] < 0.01 < np.diff(shivers).min()
    assert shivers[-1] < 0.5


def test_it_falls_back_as_the_car_pulls_and_closes_in_as_it_brakes():
    pulling, steady, braking = (film(np.linspace(start, 40, 60))[1, -1] for start in (30, 40, 54))
    assert pulling - 0.2 > steady > braking + 0.2


@pytest.mark.parametrize("view", DRIVING_VIEWS)
def test_a_calm_camera_stays_as_at_rest(view):
    wild = film(np.linspace(0, 70, 30), view, is_calm=True, jolt=30, nitro=True, on_kerb=True)
    assert wild == pytest.approx(film([0] * 30, view))


@pytest.mark.parametrize("quality", [Quality.LOW, Quality.HIGH])
@pytest.mark.usefixtures("renderer")
def test_streaks_grow_with_speed_but_not_for_a_calm_camera(quality):
    def streaked(kmh):
        drawn, streaks = shoot(scene, car_at(ORIGIN, forward_speed=kmh / 3.6)), scene.root.find("streaks")
        streaks.stash()
        plain = picture()
        streaks.unstash()
        scene.reset()
        return changed(drawn, plain)

    with staged("pad", quality) as scene:
        assert streaked(50) == 0 < 40 < streaked(120) < 0.6 * streaked(200)
        scene.is_calm = True
        assert streaked(200) == 0


@pytest.mark.usefixtures("renderer")
def test_the_body_leans_further_than_its_springs_and_fast_wheels_blur():
    def blurred(**state):
        scene.update([car_at(ORIGIN, **state)], 0.01)
        return sum(wheel.node().visible_child for wheel in scene.root.find_all_matches("**/near/wheel"))

    with staged("pad") as scene:
        assert [blurred(forward_speed=10), blurred(forward_speed=40)] == [0, 4]
        assert blurred(forward_speed=40, handbrake=True) == 2
        for lifts, sunk in (((1, 1, -1, -1), (1.8, 0, 0)), ((1, -1, 1, -1), (0, 0.9, 0))):
            scene.update([car_at(ORIGIN, wheel_lifts=tuple(0.025 * lift for lift in lifts))], 0.01)
            assert -0.07 < scene.root.find("**/sprung").get_quat().xform(sunk).z < -0.03
