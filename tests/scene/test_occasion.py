"""The fly-over's path, the start lights and the pit crew."""

import numpy as np
import pytest

from latebrake.driving.specs import LENGTH, WHEEL_PLACES, WIDTH
from latebrake.race.pit import STOP_S
from latebrake.race.plan import RacePlan
from latebrake.race.view import RaceView
from latebrake.scene import palette
from latebrake.scene.occasion.fly_over import FlyOver
from latebrake.scene.occasion.occasion import Occasion
from latebrake.scene.occasion.pit_crew import PitCrew
from latebrake.scene.occasion.start_lights import LAMPS, gantry_pose
from latebrake.track.cover import covered
from latebrake.track.geometry import Patch, Pose
from tests.scene.film_set import PLAYER, car_at, circuit_named, colour_at, count_like, picture, staged


@pytest.mark.parametrize("name", ["starter", "sakura", "summit"])
def test_the_fly_over_stays_over_open_road_and_ends_behind_the_car(name):
    circuit = circuit_named(name)
    flight, road, roofed = FlyOver(circuit), circuit.road, covered(circuit.road)
    for seconds in np.arange(0 if flight.sights else 3, flight.duration, 0.2):
        eye = flight.shot_at(seconds, 7, False).eye
        station = np.hypot(*(road.points[:, :2] - (eye.x, eye.y)).T).argmin()
        assert road.right_barrier[station] < road.locate(eye.x, eye.y, station)[2] < road.left_barrier[station]
        assert eye.z > road.points[station, 2] + 1.5
        assert not roofed[station]
    last = flight.shot_at(flight.duration, 7, False).eye
    assert (last.x, last.y) == pytest.approx(circuit.grid[7].shifted(-7.3)[:2], abs=0.01)


def test_a_calm_fly_over_is_still_pictures():
    flight = FlyOver(circuit_named("sakura"))
    eyes = {tuple(flight.shot_at(seconds, 4, True).eye) for seconds in np.arange(0, flight.duration, 0.1)}
    assert len(eyes) == len(flight.sights) + 2


@pytest.mark.usefixtures("renderer")
def test_the_driver_sees_the_lamps_fill_from_the_ends_and_then_change_shape():
    circuit = circuit_named("starter")
    car, pose = car_at(circuit.grid[2]), gantry_pose(circuit)
    with staged() as scene:
        occasion, lit, greens = Occasion(scene.stage, circuit, [PLAYER]), [], []
        for time in (-2.5, -1.5, -0.5, 0.5, 9):
            scene.update([car], 0)
            occasion.show(RaceView(circuit, RacePlan((PLAYER,), countdown=3), time, [car]), False, 0)
            pixels = picture()
            lamps = [colour_at(scene, pixels, (*pose.shifted(x, y)[:2], z)) for x, y, z in LAMPS.tolist()]
            lit.append("".join("o" if red > 0.8 else "." for red, _, _ in lamps))
            greens.append(count_like(pixels[: len(pixels) // 2], palette.GO, 0.05))
    assert [*lit[:3], lit[4]] == ["o....o", "oo..oo", "oooooo", "......"]
    assert greens[3] > 30 > max(*greens[:3], greens[4])


@pytest.mark.parametrize("side", [-1, 1])
def test_the_crew_goes_round_the_car_to_its_wheels_and_is_clear_when_it_may_leave(side):
    crew, parked = PitCrew(Patch(Pose(0, 0, 0, 0), 7.0, 3.2), side, palette.RED), np.array((0.6, 0.3))
    at_work, shapes = 0, set()
    for stood_s in np.arange(0.02, STOP_S, 0.02):
        crew.attend(car_at(Pose(*parked, 0, 0), pit_s=stood_s, seeks_box=True), 0.02)
        places = crew.places()[0] - parked
        assert (np.abs(places) > (LENGTH / 2, WIDTH / 2)).any(axis=1).all(), "somebody ran through the car"
        if all(np.hypot(*(places - wheel).T).min() < 1.0 for wheel in WHEEL_PLACES):
            at_work += 0.02
            shapes.add(crew.meshes()[0].corners.round(2).tobytes())
    assert at_work > 1.4
    assert len(shapes) > 40, "they move as they work"
    assert (side * places[:, 1] > WIDTH / 2).all()
