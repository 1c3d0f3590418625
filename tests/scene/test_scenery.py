import pytest
from panda3d.core import LPoint3f, NodePath

from latebrake.race.world import build_world
from latebrake.scene import palette
from latebrake.scene.cameras import CameraView
from latebrake.scene.render.quality import Quality
from latebrake.scene.scenery.census import report_scenery
from latebrake.track.scenery import KERB_HEIGHT, Batch, Piece, SceneryPlan
from tests.scene.film_set import car_at, changed, circuit_named, colour_at, log_lines, shoot, solid, staged

pytestmark = pytest.mark.usefixtures("renderer")


@pytest.mark.parametrize("quality", [Quality.LOW, Quality.HIGH])
def test_the_starter_has_93_instances_in_seven_draw_calls(quality):
    with log_lines() as lines, staged(quality=quality) as scene:
        batches = scene.root.find_all_matches("scenery/**/+GeomNode")
        assert {batch.name: batch.get_instance_count() for batch in batches} == dict(
            zip(Batch, (28, 28, 28, 2, 4, 2, 1), strict=True)
        )
        assert [[len(geom.get_primitives()) for geom in batch.node().get_geoms()] for batch in batches] == [[1]] * 7
    assert lines == ["LATEBRAKE_SCENERY_READY groups=7 instances=93 collision=off"]


@pytest.mark.parametrize("name", ["starter", "harbour", "glacier", "monsoon", "thunderbowl"])
def test_each_circuit_reports_its_own_counts(name):
    with log_lines() as lines, staged(name, physics=build_world(circuit_named(name))):
        planned = [len(pieces) for pieces in circuit_named(name).scenery.batches.values() if pieces]
    assert lines == [f"LATEBRAKE_SCENERY_READY groups={len(planned)} instances={sum(planned)} collision=off"]


@pytest.mark.parametrize(
    ("fault", "counts"),
    [
        ("lost batch", "groups=6 instances=92 collision=off"),
        ("short batch", "groups=7 instances=70 collision=off"),
    ],
)
def test_scenery_that_differs_from_its_plan_is_reported(fault, counts):
    with staged() as scene, log_lines() as lines:
        holder = scene.root.find("scenery")
        {
            "lost batch": holder.find(Batch.BANNER).remove_node,
            "short batch": lambda: holder.find(Batch.STRIPES).set_instance_count(5),
        }[fault]()
        report_scenery(holder, circuit_named("starter").scenery, None)
    assert lines == [f"LATEBRAKE_SCENERY_INCOMPLETE {counts} planned_groups=7 planned_instances=93"]


@pytest.mark.parametrize("name", ["starter", "glacier"])
def test_any_one_piece_that_is_solid_in_the_physics_world_is_reported(name):
    circuit = circuit_named(name)
    with staged(name) as scene, log_lines() as lines:
        for pieces in circuit.scenery.batches.values():
            physics = build_world(circuit)
            physics.attach(solid(pieces[len(pieces) // 2]))
            report_scenery(scene.root.find("scenery"), circuit.scenery, physics)
    verdicts = [(line.split()[0], line.split()[3]) for line in lines]
    assert verdicts == [("LATEBRAKE_SCENERY_INCOMPLETE", "collision=on")] * len(Batch)


def test_a_road_that_passes_through_a_piece_does_not_make_it_solid():
    circuit, plan = circuit_named("summit"), SceneryPlan()
    for distance in range(0, round(circuit.length), 10):
        pose = circuit.road.pose_at(distance)
        plan.add_kerb(pose._replace(z=pose.z - KERB_HEIGHT), 2, 0)
        plan.batches[Batch.BANNER].append(Piece(pose._replace(z=pose.z - 1.7, pitch=0.0), 0.4, 4, 1.8))
    with log_lines() as lines:
        report_scenery(NodePath("nothing"), plan, build_world(circuit))
    assert "collision=off" in lines[0]


@pytest.mark.parametrize("name", ["starter", "mirage"])
def test_kerbs_are_drawn_where_the_plan_has_them_all_round_the_lap(name):
    kerbs = circuit_named(name).scenery.batches[Batch.RED_KERBS]
    with staged(name) as scene:
        scene.view = CameraView.OVERHEAD
        for number, kerb in enumerate(kerbs[1 :: len(kerbs) // 4]):
            pixels = shoot(scene, car_at(kerb.base.shifted(-5), teleports=number))
            red, green, _ = colour_at(scene, pixels, LPoint3f(*kerb.base[:3]))
            assert red > 2 * green
            assert red > 0.5 * palette.RED[0]


@pytest.mark.parametrize("quality", [Quality.LOW, Quality.HIGH])
def test_a_cars_pit_box_has_its_colour_and_is_lit_while_it_is_sought(quality):
    box = circuit_named("harbour").pit_box(0).centre
    with staged("harbour", quality) as scene:
        scene.view = CameraView.FAR
        unlit, lit = (shoot(scene, car_at(box.shifted(-9, -3.5), seeks_box=seeks)) for seeks in (False, True))
        red, green, blue = colour_at(scene, unlit, LPoint3f(*box.shifted(-2.4)[:3]))
        assert red > blue > 1.3 * green
        assert changed(unlit, lit) > 100
