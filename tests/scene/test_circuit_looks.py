from itertools import combinations

import numpy as np
import pytest
from panda3d.core import LPoint3f

from latebrake.rival.racing_line import racing_line
from latebrake.scene.cameras import CameraView
from latebrake.track.cover import covered
from tests.rig import OTHER_CIRCUITS
from tests.scene.film_set import car_at, changed, circuit_named, colour_at, picture, shoot, staged

pytestmark = pytest.mark.usefixtures("renderer")


def test_no_two_of_the_later_circuits_have_the_same_colours():
    shares = {}
    for name in OTHER_CIRCUITS:
        with staged(name) as scene:
            pixels = shoot(scene, car_at(circuit_named(name).road.pose_at(120)))[:150]
        shares[name] = np.histogramdd(pixels.reshape(-1, 3), 6, [(0, 1)] * 3)[0] / pixels[..., 0].size
    for one, other in combinations(shares, 2):
        assert np.minimum(shares[one], shares[other]).sum() < 0.7, (one, other)


@pytest.mark.parametrize("name", ["sakura", "glacier"])
def test_the_overhead_camera_keeps_the_car_in_sight_under_a_bridge_and_in_a_tunnel(name):
    road = circuit_named(name).road
    under = np.flatnonzero(covered(road)) * road.spacing
    with staged(name) as scene:
        scene.view = CameraView.OVERHEAD
        for number, distance in enumerate(np.linspace(under[0] - 60, under[-1] + 60, 12)):
            car = car_at(road.pose_at(distance), teleports=number)
            with_car = shoot(scene, car)
            scene.root.find("car").hide()
            assert changed(with_car, picture()) > 200, distance
            scene.root.find("car").show()


def test_the_racing_line_is_rubbered_and_a_race_circuit_has_no_dashes():
    circuit = circuit_named("lavender")
    road, line = circuit.road, racing_line(circuit)
    apex = int(np.abs(road.curvature).argmax())
    with staged("lavender") as scene:
        scene.view = CameraView.OVERHEAD
        pixels = shoot(scene, car_at(road.pose_at(apex * road.spacing - 10)))
        rubbered, clean = (
            colour_at(scene, pixels, LPoint3f(*road.beside(offset)[apex])).mean()
            for offset in (line[apex] - np.copysign(0.6, line[apex]), -0.5 * line[apex])
        )
        assert scene.root.find("scenery/stripes").is_empty()
    assert rubbered < 0.8 * clean
