from dataclasses import astuple, replace
from unittest import mock

import pytest

from latebrake.career.medal_laps import medal_laps
from latebrake.career.medals import Medal, MedalTimes
from latebrake.driving.controls import RELEASED
from latebrake.driving.specs import Mode
from latebrake.race.options import Difficulty, RaceOptions
from latebrake.replay.ghost_chase import GhostChase
from latebrake.rival.driver import Driver
from latebrake.rival.roster import plan_for
from latebrake.track.catalogue import load_circuit
from tests.rig import Rig, circuit_named


def laps_for(circuit, **options):
    return medal_laps(circuit, plan_for(RaceOptions(rivals=0, **options), circuit))


def test_a_users_circuit_gets_medals_a_little_at_a_time_and_each_ghost_takes_its_medals_time(tmp_path):
    points = ", ".join(f"{{ x = {x}, y = {y} }}" for x, y in ((0, 0), (90, 0), (120, 40), (80, 80), (0, 70), (-30, 30)))
    (tmp_path / "mine.toml").write_text(f"points = [{points}]")
    circuit = load_circuit(str(tmp_path / "mine.toml"))
    laps = laps_for(circuit)
    laps.drive(100)
    assert (laps.is_done, laps.times) == (False, None)
    laps.drive()
    assert laps.times.gold < laps.times.silver < laps.times.bronze

    rig = Rig(circuit, run_up=True, laps=2, skill=Difficulty.STANDARD, seed=5)
    rig.run(until=lambda race: race.cars[0].metres_raced() > 2 * circuit.road.length - 2)
    car, time = rig.car, rig.race.time
    chases = {medal: GhostChase(laps.ghosts[medal], circuit, laps.times.of(medal)) for medal in Medal}
    gaps = [chase.delta(car, time) for chase in chases.values()]
    assert (chases[Medal.BRONZE].view(car, time).position - rig.loop.view().cars[0].position).length() > 10
    rig.run()
    lap_s = car.timing.laps_s[-1]
    assert gaps == pytest.approx([lap_s - medal_s for medal_s in astuple(laps.times)], abs=0.05)
    assert (laps.times.medal_of(lap_s), laps.times.next_after(lap_s)) == (Medal.SILVER, Medal.GOLD)


def test_medals_follow_the_mode_and_not_the_upgrades():
    starter, car = circuit_named("starter"), RaceOptions().car
    stock, tuned = laps_for(starter), laps_for(starter, car=replace(car, power=3), laps=9, seed=7)
    slippery = laps_for(starter, mode=Mode.SIMULATION)
    for laps in (stock, tuned, slippery):
        laps.drive()
    assert stock.times == tuned.times
    assert slippery.times.gold > stock.times.gold + 1


def test_where_the_autopilot_gets_nowhere_there_are_no_medals():
    laps = laps_for(load_circuit("starter"))
    with mock.patch.object(Driver, "drive", return_value=RELEASED):
        laps.drive()
    assert (laps.is_done, laps.times) == (True, None)


def test_the_medals_stay_in_order_when_a_bolder_lap_is_the_slower():
    times = MedalTimes.from_laps({Difficulty.EXPERT: 30.0, Difficulty.STANDARD: 28.0, Difficulty.ROOKIE: 29.0})
    assert times.gold < times.silver < times.bronze
    assert [times.next_after(lap_s) for lap_s in (None, times.bronze, times.gold)] == [Medal.BRONZE, Medal.SILVER, None]
