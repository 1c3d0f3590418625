"""The same controls give the same race: paused anywhere, at any frame rate, and after a restart."""

import json
import random

import pytest

from latebrake.driving.controls import Controls
from latebrake.loop import RaceLoop
from latebrake.race.events import EventKind
from latebrake.race.options import RaceOptions
from latebrake.race.result import result_of
from latebrake.track.catalogue import load_circuit
from latebrake.track.geometry import Pose

STARTER = load_circuit("starter")


def test_pausing_before_every_single_tick_changes_no_result():
    options = RaceOptions(laps=1, rivals=3, autopilot=True, countdown=1)
    plain, paused = RaceLoop.of(STARTER, options), RaceLoop.of(STARTER, options)
    while not plain.race.is_over:
        paused.pause()
        assert paused.frame(0.1) == []
        paused.resume()
        assert paused.tick() == plain.tick()
    assert result_of(paused.race) == result_of(plain.race)


def test_pausing_at_any_one_tick_through_a_gate_a_crash_and_a_recovery_changes_nothing():
    def run(pause_at):
        loop, events = RaceLoop.of(STARTER, RaceOptions(rivals=0, countdown=0)), []
        race = loop.race
        race.place(race.cars[0], Pose(25, -18, 0, 0), 40)
        for tick in range(50):
            if tick == pause_at:
                loop.pause()
                loop.resume()
            events += loop.tick({0: Controls(throttle=1, nitro=True, recover=tick == 45)})
        return events, race.state_hash()

    events, state = run(None)
    assert {EventKind.GATE, EventKind.IMPACT, EventKind.RECOVERY} <= {event.kind for event in events}
    assert [tick for tick in range(50) if run(tick) != (events, state)] == []


def test_a_fresh_process_and_two_restarts_give_three_equal_hashes(new_process):
    fresh = json.loads(new_process("race", "--headless", "--laps", 1, "--rivals", 2, "--json").stdout)["state_hash"]
    loop = RaceLoop.of(STARTER, RaceOptions(laps=1, rivals=2, autopilot=True))
    for _ in range(20):
        loop.frame(0.25)
    for _ in range(2):
        loop.restart()
        while not loop.race.is_over:
            loop.tick()
        assert loop.race.state_hash() == fresh


def test_at_top_speed_uneven_frames_show_the_car_exactly_where_their_time_puts_it():
    loop = RaceLoop.of(load_circuit("pad"), RaceOptions(circuit="pad", rivals=0, countdown=0))
    car, dice = loop.race.cars[0], random.Random(1)
    loop.race.place(car, Pose(-100, 0, 0, 0), 60)
    loop.sources[0] = lambda _: Controls(throttle=1)
    loop.frame(0.1)
    for _ in range(200):
        before, dt = loop.view().cars[0], dice.choice([0.002, 0.007, 0.0167, 0.041])
        loop.frame(dt)
        after = loop.view().cars[0]
        assert after.position.x - before.position.x == pytest.approx(after.forward_speed * dt, abs=0.005)
        assert max(map(abs, after.wheel_lifts)) < 0.05
