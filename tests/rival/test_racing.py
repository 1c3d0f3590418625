"""Whether the races are worth watching. `survey.py` measures the same at length."""

import pytest

from latebrake import Race
from latebrake.api import core_of
from latebrake.driving.controls import Controls
from latebrake.driving.specs import Mode
from latebrake.race.options import Difficulty
from latebrake.rival import mistakes, skill
from latebrake.rival.character import CHARACTERS
from latebrake.rival.lanes import lanes_for
from latebrake.track.catalogue import load_circuit
from tests.keyboard_driver import KeyboardDriver
from tests.rig import Rig, kinds
from tests.rival.observer import Observer, trouble_of
from tests.rival.survey import figures_of, watch
from tests.rival.traffic_drivers import SteersRound

HAIRPIN = 208  # m along Harbour, to the apex of a left-hander
# As tight and as narrow as a circuit may be: a radius of 3.6 m, on a road of 6 m.
HALF = [(60, 22.9), (121.4, 9.86), (139, 6.11), (145.9, 4.66), (150.77, 3.62), (152.28, 2.92), (153.33, 1.62)]
NEEDLE = [*((x, -y) for x, y in HALF), (153.7, 0), *HALF[::-1], (20, 31.4), (-8, 22), (-18, 0), (-8, -22), (20, -31.4)]


def with_one_rival(mode=Mode.ARCADE, parked_at=700, **options):
    """The player stands beside the road."""
    rig = Rig("harbour", rivals=1, mode=mode, **options)
    road = rig.race.circuit.road
    rig.race.place(rig.car, road.pose_at(parked_at, road.right_barrier[road.station_at(parked_at)] + 1.5))
    rig.hold(Controls(handbrake=True))
    return rig, rig.race.cars[1]


def test_standard_rivals_pass_each_other_and_make_mistakes():
    figures = figures_of([watch("harbour", mode, seed) for seed, mode in enumerate(Mode)])
    assert figures["earned"] >= 4
    assert figures["places"] >= 1
    assert figures["mistakes"] > 0.5
    assert figures["recoveries a car-lap"] < 1 / 20


def test_barging_through_a_slow_car_costs_more_than_steering_round_it():
    def after_meeting(kind):
        race = Race("harbour", players=2, rivals=0)
        core, driver = core_of(race), kind(race)
        for car, (distance, speed) in zip(core.cars, ((5, 25), (45, 14)), strict=True):
            core.place(car, core.circuit.road.pose_at(distance, -5), speed)
        while race.cars[0].distance < 150:
            race.tick(driver.controls(), Controls(throttle=0.1))
        return race.time, race.cars[0].penalty_s, race.cars[0].damage_factor

    barged_s, penalty_s, power = after_meeting(KeyboardDriver)
    steered_s, *unscathed = after_meeting(SteersRound)
    assert unscathed == [0, 1]
    assert barged_s + penalty_s > steered_s + 2
    assert power < 0.95


def test_a_rival_drives_the_same_however_far_away_the_player_is():
    places = []
    for parked_at in (420, 700):
        rig, rival = with_one_rival(parked_at=parked_at)
        rig.run(lambda race: race.time > 10)
        places.append((rival.motion.x, rival.motion.y))
    assert places[0] == pytest.approx(places[1], abs=1e-3)


@pytest.mark.parametrize("mode", Mode)
@pytest.mark.parametrize(
    ("mistake", "seen"),
    [("RUN_WIDE", {"wide"}), ("LOCK_UP", {"lock-up"}), ("SPIN", {"slide", "spin"})],
)
def test_a_mistake_shows_and_the_driver_races_on(monkeypatch, mode, mistake, seen):
    monkeypatch.setattr(mistakes, "ODDS", {mistakes.Mistake[mistake]: 1.0})
    rig, rival = with_one_rival(mode)
    rig.loop._computer._drivers[1]._mistakes.due_in_s = 0
    line, troubles = lanes_for(rig.race.circuit, rival.handling.limits).ideal.offsets, set()

    def is_through(_):
        where = rival.where
        troubles.update(
            [
                trouble_of(rival),
                HAIRPIN < where.distance < 300 and where.interpolate(line) - where.offset > 4 and "wide",
            ]
        )
        return 300 < where.distance < 400

    events = rig.run(is_through, limit_s=35)
    assert troubles & seen
    assert "recovery" not in kinds(events)


