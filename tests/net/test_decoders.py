"""Whatever arrives, either end uses it or raises NetError. No socket is involved."""

import json
import math
import zlib
from contextlib import suppress
from dataclasses import replace
from functools import cache
from io import BytesIO

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from latebrake.driving.assists import ALL_ASSISTS
from latebrake.driving.controls import Controls
from latebrake.driving.specs import Mode
from latebrake.net import messages
from latebrake.net.datagrams import Commands, SnapshotCodec, seal, unseal
from latebrake.net.errors import NetError, distrusting
from latebrake.net.line_up import plan_with
from latebrake.net.remote_loop import RemoteLoop
from latebrake.net.seat import Seat
from latebrake.net.served_race import ServedRace
from latebrake.net.timesheet import TimingChange
from latebrake.race.race import Race
from latebrake.race.result import result_of
from latebrake.race.timing import Timing
from latebrake.track.catalogue import load_circuit
from tests.net.meeting import SHORT

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=40)
ODD_VALUES = st.sampled_from(
    [None, True, -1, 99, 10**30, 1e300, math.nan, "", "../x", "\x1b[2J", "\ud800", [], {}, [1]]
)
EDITS = st.lists(st.tuples(st.integers(0, 2000), st.binary(min_size=1, max_size=4)), min_size=1, max_size=3)


@cache
def under_way(mode=Mode.PRO):
    """A race after five seconds, with what the server would send of it."""
    circuit = load_circuit("starter")
    served = ServedRace(circuit, plan_with([("Ada", ALL_ASSISTS)], replace(SHORT, mode=mode, rivals=2), circuit), 1)
    seat, start, _ = served.sit(0)
    while served.race.ticks < 600:
        served.owe(8 / 120)
        served.run_to_snapshot()
    seat.echo = 0.0, 600
    finish = messages.Finish(result_of(served.race), served.last_states(), None)
    return served, start, served.snapshot(seat), served.take_progress(), finish


def edited(data, edits):
    data = bytearray(data)
    for at, new in edits:
        data[at % len(data) : at % len(data) + len(new)] = new
    return bytes(data)


def places_in(value):
    for key in list(value) if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        yield from places_in(value[key])


def with_odd_value(message, data):
    table = json.loads(messages.encode(message))
    holder, key = data.draw(st.randoms(use_true_random=True)).choice(list(places_in(table)))
    holder[key] = data.draw(ODD_VALUES)
    return json.dumps(table).encode()


def flat(value):
    if isinstance(value, tuple):
        return [leaf for part in value for leaf in flat(part)]
    return [value if isinstance(value, float | int) else zlib.crc32(repr(value).encode())]


@pytest.mark.parametrize("mode", Mode)
def test_all_of_a_cars_state_travels(mode):
    served, *_, finish = under_way(mode)
    copy = Race(served.race.circuit, served.race.plan)
    for codec, packed, theirs, ours in zip(
        SnapshotCodec(copy, 1).cars, finish.cars, served.race.cars, copy.cars, strict=True
    ):
        codec.load(codec.read(BytesIO(bytes.fromhex(packed))))
        ours.timing.load(theirs.timing.state())
        assert flat(ours.state()) == pytest.approx(flat(theirs.state()), rel=1e-6, abs=1e-30, nan_ok=True)
        assert ours.route.gate is theirs.route.gate


@seeded
@given(*[st.lists(st.floats(0, 100), max_size=3).map(tuple)] * 2)
def test_changes_to_times_add_up_to_the_times(old, new):
    before = Timing(laps_s=old, sectors_s=old)
    now = Timing(5.0, laps_s=old + new, sectors_s=new)
    change = TimingChange.between(0, before, now)
    assert change.applied_to(before) == now
    assert change.timing.laps_s == new


@seeded
@given(EDITS)
def test_a_damaged_snapshot_is_used_or_refused(edits):
    _, start, snapshot, *_ = under_way()
    loop = RemoteLoop(start, lambda _: None, lambda: 0.1)
    with suppress(NetError):
        loop.take_snapshot(edited(snapshot, edits))
        loop.frame(0.05)
        assert len(loop.view().cars) == 3


def test_an_impossible_state_gets_a_plain_message():
    _, start, *_ = under_way()
    loop, race = RemoteLoop(start, lambda _: None, lambda: 0.1), Race(load_circuit("starter"), start.race.plan)
    codec = SnapshotCodec(race, 1)
    race.cars[0].where.station = race.cars[0].handling.gearbox.gear = 10**6
    loop.take_snapshot(codec.pack(0, 0.0, 0, [], []))
    with pytest.raises(NetError, match="the server sent a race that cannot be used"):
        loop.frame(0.05)


@seeded
@given(st.data(), st.sampled_from([1, 1, 3, 4]))
def test_a_servers_message_with_an_odd_value_is_used_or_refused(data, which):
    sent = under_way()
    try:
        message = messages.from_server(with_odd_value(sent[which], data))
        with distrusting("a race"):
            loop = RemoteLoop(message if which == 1 else sent[1], lambda _: None, lambda: 0.1)
            if which > 1:
                (loop.take_progress if which == 3 else loop.take_finish)(message)
        loop.take_snapshot(sent[2])
        loop.frame(0.05)
        words = "".join(entry.name for entry in loop.view().plan.entries)
    except NetError as error:
        words = str(error)
    assert words.isprintable()


@seeded
@given(st.data(), st.binary(max_size=40))
def test_a_clients_message_is_typed_or_refused(data, noise):
    hello = messages.Hello(messages.THIS_VERSION, "CODE", "Ada", ALL_ASSISTS)
    for sent in (with_odd_value(hello, data), noise, b"[" * 1024):
        with suppress(NetError):
            message = messages.from_client(sent)
            assert (type(message.name), type(message.assists.traction)) == (str, bool)


@seeded
@given(EDITS, st.booleans())
def test_damaged_commands_never_reach_the_race_out_of_range(edits, is_damaged_outside):
    payload, seat = Commands(1, 0, 0.0, [Controls(0.5, 1.0)] * 8).pack(), Seat(0, 1)
    with suppress(NetError):
        datagram = edited(seal(1, payload), edits) if is_damaged_outside else seal(1, edited(payload, edits))
        seat.take(Commands.unpack(unseal(datagram)), 0)
    assert all(each.is_valid() and abs(each.shift) <= 1 for each in filter(None, map(seat.controls, range(10))))


def test_a_datagram_that_would_unpack_large_is_refused():
    with pytest.raises(NetError, match="too large"):
        unseal(seal(1, bytes(1_000_000)))
