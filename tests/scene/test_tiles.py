from dataclasses import replace

import numpy as np
import pytest
from panda3d.core import LPoint3f, NodePath

from latebrake.race.conditions import Conditions, Light
from latebrake.scene import palette
from latebrake.scene.render.geoms import BAKED
from latebrake.scene.render.mesh import box
from latebrake.scene.scenery.layers import NEARBY, Layer
from latebrake.scene.scenery.surroundings import surroundings_of
from latebrake.scene.scenery.tiles_in_sight import TilesInSight
from latebrake.scene.scenery.tiling import Tiler
from latebrake.storage import cache
from latebrake.track.circuit import Theme
from latebrake.track.dressing import BOARD_CLEARANCE
from latebrake.track.scenery import Prop
from tests.scene.film_set import car_at, changed, circuit_named, count_like, shoot, staged

POSTS = np.array([(x, 5.0, 0.0) for x in range(5, 3000, 10)])
FINE, PLAIN = box(1, 1, 2, palette.RED), box(1, 1, 1, palette.RED)[:2]


class BareStage:
    def __init__(self):
        self.root = NodePath("stage")

    def layer(self, name, *_, **__):
        return self.root.attach_new_node(name)


def post_heights(stage):
    """Of every post that the engine holds, by its place."""
    heights = {}
    for node in stage.root.find_all_matches("**/+GeomNode"):
        rows = np.frombuffer(node.node().get_geom(0).get_vertex_data().get_array(0).get_handle().get_data(), BAKED)
        for x, _, z in rows["vertex"].tolist():
            heights.setdefault(x // 10 * 10 + 5, set()).add(z)
    return heights


def test_the_engine_holds_all_that_is_in_sight_and_little_else_and_one_twin_of_each():
    tiler, stage = Tiler(is_dark=False), BareStage()
    tiler.add_twins(Layer.DETAILS, FINE.copies(POSTS), PLAIN.copies(POSTS), POSTS)
    tiles = TilesInSight(stage, tiler.finish())
    for eye in (*range(0, 200, 7), 2500, 1200):
        tiles.follow(LPoint3f(eye, 0, 2), 60)
        heights = post_heights(stage)
        for x in POSTS[:, 0].tolist():
            distance = abs(x - eye)
            if distance < 50:
                assert heights[x] == {0, 2}
            elif 80 + NEARBY.tile < distance < NEARBY.distance:
                assert heights[x] == {1}
            elif distance < NEARBY.distance:
                assert heights[x] in ({0, 2}, {1})
            elif distance > NEARBY.distance + NEARBY.tile + 20:
                assert x not in heights


def test_kept_scenery_is_the_same_and_is_never_given_for_another_look(monkeypatch, tmp_path):
    monkeypatch.setenv("LATEBRAKE_HOME", str(tmp_path))
    monkeypatch.setattr(cache, "_is_on", True)
    circuit = circuit_named("thunderbowl")

    def built(circuit, is_dark=False):
        return surroundings_of(circuit, paints_shadows=False, is_dark=is_dark).tiling.packed.tobytes()

    fresh = built(circuit)
    assert list(tmp_path.rglob("scenery-*"))
    assert built(circuit) == fresh
    others = [built(replace(circuit, theme=Theme.DESERT)), built(replace(circuit, landmarks=())), built(circuit, True)]
    assert len({fresh, *others}) == 4


@pytest.mark.usefixtures("renderer")
def test_a_citys_towers_light_their_windows_at_night():
    car = car_at(circuit_named("midtown").grid[0])
    with staged("midtown", conditions=Conditions(Light.NIGHT)) as scene:
        whole = shoot(scene, car)
        scene.root.find("towers").hide()
        without = shoot(scene, car)
    lit = palette.SWITCHED_ON[palette.WINDOWS]
    assert count_like(whole, lit, 0.2) - count_like(without, lit, 0.2) > 0.15 * changed(whole, without) > 100


@pytest.mark.parametrize("name", ["lavender", "midtown", "harbour"])
def test_nothing_stands_in_front_of_a_braking_board(name):
    plan = circuit_named(name).scenery
    (fence,), boards = plan.fences, np.vstack([*plan.braking_boards.values()])
    tall = fence.spots[fence.props[Prop.HOARDING] | fence.props[Prop.FENCE_POST] | fence.props[Prop.FLAG]]
    assert np.linalg.norm(tall[:, None, :2] - boards[:, :2], axis=2).min() >= BOARD_CLEARANCE
