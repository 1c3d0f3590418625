import math

import numpy as np
import pytest

from latebrake.driving.assisted_spec import MODE_SPECS
from latebrake.driving.models import limits_of
from latebrake.driving.setup import CarSetup
from latebrake.driving.specs import Mode
from latebrake.rival.racing_line import racing_line
from latebrake.rival.ring_solver import solve_ring
from latebrake.rival.speed_profile import SpeedProfile
from latebrake.track.catalogue import FIRST_FOUR, built_in_names, load_circuit

SPEC = MODE_SPECS[Mode.ARCADE]
CAR = limits_of(CarSetup(), Mode.ARCADE)


@pytest.mark.parametrize("size", [8, 66, 70, 258, 302])
def test_the_ring_solver_agrees_with_a_dense_solve(size):
    one, two, right_side = np.random.default_rng(size).uniform(-1, 1, (3, size))
    upper = np.roll(np.diag(one), 1, axis=1) + np.roll(np.diag(two), 2, axis=1)
    expected = np.linalg.solve(upper + upper.T + 5 * np.eye(size), right_side)
    assert solve_ring(np.full(size, 5.0), one, two, right_side) == pytest.approx(expected)


@pytest.mark.parametrize("name", built_in_names())
def test_the_line_stays_on_the_road_takes_every_gate_and_beats_the_centre(name):
    circuit = load_circuit(name)
    road, offsets = circuit.road, racing_line(circuit)
    assert (offsets > road.right_edge + 0.89).all()
    assert (offsets < road.left_edge - 0.89).all()
    line = road.beside(offsets)
    segments = list(zip(line.tolist(), np.roll(line, -1, axis=0).tolist(), strict=True))
    for gate in circuit.gates:
        assert sum(gate.crossing(a, b, 9 * gate.east, 9 * gate.north) is not None for a, b in segments) == 1
    if name in FIRST_FOUR:  # the starter's centre line misses the gates
        assert SpeedProfile(line, CAR).lap_time() < 0.95 * SpeedProfile(road.points, CAR).lap_time()


def test_a_circle_is_driven_at_the_lateral_budget():
    angles = np.linspace(0, math.tau, 200, endpoint=False)
    profile = SpeedProfile(50 * np.c_[np.cos(angles), np.sin(angles), 0 * angles], CAR)
    assert profile.lap_time() == pytest.approx(math.tau * 50 / math.sqrt(11.76 * 50), rel=0.001)


@pytest.mark.parametrize("name", built_in_names()[1:])
def test_a_long_straight_leads_to_a_slow_corner_within_the_cars_limits(name):
    circuit = load_circuit(name)
    profile = SpeedProfile(circuit.road.beside(racing_line(circuit)), CAR)
    speeds = profile.speeds()
    accelerations = (np.roll(speeds, -1) ** 2 - speeds**2) / (2 * profile.steps)
    assert accelerations.max() < SPEC.base_force / SPEC.mass + 1
    assert accelerations.min() > -SPEC.brake_decel - SPEC.drag * SPEC.speed_cap**2 - 1
    assert (speeds - np.roll(speeds, -45)).max() > (35 if name in FIRST_FOUR else 28)
