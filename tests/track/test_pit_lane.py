from itertools import combinations

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from latebrake.track.catalogue import built_in_names
from latebrake.track.circuit import CircuitFile
from latebrake.track.circuit_files import build_circuit
from latebrake.track.ground import Material
from latebrake.track.pit_lane import GARAGE_BACKS
from tests.pit_drivers import ring
from tests.rig import circuit_named


def check_lane(circuit):
    road, lane = circuit.road, circuit.pit_lane
    assert len(circuit.pit_boxes) == len(circuit.grid)
    assert min(np.hypot(a.centre.x - b.centre.x, a.centre.y - b.centre.y) for a, b in combinations(lane.boxes, 2)) > 9
    for x, y, z in [*lane.points(lane.path), *(box.centre[:3] for box in lane.boxes)]:
        station, _, offset = road.find(x, y, z)
        is_on_road = road.right_edge[station] <= offset <= road.left_edge[station]
        assert is_on_road or circuit.ground.material_at(x, y, station, offset) is Material.ASPHALT
        assert road.right_barrier[station] + 2 < offset < road.left_barrier[station] - 2
    for x, y, z in lane.points(lane.out(GARAGE_BACKS))[lane.built_up]:
        station, _, offset = road.find(x, y, z)
        assert not road.right_barrier[station] < offset < road.left_barrier[station], "a garage is on the circuit"


@pytest.mark.parametrize("name", built_in_names()[1:])
def test_a_built_in_ribbon_has_twenty_boxes_beside_its_lap_line(name):
    circuit = circuit_named(name)
    check_lane(circuit)
    assert len(circuit.pit_boxes) == 20
    assert circuit.pit_lane.limit_begins < circuit.pit_lane.along(0) < circuit.pit_lane.limit_ends


@settings(max_examples=10, deadline=None, derandomize=True)
@given(st.integers(110, 250), st.booleans(), st.tuples(*[st.floats(0, 0.1)] * 3))
def test_a_users_circuit_gets_a_lane_that_is_clear_of_the_road(radius, clockwise, wobble):
    check_lane(ring(radius, clockwise, wobble))


def test_the_lane_goes_round_the_outside_of_a_bend_whose_inside_would_be_a_short_cut():
    assert (ring(65).pit_lane.side, ring(65, clockwise=True).pit_lane.side) == (-1, 1)


def test_the_starter_and_a_circuit_with_no_room_have_one_box_for_all():
    for circuit in (circuit_named("starter"), ring(35)):
        assert circuit.pit_lane is None
        assert circuit.pit_box(0) is circuit.pit_box(7) is not None


@pytest.mark.parametrize("feature", ["tunnel = true", "jump = 1.5"])
def test_the_lane_keeps_clear_of_a_tunnel_and_a_jump(feature):
    corners = ", ".join(
        f"{{ x = {x}, y = {y}, radius = 30 }}" for x, y in ((250, 0), (250, 200), (-250, 200), (-250, 0))
    )
    text = (
        f"points = [{{ x = 0, y = 0 }}, {{ x = 30, y = 0, {feature} }}, {{ x = 70, y = 0, tunnel = false }}, {corners}]"
    )
    circuit = build_circuit("own", CircuitFile("Own", True, text), "own")
    check_lane(circuit)
    assert circuit.road.station_at(35) not in circuit.pit_lane.stations
    assert circuit.road.tunnels.any() == ("tunnel" in feature)
