import math

import numpy as np
import pytest

from latebrake.scene.land.survey import Survey
from latebrake.scene.land.terrain import Terrain
from latebrake.scene.render.mesh import join
from latebrake.track.catalogue import built_in_names, load_circuit
from latebrake.track.centre_line import build_road
from latebrake.track.circuit import Theme
from latebrake.track.ribbon import build_ribbon
from latebrake.track.waypoints import Waypoint


def hilly_figure_of_eight(seed):
    random = np.random.default_rng(seed)
    size, climb, turn = random.uniform(160, 400), random.uniform(5, 22), random.uniform(0, math.tau)
    angles = np.linspace(1, 1 + math.tau, 28, endpoint=False)
    places = size * (np.sin(angles) + 0.5j * np.sin(2 * angles)) * np.exp(1j * turn)
    heights = climb * np.cos(angles) + 2 * np.sin(5 * angles)
    waypoints = [Waypoint(place.real, place.imag, z, 6, 6) for place, z in zip(places, heights, strict=True)]
    return build_ribbon("eight", "Eight", list(Theme)[seed], build_road(waypoints))


@pytest.fixture(scope="module", params=[*built_in_names()[1:], *range(3)])
def circuit(request):
    return load_circuit(request.param) if isinstance(request.param, str) else hilly_figure_of_eight(request.param)


@pytest.fixture(scope="module")
def terrain(circuit):
    return Terrain(circuit, Survey(circuit))


def test_the_land_never_covers_the_road(circuit, terrain):
    road = circuit.road
    for share in np.linspace(0, 1, 7):
        points = road.beside(road.right_barrier + share * (road.left_barrier - road.right_barrier))
        assert (terrain.plane_at(points)[:, 0] < points[:, 2] - 0.02).all()


def test_the_land_has_no_holes_beside_the_barriers(circuit, terrain):
    road = circuit.road
    points = np.vstack([road.beside(road.left_barrier + 0.5), road.beside(road.right_barrier - 0.5)])[::7]
    points = points[Survey(circuit).nearest(points)[0] > 0]
    corners = join(terrain.meshes()).corners
    corners = corners[Survey(circuit).nearest(corners[:, 0].astype(float))[0] < 50, :, :2]
    edges, to_points = np.roll(corners, -1, axis=1) - corners, points[:, None, None, :2] - corners
    is_inside = (edges[..., 0] * to_points[..., 1] - edges[..., 1] * to_points[..., 0] > -1e-2).all(axis=2)
    assert len(points) > 50
    assert is_inside.any(axis=1).all()


@pytest.mark.parametrize("name", built_in_names()[1:])
def test_the_land_comes_up_to_meet_the_road(name):
    circuit = load_circuit(name)
    road = circuit.road
    points = road.beside(np.where(road.banks > 0, road.left_barrier, road.right_barrier))  # its lower side
    assert np.median(points[:, 2] - Terrain(circuit, Survey(circuit)).plane_at(points)[:, 0]) < 1.0
