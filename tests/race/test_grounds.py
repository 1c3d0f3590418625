import numpy as np
import pytest

from latebrake.driving.controls import Controls
from latebrake.driving.specs import Mode
from latebrake.race.view import view_of_car
from tests.rig import Rig, circuit_named, kinds, placed


@pytest.mark.parametrize("mode", Mode)
def test_a_kerb_is_felt_where_it_is_drawn_and_is_not_dirt(mode):
    circuit = circuit_named("lavender")
    road = circuit.road
    bend = int(np.abs(road.curvature).argmax())
    for station, offset, is_felt in ((bend, road.left_edge[bend] - 1.3, True), (bend, 0, False), (20, -7.2, False)):
        rig = placed(road.pose_at(station * road.spacing, offset), circuit=circuit, mode=mode)
        rig.drive(Controls(), 0.3)
        view = view_of_car(rig.race, 0)
        assert (view.on_kerb, view.on_dirt) == (is_felt, False)


@pytest.mark.parametrize("mode", Mode)
def test_gravel_slows_a_car_more_than_grass_and_grass_more_than_road(mode):
    road = circuit_named("lavender").road
    bend = int(road.left_barrier.argmax())
    speeds = []
    for offset in (0, road.left_edge[bend] + 1.5, road.left_barrier[bend] - 9):
        rig = placed(road.pose_at(bend * road.spacing, offset), 15, "lavender", mode=mode)
        rig.drive(Controls(), 0.8)
        speeds.append(rig.car.motion.speed)
    assert speeds[0] - 0.7 > speeds[1] > speeds[2] + 0.7


def test_a_rival_flies_off_every_jump_and_lands_on_the_road():
    rig = Rig("monsoon", laps=1, autopilot=True)
    road, flown = rig.race.circuit.road, {}

    def note_flight(race):
        if not rig.car.motion.wheels_down and race.time > 1:
            lip = max(lip for lip in (0, *road.lips) if lip <= rig.car.where.station + 2)
            flown[lip] = flown.get(lip, 0) + 1
        assert abs(rig.car.where.offset) < road.left_edge[rig.car.where.station]
        return race.is_over

    assert not {"impact", "recovery"} & set(kinds(rig.run(note_flight)))
    assert list(flown) == road.lips
    assert min(flown.values()) > 50  # ticks


@pytest.mark.parametrize("mode", Mode)
@pytest.mark.parametrize("reverse", [False, True])
def test_the_wall_above_banking_turns_a_car_without_throwing_it(mode, reverse):
    circuit = circuit_named("thunderbowl", reverse)
    rig = placed(circuit.road.pose_at(150), 55, circuit, mode=mode)
    rig.hold(Controls(throttle=1))
    squashes = []
    events = rig.run(lambda race: squashes.append(rig.car.springs.squash) or race.time > 4)
    assert "impact" in kinds(events)
    assert min(squashes) > -1.0
