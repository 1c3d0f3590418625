import shutil

import pytest

from latebrake.career import garage
from latebrake.career.profile import Profile
from latebrake.driving import catalogue
from latebrake.driving.setup import CarSetup
from latebrake.storage.paths import shipped
from tests.rig import Rig


@pytest.fixture
def added_car(tmp_path, monkeypatch):
    def forget():
        for remembered in (catalogue._files, catalogue.built_in, catalogue.car_names):
            remembered.cache_clear()

    folder = shutil.copytree(shipped("driving/cars"), tmp_path / "cars")
    (folder / "Red_Fox.toml").write_text('title = "Red Fox GT"\nprice = 100\nbody = "bison"\nmass = 1000\n')
    monkeypatch.setattr(catalogue, "shipped", lambda _: folder)
    forget()
    yield "red_fox"
    forget()


def test_a_file_is_enough_to_put_a_car_on_sale_and_on_the_grid(added_car):
    assert garage.buy_car(Profile(credits=100), added_car).owned(added_car).design.title == "Red Fox GT"
    assert CarSetup.named("Red_Fox").model == added_car
    rig = Rig("starter", rivals=7)
    rig.run(lambda race: race.time > 1)
    foxes = [car for car in rig.race.cars if car.entry.car.model == added_car]
    assert foxes
    assert all(car.entry.body == "bison" and car.motion.speed > 3 for car in foxes)
