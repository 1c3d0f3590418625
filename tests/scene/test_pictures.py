import gc
from unittest import mock

import numpy as np
import pytest
from panda3d.core import AntialiasAttrib, LPoint3f

from latebrake.driving.design import Paint, body_names
from latebrake.driving.specs import WHEEL_PLACES, WHEEL_RADIUS
from latebrake.race.events import Event, EventKind
from latebrake.scene import palette
from latebrake.scene.cameras import CameraView
from latebrake.scene.cars.showroom import Showroom
from latebrake.scene.render.quality import Quality
from latebrake.track.catalogue import built_in_names
from latebrake.track.geometry import Pose
from tests.scene.film_set import (
    IN_THE_SUN,
    car_at,
    changed,
    circuit_named,
    colour_at,
    count_like,
    picture,
    shoot,
    staged,
    window,
)

pytestmark = pytest.mark.usefixtures("renderer")
both_tiers = pytest.mark.parametrize("quality", [Quality.LOW, Quality.HIGH])


def is_pink(pixels):
    red, green, blue = np.moveaxis(pixels, -1, 0)
    return (red > green + 0.2) & (blue > green + 0.08)


@both_tiers
def test_sky_road_grass_car_and_its_shadow_are_drawn(quality):
    with staged(quality=quality) as scene:
        assert scene.quality is quality
        pixels = shoot(scene)
        road = colour_at(scene, pixels, LPoint3f(-8, 13.5, 0))
        assert road == pytest.approx(palette.ASPHALT, abs=0.06)
        red, green, blue = colour_at(scene, pixels, LPoint3f(6, 8, 0))
        assert green > red + 0.1 > blue + 0.2
        red, green, blue = np.median(pixels[2, 240:], axis=0)
        assert blue > green > red
        assert is_pink(pixels[135:, 180:300]).mean() > 0.1
        assert colour_at(scene, pixels, LPoint3f(-8, 17.6, 0)).sum() < 0.85 * road.sum()


def test_both_tiers_show_the_same_colours():
    pictures = []
    for quality in (Quality.LOW, Quality.HIGH):
        with staged("maple", quality) as scene:
            pictures.append(shoot(scene, car_at(circuit_named("maple").grid[0])))
    assert np.median(np.abs(pictures[0] - pictures[1])) < 0.05


def test_the_low_shaders_draw_the_same_as_glsl_es():
    if not window().win.get_gsg().has_extension("GL_ARB_ES3_compatibility"):
        pytest.skip("this driver does not compile GLSL ES")
    pictures = []
    for is_embedded in (False, True):
        with mock.patch("latebrake.scene.render.stage.is_embedded", return_value=is_embedded), staged() as scene:
            scene.set_ghost("wasp")
            scene.update([car_at(side_speed=9)], 0.1)
            scene.update([car_at(IN_THE_SUN.shifted(2), side_speed=9)], 0.1, ghost=car_at(IN_THE_SUN.shifted(6, -3)))
            pictures.append(picture())
    assert changed(*pictures) < 50


@pytest.mark.parametrize("name", [*built_in_names(), "pad"])
def test_every_circuit_shows_the_car_and_its_own_sky(name):
    circuit = circuit_named(name)
    with staged(name) as scene:
        pixels = shoot(scene, car_at(circuit.road.pose_at(80)))
    landscape = palette.LANDSCAPES[circuit.theme]
    assert is_pink(pixels[135:, 180:300]).mean() > 0.1
    assert count_like(pixels[:120], landscape.midway, 0.08) > 500


@pytest.mark.parametrize(
    "state",
    [{"brake": 1.0}, {"nitro": True}, {"wheel_angle": 0.3}, {"wheel_lifts": (0.08,) * 4}, {"forward_speed": 5.0}],
    ids=lambda state: next(iter(state)),
)
def test_a_car_shows_what_it_is_doing(state):
    with staged() as scene:
        scene.update([car_at()], 0)

        def from_the_side(car):
            scene.update([car], 0.02)
            scene.camera.node().get_lens().focal_length = 1.0
            scene.camera.set_pos(-12.5, 12.5, 1.0)
            scene.camera.look_at(car.position)
            return picture()

        before = from_the_side(car_at())
        assert changed(before, from_the_side(car_at())) == 0
        assert changed(before, from_the_side(car_at(**state))) > 15


@both_tiers
def test_a_slide_leaves_marks_that_outlast_its_smoke_until_a_reset(quality):
    with staged(quality=quality) as scene:
        scene.view = CameraView.FAR
        clean = shoot(scene)
        for step in range(30):
            scene.update([car_at(IN_THE_SUN.shifted(0.3 * step - 9), side_speed=9, wheel_scrubs=(0, 0, 1, 1))], 1 / 30)
        smoking = shoot(scene, car_at(teleports=1))
        scene.update([car_at()], 5)
        marked = shoot(scene)
        assert changed(smoking, marked) > 100
        assert changed(clean, marked) > 30
        scene.reset()
        assert changed(clean, shoot(scene)) == 0


