import numpy as np
import pytest

from latebrake.driving.design import Paint, body_names
from latebrake.driving.specs import LENGTH, WHEEL_RADIUS, WIDTH
from latebrake.driving.springs import RIDE_HEIGHT
from latebrake.scene.cars.model import car_part
from models.make_cars import parts_of


@pytest.mark.parametrize("model", body_names())
def test_the_shipped_file_is_what_the_script_makes(model):
    for part, mesh in parts_of(model).items():
        loaded = car_part(model, Paint.RED, part)["vertex"].reshape(-1, 3)
        assert np.sort(loaded, axis=0) == pytest.approx(np.sort(mesh.corners.reshape(-1, 3), axis=0), abs=1e-4)


@pytest.mark.parametrize("model", body_names())
@pytest.mark.parametrize("part", ["body", "wheel", "far"])
def test_normals_are_of_unit_length(model, part):
    assert np.abs(np.linalg.norm(car_part(model, Paint.RED, part)["normal"], axis=-1) - 1).max() < 1e-4


@pytest.mark.parametrize("model", body_names())
def test_a_car_is_the_size_of_its_chassis_and_clears_the_ground(model):
    body = car_part(model, Paint.RED, "body")["vertex"].reshape(-1, 3)
    assert np.ptp(body[:, :2], axis=0) == pytest.approx((LENGTH, WIDTH), abs=0.25)
    assert body[:, 2].min() > 0.05 - RIDE_HEIGHT
    wheel = car_part(model, Paint.RED, "wheel")["vertex"]
    assert np.hypot(wheel[..., 0], wheel[..., 2]).max() == pytest.approx(WHEEL_RADIUS)
