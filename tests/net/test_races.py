"""Whole races between a server and its clients, through good links and bad."""

from dataclasses import replace

import numpy as np
import pytest

from latebrake.driving.assists import NO_ASSISTS
from latebrake.driving.controls import Controls
from latebrake.driving.specs import Mode
from latebrake.net import served_race
from latebrake.race import elimination
from latebrake.race.events import EventKind
from latebrake.race.plan import Contest
from latebrake.replay import Recorder
from latebrake.replay.verification import verify
from latebrake.storage.paths import shipped
from tests.net.meeting import AWFUL, POOR, SHORT


def test_every_end_shows_the_servers_result_and_its_replay_verifies(meet):
    meeting = meet(replace(SHORT, rivals=1, countdown=2), frame_ticks=4, players=2)
    guests = meeting.join("Ada", link=POOR), meeting.join("Bo", link=AWFUL)
    meeting.run(5, lambda: meeting.server.served)
    recorder, race = Recorder(meeting.server.served.loop), meeting.race
    meeting.run_to_finish()
    result = meeting.server.result
    assert [(car.name, car.finished) for car in result.cars] == [("Ada", True), ("Bo", True), ("Comet", True)]
    for guest in guests:
        view, own = guest.loop.view(), [event for event in guest.events if event.car in (guest.loop.seat, -1)]
        assert guest.client.finish.result == result
        assert [car.timing for car in view.cars] == [car.timing for car in race.cars]
        assert [car.place for car in view.cars] == [car.position for car in result.cars]
        assert [event.value for event in own if event.kind is EventKind.COUNTDOWN] == [2, 1, 0]
        assert sum(event.kind is EventKind.FINISH for event in own) == 1
    assert verify(recorder.replay()).verified


@pytest.mark.parametrize("mode", Mode)
def test_corrections_are_small_through_a_poor_link(meet, mode):
    meeting = meet(replace(SHORT, circuit="summit", mode=mode))
    guest = meeting.join(link=POOR)
    meeting.run(6)
    assert guest.car.metres_raced() > 40
    assert np.percentile([metres for _, metres in guest.loop.corrections], 99) < 0.1
    assert 6 < guest.loop.race.ticks - meeting.race.ticks < 20


def test_the_car_answers_in_the_same_frame_and_the_server_follows(meet):
    meeting = meet()
    guest = meeting.join(link=POOR)
    meeting.run(5, lambda: guest.loop)
    guest.loop.sources[0] = lambda _: Controls()
    meeting.run(2)
    guest.loop.sources[0] = lambda _: Controls(throttle=1.0)
    meeting.step(), meeting.step()
    assert guest.loop.view().cars[0].forward_speed > 0.05 > meeting.race.cars[0].motion.speed
    tick, speed = guest.loop.race.ticks, guest.car.motion.speed
    meeting.run(1, lambda: meeting.race.ticks == tick)
    assert meeting.race.cars[0].motion.speed == pytest.approx(speed, abs=1e-3)


def test_a_full_grid_is_shown_where_it_is_now_within_the_bandwidth(meet):
    meeting = meet(replace(SHORT, circuit="harbour", mode=Mode.PRO, rivals=19))
    guest, shown, errors = meeting.join(link=POOR), {}, []
    meeting.run(3)
    before = guest.relay.bytes_up + guest.relay.bytes_down
    for _ in range(120):
        meeting.step()
        shown[guest.loop.race.ticks] = [(car.motion.x, car.motion.y) for car in guest.loop.race.cars]
        if seen := shown.get(meeting.race.ticks):
            errors += [
                np.hypot(car.motion.x - x, car.motion.y - y)
                for car, (x, y) in zip(meeting.race.cars, seen, strict=True)
            ]
    assert max(car.motion.speed for car in meeting.race.cars) > 15  # so a round trip late would be 1.5 m out
    assert np.percentile(errors, 95) < 0.3
    assert (guest.relay.bytes_up + guest.relay.bytes_down - before) < 30_000
    assert guest.relay.largest < 1400


def test_a_correction_is_eased_in(meet):
    meeting = meet()
    guest = meeting.join()
    meeting.run(5, lambda: guest.loop)
    guest.loop.sources[0] = lambda _: Controls(handbrake=True)
    meeting.run(1)
    x, *rest = meeting.race.bodies[0].state()
    meeting.race.bodies[0].put((x + 1.0, *rest))
    drawn = []
    for _ in range(120):
        meeting.step()
        drawn.append(guest.loop.view().cars[0].position.x - x)
    assert max(np.diff(drawn)) < 0.2
    assert drawn[-1] == pytest.approx(1.0, abs=0.01)


def test_a_press_that_arrives_late_still_counts_once(meet):
    meeting = meet()
    guest = meeting.join(link=(0.1,))
    meeting.run(2)
    presses = iter([Controls(recover=True)])
    guest.loop.sources[0] = lambda _: next(presses, Controls())
    guest.relay.link.round_trip_s = 0.4
    meeting.run(2)
    assert meeting.race.cars[0].route.verified == guest.car.route.verified == 1


def test_the_hosts_own_circuit_is_sent_along_and_each_player_has_their_own_assists(meet, tmp_path):
    path = tmp_path / "mine.toml"
    path.write_text(shipped("track/circuits/maple.toml").read_text())
    meeting = meet(replace(SHORT, circuit=str(path), mode=Mode.PRO, reverse=True), players=2)
    path.unlink()
    guest, _ = meeting.join("Ada"), meeting.join("Bo", assists=NO_ASSISTS)
    meeting.run_to_start()
    assert guest.loop.race.circuit.fingerprint == meeting.race.circuit.fingerprint
    assert guest.loop.race.plan == meeting.race.plan
    assert [entry.assists.traction for entry in meeting.race.plan.entries] == [True, False]


def test_only_the_server_says_who_is_eliminated(meet, monkeypatch):
    monkeypatch.setattr(elimination, "FIRST_S", 1)
    monkeypatch.setattr(elimination, "INTERVAL_S", 3)
    meeting = meet(replace(SHORT, event=Contest.ELIMINATION, rivals=2))
    guest = meeting.join(link=POOR)
    meeting.run_to_start()
    race = meeting.race
    meeting.run_to_finish()
    assert [car.is_out for car in guest.loop.view().cars] == [car.is_out for car in race.cars]
    assert sum(event.kind is EventKind.OUT for event in guest.events) == 2


def test_a_player_who_stands_still_holds_up_the_next_race_only_so_long(meet, monkeypatch):
    monkeypatch.setattr(served_race, "LEAST_GRACE_S", 1.0)
    monkeypatch.setattr(served_race, "GRACE_SHARE", 0.0)
    meeting = meet(frame_ticks=8, players=2, races=2)
    guests = meeting.join("Ada"), meeting.join("Idle")
    meeting.run(5, lambda: guests[1].loop)
    guests[1].loop.sources[1] = lambda _: Controls()
    while meeting.race.cars[0].route.gates < 3:  # to save time
        meeting.server.served.loop.tick({1: Controls()})
    meeting.run_to_finish()
    assert [car.finished for car in meeting.server.result.cars] == [True, False]
    assert guests[0].client.finish.races_left == 1
    for guest in guests:
        guest.client.say_ready()
    meeting.run_to_start()
    meeting.run(2)
    assert all(guest.car.motion.speed > 5 and not guest.car.timing.laps_s for guest in guests)
