import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from latebrake.errors import BadInput
from latebrake.track.catalogue import load_circuit
from latebrake.track.circuit import CircuitFile
from latebrake.track.circuit_files import build_circuit
from latebrake.track.imported import import_circuit
from latebrake.ui.editor.files import circuit_of, copy_of
from tests.rig import OTHER_CIRCUITS, circuit_named

RELEASED = {
    "starter": "0aa8a0fc074b9c93",
    "harbour": "b4f708ab73258612",
    "maple": "1c9664569167aeec",
    "mirage": "a97bf505ea64e1ae",
    "summit": "7c339840da62e843",
}
CORNERS = ("x=0,y=0", "x=300,y=0", "x=300,y=120", "x=0,y=120")


def built(*points, head=""):
    text = head + "\npoints = [" + ",".join(f"{{{point}}}" for point in points) + "]"
    return build_circuit("mine", CircuitFile("Mine", True, text), "mine.toml")


def rectangle(*extras, radius=40, head=""):
    extras = [f",{extra}" if extra else "" for extra in (*extras, "", "", "", "")]
    return built(
        *(f"{corner},radius={radius}{extra}" for corner, extra in zip(CORNERS, extras, strict=False)), head=head
    )


def station(road, x, y):
    return road.nearest_station(x, y, 0)


@pytest.mark.parametrize("name", RELEASED)
def test_a_released_layout_keeps_its_fingerprint(name):
    assert load_circuit(name).fingerprint == RELEASED[name]


@pytest.mark.parametrize("radius", [12, 40, 60])
def test_four_corners_make_a_rounded_rectangle_that_starts_on_a_straight(radius):
    road = rectangle(radius=radius).road
    outside = np.maximum(np.abs(road.points[:, :2] - (150, 60)) - (150 - radius, 60 - radius), 0)
    assert np.hypot(*outside.T) == pytest.approx(radius, abs=0.01)
    assert road.length == pytest.approx(840 - (8 - math.tau) * radius, rel=0.001)
    assert (*road.points[0], *road.tangents[0]) == pytest.approx((150, 0, 0, 1, 0), abs=1e-6)


def test_the_road_is_straight_from_a_corner_to_a_plain_point():
    road = built("x=0,y=0", "x=200,y=0,radius=30", "x=200,y=150", "x=60,y=220", "x=-90,y=80").road
    assert road.points[:60, 1] == pytest.approx(0, abs=1e-6)
    assert road.points[station(road, 200, 35) : station(road, 200, 145), 0] == pytest.approx(200)


def test_a_bank_raises_the_right_edge_and_lasts_until_another_is_given():
    circuit = rectangle("", "bank=20", "", "bank=0")
    road = circuit.road
    rise = (road.beside(road.right_edge) - road.beside(road.left_edge))[:, 2]
    assert rise[station(road, 288, 108)] == pytest.approx(12 * math.tan(math.radians(20)), abs=0.01)
    assert rise[station(road, 0, 60)] == pytest.approx(0)
    assert circuit.fingerprint != rectangle().fingerprint


def test_a_tunnel_runs_to_the_point_that_ends_it_between_close_walls():
    circuit = rectangle("", "", "tunnel=true", "tunnel=false")
    road = circuit.road
    assert road.tunnels.sum() * road.spacing == pytest.approx(220 + 20 * math.pi, abs=3)
    assert road.tunnels[station(road, 150, 120)]
    assert (road.left_barrier - road.right_barrier)[road.tunnels].max() <= 15.01
    assert circuit.fingerprint != rectangle().fingerprint


def test_a_jump_has_its_height_at_its_point():
    corners = [f"{corner},radius=40" for corner in CORNERS]
    road = built(*corners[:3], "x=150,y=120,jump=1.5", corners[3]).road
    assert road.points[road.points[:, 2].argmax()] == pytest.approx((150, 120, 1.5), abs=1.3)
    assert road.points[:, 2].max() == pytest.approx(1.5, abs=0.05)


@pytest.mark.parametrize(
    ("extras", "radius", "message"),
    [
        ((), 70, "radius of 70 m does not fit at x = 300, y = .*needs 140 m of a straight of 120 m"),
        ((), 0, "point 1: the radius is 0 m"),
        (("", "bank=50"), 40, "point 2: the bank is 50"),
        (("", "bank=30", "bank=-30"), 58, "the bank changes too suddenly near x = "),
        (("", "jump=9"), 40, "point 2: the jump is 9 m"),
        (("", "jump=1,tunnel=true"), 40, "jump in a tunnel near"),
    ],
)
def test_a_fault_is_named_with_its_place(extras, radius, message):
    with pytest.raises(BadInput, match=message) as raised:
        rectangle(*extras, radius=radius)
    assert raised.value.__cause__.at[0] in (0, pytest.approx(300, abs=25))


@settings(derandomize=True, max_examples=40, deadline=None)
@given(st.lists(st.tuples(st.integers(0, 3), st.integers(0, 3), st.sampled_from([0, 10, 50])), min_size=4, max_size=6))
def test_any_corners_give_a_road_or_a_message(points):
    try:
        road = built(*(f"x={100 * x},y={100 * y}" + f",radius={r}" * (r > 0) for x, y, r in points)).road
    except BadInput:
        return
    assert np.abs(road.curvature).max() < 1 / 3.4


def test_run_off_moves_the_barriers_and_is_part_of_the_layout_but_a_landmark_is_not():
    plain, street = rectangle(), rectangle(head="run_off = 1.5")
    assert street.road.right_barrier == pytest.approx(-7.5)
    assert rectangle(head="run_off = 24").road.right_barrier.min() < -28
    assert street.fingerprint != plain.fingerprint
    assert rectangle(head="landmarks = [{kind='dome',x=150,y=60}]").fingerprint == plain.fingerprint


@pytest.mark.parametrize(
    ("head", "message"),
    [
        ("run_off = 0", "run_off is 0 m"),
        ("landmarks = [{kind='dome',x=150,y=60,size=90}]", r"landmarks\[0\]: .*size"),
        ("landmarks = [{kind='moon',x=150,y=60}]", "expected one of grandstand"),
        ("landmarks = [" + "{kind='lake',x=0,y=0}," * 101 + "]", "limit is 100"),
    ],
    ids=lambda value: value[:30],
)
def test_bad_surroundings_are_named(head, message):
    with pytest.raises(BadInput, match=message):
        rectangle(head=head)


def test_a_circuit_imported_before_a_built_in_one_took_its_name_is_still_the_users():
    import_circuit(rectangle(), "midtown", replace=False)
    assert load_circuit("midtown").fingerprint == rectangle().fingerprint


def test_a_landmark_with_no_room_is_left_out_with_the_reason():
    circuit = rectangle(head="landmarks = [{kind='dome',x=150,y=125}, {kind='dome',x=9e9,y=0}, {kind='lake',x=9,y=0}]")
    assert [mark.kind for mark in circuit.landmarks] == ["lake"]
    assert "landmark 1, a dome, which needs" in circuit.changes[0]
    assert "out of sight" in circuit.changes[1]


@pytest.mark.parametrize("name", OTHER_CIRCUITS)
def test_a_built_in_circuits_landmarks_all_stand_and_survive_the_editor(name):
    circuit, copy = circuit_named(name), circuit_of(copy_of(name))
    assert circuit.landmarks
    assert circuit.changes == ()
    assert (copy.fingerprint, copy.landmarks) == (circuit.fingerprint, circuit.landmarks)
