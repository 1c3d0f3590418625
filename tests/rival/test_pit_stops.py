import numpy as np
import pytest

from latebrake.driving.damage import MAX_DAMAGE
from latebrake.driving.specs import Mode
from latebrake.race.plan import Contest
from latebrake.rival.lanes import lanes_for
from latebrake.rival.pit_strategy import Strategy, is_best_now
from latebrake.track.geometry import Pose
from tests.pit_drivers import call_everyone_in, put, ring
from tests.rig import Rig, kinds


def served(events):
    return sorted(event.car for event in events if event.kind == "pit")


@pytest.mark.parametrize(("circuit", "mode", "cars"), [("harbour", Mode.ARCADE, 20), (ring(100), Mode.PRO, 4)])
def test_a_whole_field_pits_on_one_lap_with_no_recovery(circuit, mode, cars):
    rig = Rig(circuit, rivals=cars - 1, laps=40, mode=mode)
    events = call_everyone_in(rig)
    assert served(events) == list(range(cars))
    assert not {"recovery", "missed_gate"} & set(kinds(events))
    assert not any(car.handling.damage.amount for car in rig.race.cars)


@pytest.mark.parametrize(("along", "shift", "is_served"), [(120, 0, True), (205, 3.5, False)], ids=["lane", "box"])
def test_a_rival_gets_past_a_car_left_in_its_way(along, shift, is_served):
    rig = Rig("maple", rivals=1, laps=40)
    lane, rival = rig.race.circuit.pit_lane, rig.race.cars[1]
    assert lane.stops[1] == pytest.approx(205, abs=1)
    put(rig.race, rig.car, lane.distance(along), lane.offset_at(lane.path, along) + lane.side * shift)
    rig.hold()
    put(rig.race, rival, lane.distance(-60))
    rival.handling.damage.amount = MAX_DAMAGE
    events = rig.run(lambda _: lane.along(rival.where.distance) > lane.length, limit_s=50)
    assert served(events) == [1] * is_served
    assert not {"recovery", "impact"} & set(kinds(events))


@pytest.mark.parametrize("circuit", ["starter", ring(35)])
def test_cars_take_turns_at_a_shared_box(circuit):
    rig = Rig(circuit, rivals=2, laps=99)
    for car in rig.race.cars:
        car.handling.damage.amount = MAX_DAMAGE
    events = rig.run(lambda race: not any(car.handling.damage.amount for car in race.cars), limit_s=90)
    assert served(events) == [0, 1, 2]
    assert "recovery" not in kinds(events)


def test_the_quickest_plan_stops_halfway_or_not_at_all():
    fresh = 0.1 * np.arange(30)

    def first_stop(laps, stop_s):
        return next((n for n in range(1, laps) if is_best_now(fresh[n:laps], fresh[: laps - n], stop_s)), None)

    assert (first_stop(20, 10.1), first_stop(20, 9.9), first_stop(30, 15)) == (None, 10, 15)


@pytest.mark.parametrize("mode", Mode)
def test_worn_tyres_are_worth_a_stop_with_many_laps_to_go_and_not_with_few(mode):
    def calls_in(**options):
        rig = Rig("harbour", rivals=1, mode=mode, **options)
        put(rig.race, rig.car, -200)
        rig.car.handling.tyres.wear = 0.8
        return Strategy().calls_in(rig.car, lanes_for(rig.race.circuit, rig.car.handling.limits))

    assert (calls_in(laps=3), calls_in(laps=20), calls_in(event=Contest.ELIMINATION)) == (False, True, False)


def test_a_finished_rival_that_is_stuck_gets_out_of_the_way_and_keeps_its_result():
    rig = Rig("starter", laps=1)
    rig.run()
    total_s = rig.car.timing.total_s
    rig.race.place(rig.car, Pose(0, -18, 0.3, 0, roll=np.pi))
    events = rig.run(lambda race: race.cars[0].motion.speed > 10, limit_s=total_s + 15)
    assert "recovery" not in kinds(events)
    assert (rig.car.timing.total_s, rig.car.timing.penalty_s, rig.car.route.attempts) == (total_s, 0, 0)


@pytest.mark.parametrize("mode", Mode)
def test_a_rival_goes_round_an_accident_on_the_way_to_the_lane_and_still_stops(mode):
    rig = Rig("maple", rivals=1, laps=40, mode=mode)
    lane, rival = rig.race.circuit.pit_lane, rig.race.cars[1]
    offsets = lanes_for(rig.race.circuit, rival.handling.limits).pit.offsets
    put(rig.race, rig.car, lane.distance(-150), offsets[lane.road.station_at(lane.distance(-150))])
    rig.hold()
    put(rig.race, rival, lane.distance(-195))
    rival.handling.damage.amount = MAX_DAMAGE
    events = rig.run(lambda _: lane.along(rival.where.distance) > lane.length, limit_s=70)
    assert served(events) == [1]
    assert "recovery" not in kinds(events)