def test_only_the_wheel_that_slides_marks_the_road():
    for wheel, (_, side) in enumerate(WHEEL_PLACES[:2]):
        with staged() as scene:
            scene.view = CameraView.FAR
            clean = shoot(scene)
            scrubs = tuple(1.0 if each == wheel else 0.2 for each in range(4))
            for step in range(30):
                scene.update([car_at(IN_THE_SUN.shifted(0.4 * step - 15), wheel_scrubs=scrubs)], 1 / 30)
            scene.update([car_at(teleports=1)], 5)
            _, columns = np.nonzero(np.abs(shoot(scene) - clean).max(axis=2) > 0.06)
            assert len(columns) > 20
            assert ((columns < clean.shape[1] / 2) == (side > 0)).all()


def test_wheels_lock_and_spin_each_by_itself():
    def turns(**state):
        with staged() as scene:
            scene.update([car_at(forward_speed=5, **state)], 0.01)
            wheels = sorted(scene.root.find_all_matches("**/near/wheel"), key=lambda wheel: tuple(-wheel.get_pos()))
            return [abs(wheel.get_r()) for wheel in wheels]

    rolling = np.degrees(5 * 0.01 / WHEEL_RADIUS)
    assert turns(wheel_spins=(-1, 0, 0, 2)) == pytest.approx([0, rolling, rolling, 3 * rolling], abs=0.01)
    assert turns(handbrake=True) == pytest.approx([rolling, rolling, 0, 0], abs=0.01)


def test_an_impact_throws_sparks():
    with staged() as scene:
        calm = shoot(scene)
        scene.update([car_at()], 0, [Event(EventKind.IMPACT, 0, 15.0)])
        scene.update([car_at(teleports=1)], 0.3)
        assert changed(calm, picture()) > 5


def test_only_the_next_gate_is_lit():
    before_the_gate = car_at(Pose(14, -18, 0, 0))
    with staged() as scene:
        none, this, other = (
            count_like(shoot(scene, before_the_gate, next_gate=gate), palette.ACCENT) for gate in (None, 0, 2)
        )
    assert this > none + 150
    assert other == none


@both_tiers
def test_the_ghost_can_be_seen_and_seen_through(quality):
    ghost = car_at(IN_THE_SUN.shifted(4, -3))
    with staged(quality=quality) as scene:
        alone = shoot(scene)
        scene.set_ghost("bison")
        assert changed(alone, shoot(scene)) == 0
        haunted = shoot(scene, ghost=ghost)
        behind, through = (colour_at(scene, pixels, ghost.position) for pixels in (alone, haunted))
    assert behind[2] + 0.05 < through[2] < palette.GHOST[2] - 0.1


@pytest.mark.parametrize(
    ("quality", "options"),
    [(Quality.LOW, {"scale": 0.5}), (Quality.LOW, {"msaa": 4}), (Quality.HIGH, {"scale": 0.5, "msaa": 4})],
)
def test_scaling_and_smoothing_keep_the_picture(quality, options):
    with staged(quality=quality) as scene:
        plain = shoot(scene)
    with staged(quality=quality, **options) as scene:
        other = shoot(scene)
    assert changed(plain, other) > 200
    assert np.median(np.abs(plain - other)) < 0.02


@both_tiers
def test_no_polygon_is_smoothed_by_itself(quality):
    """Mesa's software renderer ignores that mode, so the seams that it leaves cannot be seen here."""
    with staged(quality=quality) as scene:
        shapes = scene.root.find_all_matches("**/+GeomNode")
        modes = {shape.get_net_state().get_attrib_def(AntialiasAttrib.get_class_slot()).mode for shape in shapes}
    assert modes == {AntialiasAttrib.M_multisample}


@both_tiers
def test_samples_soften_edges(quality):
    hard_edges = []
    for samples in (0, 4):
        with staged(quality=quality, msaa=samples) as scene:
            hard_edges.append((np.abs(np.diff(shoot(scene), axis=0)).max(axis=2) > 0.4).sum())
    assert hard_edges[1] < 0.8 * hard_edges[0]


@both_tiers
def test_a_destroyed_scene_leaves_nothing_behind(quality):
    def census():
        picture()
        gc.collect()
        base = window()
        listeners = len(base.messenger.whoAccepts("window-event") or ())
        return (
            base.graphicsEngine.get_num_windows(),
            base.win.get_num_display_regions(),
            listeners,
            len(base.taskMgr.getAllTasks()),
        )

    before = census()
    with staged(quality=quality, scale=0.5) as scene:
        shoot(scene)
    assert census() == before
    assert picture().max() == 0


@both_tiers
def test_the_showroom_shows_each_model_in_its_paint_and_turns_it(quality):
    showroom = Showroom(window(), quality, centre=0.7)
    pictures = []
    for model in body_names():
        showroom.show(model, Paint.PINK)
        pictures.append(picture())
    showroom.update(2.0)
    turned = picture()
    showroom.destroy()
    for one, other in zip(pictures, [*pictures[1:], turned], strict=True):
        assert changed(one, other) > 1000
        assert np.nonzero(is_pink(one))[1].mean() / one.shape[1] == pytest.approx(0.7, abs=0.05)
