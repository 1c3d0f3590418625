import math

import pytest

from latebrake.track.gate import GateTrace
from latebrake.track.starter import build_starter

GATES = build_starter().gates
every_gate = pytest.mark.parametrize("gate", GATES, ids=["east", "north", "west", "south"])


def at(gate, ahead, left=0.0, z=0.38):
    return (gate.x + ahead * gate.east - left * gate.north, gate.y + ahead * gate.north + left * gate.east, z)


def velocity(gate, speed=20.0):
    return speed * gate.east, speed * gate.north


def test_the_starter_has_its_four_fixed_gates():
    assert {gate.below for gate in GATES} == {3.8}
    assert [(g.x, g.y, g.z, g.east, g.north, g.half_width, g.above) for g in GATES] == [
        (28, -18, 0.38, 1, 0, 5, 3.8),
        (28, 18, 0.38, 0, 1, 5, 3.8),
        (-28, 18, 0.38, -1, 0, 5, 3.8),
        (-28, -18, 0.38, 0, -1, 5, 3.8),
    ]


@every_gate
@pytest.mark.parametrize(
    ("start", "end", "speed", "share"),
    [
        pytest.param((-1,), (3,), 20, 0.25, id="the moment is interpolated"),
        pytest.param((-1,), (0,), 20, 1, id="ending on the plane"),
        pytest.param((-1,), (1,), 1.5, 0.5, id="the least speed"),
        pytest.param((-10,), (2,), 20, 10 / 12, id="12 m, from outside the old sphere"),
        pytest.param((-1,), (9,), 20, 0.1, id="to outside the old sphere"),
        pytest.param((-1, 5), (1, 5), 20, 0.5, id="left edge"),
        pytest.param((-1, -5), (1, -5), 20, 0.5, id="right edge"),
        pytest.param((-1, 7), (1, 2), 20, 0.5, id="only the crossing point need be inside"),
        pytest.param((-1, 0, 4.17), (1, 0, 4.17), 20, 0.5, id="airborne, within the height"),
        pytest.param((-3,), (-0.01,), 20, None, id="stopping short"),
        pytest.param((0,), (1,), 20, None, id="starting on the plane"),
        pytest.param((1,), (-1,), -20, None, id="backwards"),
        pytest.param((-1,), (1,), -20, None, id="velocity the wrong way"),
        pytest.param((-1,), (1,), 1.49, None, id="too slow"),
        pytest.param((-6,), (6.01,), 20, None, id="too long"),
        pytest.param((-5.9, 0, -1), (5.9, 0, 2), 20, None, id="too long only in 3D"),
        pytest.param((-1, 5.01), (1, 5.01), 20, None, id="off to the left"),
        pytest.param((-1, -5.01), (1, -5.01), 20, None, id="off to the right"),
        pytest.param((-1, 0, 4.19), (1, 0, 4.19), 20, None, id="too high"),
        pytest.param((-1, 0, -3.43), (1, 0, -3.43), 20, None, id="too low"),
    ],
)
def test_crossing(gate, start, end, speed, share):
    assert gate.crossing(at(gate, *start), at(gate, *end), *velocity(gate, speed)) == pytest.approx(share)


@every_gate
def test_a_first_sample_or_a_teleport_only_sets_a_baseline(gate):
    trace = GateTrace()
    assert trace.sample(gate, at(gate, 1), *velocity(gate), 0) is None
    assert trace.sample(gate, at(gate, -1), *velocity(gate), 0) is None
    assert trace.sample(gate, at(gate, 1), *velocity(gate), 1) is None
    assert trace.sample(gate, at(gate, -1), *velocity(gate), 2) is None
    assert trace.sample(gate, at(gate, 1), *velocity(gate), 2) == 0.5


@pytest.mark.parametrize("bad", [math.nan, math.inf])
@pytest.mark.parametrize("spoilt", range(5))
def test_a_non_finite_sample_discards_the_baseline(bad, spoilt):
    gate, trace = GATES[0], GateTrace()
    trace.sample(gate, at(gate, -2), 20, 0, 0)
    values = [*at(gate, -1), 20, 0]
    values[spoilt] = bad
    assert trace.sample(gate, tuple(values[:3]), *values[3:], 0) is None
    assert trace.sample(gate, at(gate, 1), 20, 0, 0) is None
    trace.sample(gate, at(gate, -1), 20, 0, 0)
    assert trace.sample(gate, at(gate, 1), 20, 0, 0) == 0.5


def test_a_missing_car_discards_the_baseline():
    gate, trace = GATES[0], GateTrace()
    trace.sample(gate, at(gate, -1), 20, 0, 0)
    trace.reset()
    assert trace.sample(gate, at(gate, 1), 20, 0, 0) is None