def test_the_autopilot_makes_no_mistakes(monkeypatch):
    monkeypatch.setitem(skill._COLUMNS, "steady_laps", (0.01,) * len(skill.SKILLS))
    rig = Rig("harbour", rivals=1, laps=1, start_place=1)
    observer = Observer(rig.race)
    while not rig.car.route.complete:
        observer.note(rig.loop.tick())
    assert {car for _, car, _ in observer.mistakes} == {1}


@pytest.mark.parametrize("mode", Mode)
def test_a_car_facing_the_wrong_way_lets_traffic_by_and_then_turns_round(mode):
    rig = Rig("harbour", rivals=1, mode=mode)
    rig.run(lambda race: race.time > 0.6)
    road, (passer, spun) = rig.race.circuit.road, rig.race.cars
    rig.race.place(spun, road.pose_at(70, 4)._replace(heading=3.0))
    rig.race.place(passer, road.pose_at(5, -3), 30)
    events = rig.run(lambda race: passer.where.distance > 65)
    assert spun.motion.speed < 0.5
    events += rig.run(lambda race: spun.where.pace > 10, limit_s=14)
    assert not {"impact", "recovery"} & set(kinds(events))


@pytest.mark.parametrize(("defence", "covers"), [(1.0, True), (0.0, False)])
def test_a_defender_moves_once_to_the_inside(monkeypatch, defence, covers):
    monkeypatch.setitem(skill._COLUMNS, "defence", (defence,) * len(skill.SKILLS))
    rig, rival = with_one_rival()
    rig.run(lambda race: race.time > 3)
    road, offsets = rig.race.circuit.road, []
    rig.race.place(rival, road.pose_at(20, -6), 40)
    while rival.where.distance < HAIRPIN - 100:  # the player is held on its tail
        rig.race.place(rig.car, road.pose_at(rival.where.distance - 9, -6), rival.motion.speed)
        rig.run(lambda race, until=rig.race.ticks + 4: race.ticks == until)
        offsets.append(rival.where.offset)
    assert (offsets[-1] > -4.5) is covers
    assert offsets[-1] > max(offsets) - 0.5


def test_a_late_braker_takes_the_hairpin_from_the_inside(monkeypatch):
    monkeypatch.setitem(CHARACTERS, "Comet", CHARACTERS["Glacier"]._replace(defence=-1))
    rig = Rig("harbour", rivals=1, difficulty=Difficulty.STANDARD, skill=Difficulty.EXPERT)
    rig.run(lambda race: race.time > 0.6)
    road, rival = rig.race.circuit.road, rig.race.cars[1]
    rig.race.place(rival, road.pose_at(70, -6), 45)
    rig.race.place(rig.car, road.pose_at(62, -3), 45)
    events = rig.run(lambda race: rival.where.distance > HAIRPIN + 50)
    assert rig.car.where.distance > rival.where.distance
    assert "impact" not in kinds(events)


@pytest.mark.parametrize("mode", Mode)
def test_the_tightest_legal_hairpin_is_taken_without_a_touch(tmp_path, mode):
    points = ", ".join(f"{{ x = {x}, y = {y} }}" for x, y in NEEDLE)
    (tmp_path / "needle.toml").write_text(f"width = 6\npoints = [{points}]")
    circuit = load_circuit(str(tmp_path / "needle.toml"))
    assert 1 / abs(circuit.road.curvature).max() < 3.8
    rig = Rig(circuit, rivals=3, mode=mode)
    events = rig.run(lambda race: all(150 < car.where.distance < 300 for car in race.cars), limit_s=25)
    assert not {"impact", "recovery"} & set(kinds(events))


def test_twenty_cars_get_through_the_first_corner():
    rig = Rig("harbour", rivals=19, mode=Mode.SIMULATION)
    events = rig.run(lambda race: all(HAIRPIN + 30 < car.where.distance < 600 for car in race.cars), limit_s=25)
    assert not [event for event in events if event.kind == "recovery" or (event.kind == "impact" and event.value > 4)]
