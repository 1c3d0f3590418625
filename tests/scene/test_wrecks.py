"""What a damaged car looks like."""

import numpy as np
import pytest

from latebrake.driving.dents import packed
from latebrake.driving.design import Paint, body_names
from latebrake.race.conditions import Conditions, Light
from latebrake.race.events import Event, EventKind
from latebrake.scene.cars.debris import LIFE_S
from latebrake.scene.cars.livery import Livery
from latebrake.scene.cars.model import liveried
from latebrake.scene.cars.wreck import torn_off, wrecked
from latebrake.scene.render.quality import Quality
from tests.scene.film_set import car_at, changed, picture, shoot, staged

SOUND, WRITTEN_OFF = [0] * 4, [3] * 4
WRECK = {"dents": packed([3, 3, 0, 0]), "damage": 0.9}


@pytest.mark.parametrize("body", body_names())
def test_every_shape_crumples_where_it_was_hit_and_loses_parts(body):
    livery = Livery(Paint.RED, 12, Paint.WHITE)
    for part in ("body", "far"):
        sound, bent = (
            rows["vertex"][..., 0] for rows in (liveried(body, livery, part), wrecked(body, livery, part, [3, 3, 0, 0]))
        )
        assert bent.max() < sound.max() - 0.1
        assert bent.min() == sound.min()
    rows = wrecked(body, livery, "body", WRITTEN_OFF)
    assert np.linalg.norm(rows["normal"], axis=-1).min() > 0  # or `high` draws NaN
    assert rows.size < 2**16
    lost = torn_off(body, Paint.RED, SOUND, WRITTEN_OFF)
    assert len(lost) == 2
    assert sum(map(len, lost)) < len(liveried(body, livery, "body")) / 2


@pytest.mark.parametrize("quality", [Quality.LOW, Quality.HIGH])
@pytest.mark.usefixtures("renderer")
def test_a_crashed_nose_shows_from_behind_and_smokes_until_it_is_repaired(quality):
    with staged(quality=quality) as scene:
        sound = shoot(scene)
        scene.reset()
        wreck = shoot(scene, car_at(**WRECK))
        assert changed(sound, wreck) > 800
        for _ in range(10):
            scene.update([car_at(**WRECK)], 0.06)
        assert changed(wreck, picture()) > 100
        scene.update([car_at()], 2)
        assert changed(sound, picture()) < 20


@pytest.mark.usefixtures("renderer")
def test_a_crash_throws_debris_that_lands_and_goes_but_a_brush_or_a_seek_throws_none():
    with staged() as scene:
        debris = scene.root.find("debris")
        scene.update([car_at(**WRECK)], 0.05)
        scene.update([car_at()], 0.05, [Event(EventKind.IMPACT, 0, 8.0)])
        assert len(debris.children) == 0
        scene.update([car_at(**WRECK)], 0.05, [Event(EventKind.IMPACT, 0, 30.0)])
        for _ in range(100):
            scene.update([car_at(**WRECK)], 0.05)
        assert {piece.name for piece in debris.children} == {"shard", "part"}
        assert all(0 < piece.get_z() < 0.25 for piece in debris.children)
        scene.update([car_at(**WRECK)], LIFE_S)
        assert len(debris.children) == 0


@pytest.mark.usefixtures("renderer")
def test_a_smashed_lamp_does_not_glow_at_night():
    def glow_either_side(scene, **state):
        lit = shoot(scene, car_at(**state))
        lamps = scene.root.find("car/lamps")
        lamps.hide()
        unlit = picture()
        lamps.show()
        middle = lit.shape[1] // 2
        return changed(lit[:, :middle], unlit[:, :middle]), changed(lit[:, middle:], unlit[:, middle:])

    with staged(conditions=Conditions(Light.NIGHT)) as scene:
        assert min(glow_either_side(scene)) > 30
        left, right = glow_either_side(scene, dents=packed([0, 0, 3, 0]), damage=0.2)
        assert right > 30 > 3 * left
