import math

import pytest
from panda3d.core import NodePath

from latebrake.scene.cameras import DRIVING_VIEWS, CameraRig, CameraView
from latebrake.track.geometry import Pose
from tests.scene.film_set import car_at, circuit_named


class Operator:
    def __init__(self, circuit="pad"):
        self.camera = NodePath("camera")
        self._rig = CameraRig(self.camera, circuit_named(circuit))

    def follow(self, car, view=CameraView.CHASE, look_back=False, dt=1 / 60):
        return self._rig.follow(car, 0, view, look_back, dt)

    @property
    def heading(self):
        forward = self.camera.get_quat().get_forward()
        return math.atan2(forward.y, forward.x)


EAST, NORTH = Pose(0, 0, 0, 0), Pose(0, 0, 0, math.pi / 2)


def test_the_chase_camera_lags_in_yaw_by_the_same_amount_at_any_frame_rate():
    headings = []
    for fps in (30, 144):
        operator = Operator()
        operator.follow(car_at(EAST))
        for _ in range(fps // 6):
            operator.follow(car_at(NORTH), dt=1 / fps)
        headings.append(operator.heading)
    assert 0.5 < headings[0] < math.pi / 2 - 0.1
    assert headings[0] == pytest.approx(headings[1], abs=0.01)


def test_it_cuts_after_a_teleport():
    operator = Operator()
    operator.follow(car_at(EAST))
    operator.follow(car_at(NORTH, teleports=1))
    assert operator.heading == pytest.approx(math.pi / 2, abs=1e-4)


def test_it_widens_with_speed():
    assert Operator().follow(car_at(forward_speed=50)) > Operator().follow(car_at()) + 5


@pytest.mark.parametrize("view", DRIVING_VIEWS)
def test_every_driving_view_can_look_back(view):
    operator = Operator()
    operator.follow(car_at(NORTH), view)
    assert operator.heading == pytest.approx(math.pi / 2, abs=1e-4)
    operator.follow(car_at(NORTH), view, look_back=True)
    assert operator.heading == pytest.approx(-math.pi / 2, abs=1e-4)


@pytest.mark.parametrize("view", [CameraView.CHASE, CameraView.FAR])
@pytest.mark.parametrize("pose", [Pose(0, -25, 0, math.pi / 2), Pose(35, 3, 0, math.pi), Pose(34, 24, 0, -2.4)])
def test_it_stays_inside_the_walls_with_the_car_backed_up_to_one(view, pose):
    operator = Operator("starter")
    operator.follow(car_at(pose), view)
    assert abs(operator.camera.get_x()) < 37
    assert abs(operator.camera.get_y()) < 27


def test_trackside_cameras_stand_still_and_hand_the_car_on():
    operator, road, stands = Operator("summit"), circuit_named("summit").road, set()
    for distance in range(0, round(road.length), 5):
        car = car_at(road.pose_at(distance))
        operator.follow(car, CameraView.TRACKSIDE)
        stands.add(tuple(operator.camera.get_pos()))
        assert (car.position - operator.camera.get_pos()).length() < 80
    assert 10 < len(stands) < 30


def test_the_camera_key_goes_round_the_four_driving_views():
    assert [view.next() for view in DRIVING_VIEWS] == [*DRIVING_VIEWS[1:], DRIVING_VIEWS[0]]
