"""Any number of people, one order, and a state that can be put back."""

import math
from dataclasses import fields
from itertools import pairwise

import pytest

from latebrake.driving.controls import RELEASED, Controls
from latebrake.errors import BadInput
from latebrake.race.options import Difficulty
from latebrake.state import Stateful
from latebrake.track.geometry import Pose
from tests.rig import Rig, circuit_named, placed


def test_four_players_given_the_same_controls_behave_alike():
    rig = Rig(players=4)
    starts = [(car.motion.x, car.motion.y) for car in rig.race.cars]
    for controls in (Controls(throttle=1, nitro=True), Controls(-1, 1, handbrake=True), Controls(brake=1)):
        for _ in range(90):
            rig.loop.tick(dict.fromkeys(range(4), controls))
    moves = [
        (car.motion.x - x, car.motion.y - y, car.motion.heading)
        for car, (x, y) in zip(rig.race.cars, starts, strict=True)
    ]
    assert moves[0][2] > 0.4
    assert moves[1:] == [pytest.approx(moves[0], abs=0.01)] * 3


def test_twenty_cars_finish_and_a_small_grid_refuses_them():
    rig = Rig("harbour", players=2, rivals=18, laps=1)
    rig.run()
    assert len({car.entry.name for car in rig.race.cars}) == 20
    assert len(Rig("starter", players=4, rivals=None).race.cars) == 8
    with pytest.raises(BadInput, match="at most 7 rivals"):
        Rig("starter", rivals=8)


def test_a_held_recovery_counts_once():
    rig = Rig("harbour")
    for controls in (Controls(recover=True), RELEASED, Controls(recover=True)):
        rig.drive(controls, 0.2)
    assert rig.car.timing.penalty_s == 10


def test_the_order_changes_only_when_a_car_passes():
    rig = Rig("maple", rivals=7, laps=1, skill=Difficulty.EXPERT)
    ahead, changes = {}, {}
    while rig.race.time < 40:
        rig.loop.tick()
        order = [car.index for car in rig.race.order()]
        for pair in ((a, b) for a in range(8) for b in range(a)):
            is_ahead = order.index(pair[0]) < order.index(pair[1])
            if ahead.setdefault(pair, is_ahead) != is_ahead:
                ahead[pair] = is_ahead
                changes.setdefault(pair, []).append(rig.race.ticks)
    assert changes
    assert all(later - earlier > 8 for ticks in changes.values() for earlier, later in pairwise(ticks))


def test_a_car_that_drives_a_lap_backwards_is_last_all_the_way():
    road = circuit_named("harbour").road
    rig = placed(road.pose_at(-20), circuit="harbour", rivals=1)
    rig.hold(car=1)
    rig.race.place(rig.race.cars[1], road.pose_at(-5, 10))
    for metres in range(-20, -int(road.length) - 100, -5):
        # Carried, since a teleport would find the car afresh.
        body = rig.race.bodies[0].body
        body.set_transform(body.get_transform().set_pos((*road.pose_at(metres)[:2], 0.55)))
        rig.drive(RELEASED, 0.07)
        assert rig.race.order()[-1] is rig.car


def places(race):
    return [(car.motion.x, car.motion.y, car.motion.z) for car in race.cars]


@pytest.mark.parametrize("circuit", ["harbour", "summit"])
def test_after_a_restore_the_next_two_seconds_repeat(circuit):
    rig = Rig(circuit, rivals=7)
    loop = rig.loop
    for _ in range(4):
        rig.run(lambda race, until=rig.race.ticks + 77: race.ticks == until)
        saved, hashed = loop.save(), rig.race.state_hash()
        runs = []
        for _ in range(3):
            loop.restore(saved) if runs else None
            assert rig.race.ticks == saved.race.ticks
            events = [event[:2] for _ in range(240) for event in loop.tick()]
            runs.append((places(rig.race), events, rig.race.state_hash()))
        assert max(map(math.dist, runs[0][0], runs[1][0])) < 0.01
        assert runs[1] == runs[2]
        assert runs[1][2] != hashed


def leaves(record):
    for each in fields(record):
        value = getattr(record, each.name)
        if each.metadata.get("fixed"):
            continue
        if isinstance(value, Stateful):
            yield from leaves(value)
        else:
            yield record, each.name, value


def test_the_hash_covers_every_changing_value_and_none_can_change_unseen():
    rig = placed(Pose(0, 0, 0, 0), 20)
    rig.drive(Controls(0.5, 1), 1)
    hashed = rig.race.state_hash()
    values = list(leaves(rig.car))
    assert {"stood_s", "engaged", "on_dirt", "loads"} <= {name for _, name, _ in values}
    for record, name, value in values:
        hash(value)  # anything that can change in place would be shared with a saved state
        setattr(record, name, "other")
        assert rig.race.state_hash() != hashed
        setattr(record, name, value)
