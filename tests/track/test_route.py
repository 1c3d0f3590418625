import math
import random
from dataclasses import replace

import pytest

from latebrake.rival.stuck import StuckWatch
from latebrake.track.route import Route
from latebrake.track.starter import build_starter

COURSE = build_starter().course
GATES = COURSE.gates


def near(gate, ahead, left=0.0, z=0.5, speed=20.0):
    x, y = gate.x + ahead * gate.east - left * gate.north, gate.y + ahead * gate.north + left * gate.east
    return (x, y, z), speed * gate.east, speed * gate.north


def cross(route, gate, start=-1.0, end=1.0, **how):
    assert route.observe(*near(gate, start, **how), 0) is None
    return route.observe(*near(gate, end, **how), 0) is not None


@pytest.fixture
def route():
    return Route(COURSE, 2)


def test_two_laps_complete_on_the_last_gate_and_not_before(route):
    for gate in GATES * 2:
        assert not route.complete
        assert cross(route, gate)
    assert (route.complete, route.laps, route.gates) == (True, 2, 8)
    assert not cross(route, GATES[0])


def test_only_the_next_gate_counts(route):
    assert [cross(route, GATES[number]) for number in (1, 2, 3, 0, 0, 3)] == [False, False, False, True, False, False]


def test_a_crossing_that_ends_5_m_beyond_the_gate_counts(route):
    assert cross(route, GATES[0], end=5.0)


@pytest.mark.parametrize(
    "how",
    [{"end": -0.01}, {"start": 1, "end": -1}, {"speed": -20}, {"left": 5.1}, {"z": 4.3}, {"start": -7, "end": 7}],
    ids=["near", "backward", "wrong way", "off lane", "too high", "jump"],
)
def test_nothing_else_advances_a_route(route, how):
    assert not cross(route, GATES[0], **how)
    assert route.gates == 0


def test_a_stale_trace_does_not_survive_a_reset(route):
    route.observe(*near(GATES[0], -1), 0)
    route.trace.reset()
    assert route.observe(*near(GATES[0], 1), 0) is None


@pytest.mark.parametrize("gate", range(4))
def test_a_short_jump_across_a_gate_earns_nothing(route, gate):
    for earlier in GATES[:gate]:
        cross(route, earlier)
    route.observe(*near(GATES[gate], -1), 0)
    assert route.observe(*near(GATES[gate], 1), 1) is None
    assert route.gates == gate


def test_a_gate_in_the_step_after_an_accepted_one_is_not_lost():
    first = GATES[0]
    route = Route(replace(COURSE, gates=(first, replace(first, x=first.x + 2))), 1)
    for ahead in (-1, 1, 3):
        route.observe(*near(first, ahead), 0)
    assert route.complete


def test_no_gate_counts_while_a_recovery_is_pending_and_every_attempt_is_judged(route):
    pose = (0, -18, 0)
    route.attempt_recovery(pose)
    assert not cross(route, GATES[0])
    assert not route.resolve_recovery((9, -18, 0.5))
    route.attempt_recovery(pose)
    assert not route.resolve_recovery((math.nan, -18, 0.5))
    route.attempt_recovery(pose)
    assert route.resolve_recovery((0, -18, 0.5))
    assert (route.attempts, route.verified, route.rejected) == (3, 1, 2)
    assert cross(route, GATES[0])


def test_200_000_crossing_pairs_advance_in_order_and_never_on_the_first_sample():
    dice, route = random.Random(3), Route(COURSE, 50_000)
    for pair in range(200_000):
        assert route.next_gate == pair % 4
        how = {"left": dice.uniform(-4.99, 4.99), "z": dice.uniform(-3.4, 4.1), "speed": dice.uniform(1.5, 70)}
        assert cross(route, GATES[pair % 4], dice.uniform(-5.9, -0.01), dice.uniform(0.01, 5.9), **how)
    assert route.complete


@pytest.mark.parametrize(
    ("speed", "approach", "stuck"), [(0.7, 0.7, True), (10, 0, True), (10, -5, True), (10, 0.3, True), (1, 1, False)]
)
def test_the_detectors_wait_eight_seconds(speed, approach, stuck):
    watch = StuckWatch()
    verdicts = [watch.is_stuck(speed, 100 - approach * tenth / 10, 0.1) for tenth in range(84)]
    assert not any(verdicts[:78])
    assert verdicts[-1] == stuck
