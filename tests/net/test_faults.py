"""Drop-outs, refusals and limits, against a server of the test's own on loopback."""

import socket
from contextlib import ExitStack

import pytest

from latebrake.driving.controls import Controls
from latebrake.errors import BadInput
from latebrake.net import client as client_module
from latebrake.net import door, server
from latebrake.net.address import THIS_COMPUTER, Address
from latebrake.net.client import Client
from latebrake.net.datagrams import Commands, seal
from latebrake.net.errors import NetError
from latebrake.net.stream import LENGTH
from tests.net.meeting import CODE, POOR


def parked(meeting, guest):
    meeting.run(5, lambda: guest.loop)
    guest.loop.sources[guest.loop.seat] = lambda _: Controls(handbrake=True)
    meeting.run(1)
    return meeting.race.cars[guest.loop.seat]


def test_the_autopilot_drives_for_a_player_who_drops_out_until_they_rejoin(meet):
    meeting = meet(players=2)
    meeting.join("Ada")
    car = parked(meeting, bo := meeting.join("Bo"))
    assert car.motion.speed < 1
    bo.leave()
    meeting.run(2)
    assert car.motion.speed > 5
    stranger = meeting.join("Cy")
    meeting.run(1, lambda: stranger.error)
    assert stranger.error == "the race is full"
    back = meeting.join("Bo")
    meeting.run(1, lambda: back.loop)
    back.loop.sources[1] = lambda _: Controls()
    meeting.run(0.5)
    assert back.loop.view().cars[1].teleports > car.teleports  # or the camera would look for it on the grid
    assert car.controls != Controls()  # the autopilot has it until a control is touched
    parked(meeting, back)
    assert (back.loop.seat, car.controls.handbrake) == (1, True)
    assert back.car.timing == car.timing
    assert back.car.metres_raced() == pytest.approx(car.metres_raced(), abs=2)


@pytest.mark.parametrize("fault", ["menu", "frozen", "cut off"])
def test_nobodys_pause_or_dead_link_stops_the_others(meet, fault):
    meeting = meet(players=2)
    ada, bo = meeting.join("Ada"), meeting.join("Bo", link=POOR)
    car, ticks = parked(meeting, bo), ada.loop.race.ticks
    if fault == "menu":
        bo.loop.pause()
    bo.is_frozen = fault == "frozen"
    bo.relay.link.passes_udp = bo.relay.link.passes_tcp = fault != "cut off"
    meeting.run(2.5)
    assert ada.loop.race.ticks - ticks == pytest.approx(300, abs=10)
    assert car.motion.speed > 5
    bo.loop.resume()
    bo.is_frozen, bo.relay.link.passes_udp, bo.relay.link.passes_tcp = False, True, True
    meeting.run(1.5)
    assert car.controls.handbrake
    assert 0 < bo.loop.race.ticks - meeting.race.ticks < 30


def test_a_silent_seat_is_given_to_its_player_and_a_live_one_is_not(meet):
    meeting = meet(has_host=True)
    first = meeting.join("Ada")
    meeting.run(1, lambda: first.client.lobby)
    meeting.server.start()
    meeting.run_to_start()
    namesake = meeting.join("Ada")
    meeting.run(1, lambda: namesake.client.lobby)
    assert (namesake.client.name, namesake.loop, namesake.client.lobby.is_racing) == ("Ada 2", None, True)
    first.is_frozen = True
    meeting.run(server.REPLACEABLE_S + 0.1)
    again = meeting.join("Ada")
    meeting.run(1, lambda: again.loop)
    assert again.loop.seat == 0


def test_a_race_waits_only_so_long_for_a_player_to_load(meet, monkeypatch):
    monkeypatch.setattr(server, "LOADING_S", 1.0)
    meeting = meet(players=2)
    meeting.join("Ada")
    meeting.join("Slow").is_frozen = True
    meeting.run(0.9)
    assert meeting.race.ticks == 0
    meeting.run(0.5, lambda: meeting.race.ticks)


@pytest.mark.parametrize(
    ("passes_tcp", "message"), [(False, "has not answered for"), (True, "must pass both TCP and UDP")]
)
def test_a_dead_link_is_named(meet, monkeypatch, passes_tcp, message):
    monkeypatch.setattr(client_module, "LOST_S", 1.5)
    meeting = meet()
    guest = meeting.join(link=POOR)
    meeting.run(1.5)
    guest.relay.link.passes_udp, guest.relay.link.passes_tcp = False, passes_tcp
    meeting.run(5, lambda: guest.error)
    assert message in guest.error


def test_a_closed_server_a_taken_port_and_an_empty_one_are_named(meet):
    meeting = meet()
    guest = meeting.join()
    meeting.run_to_start()
    with pytest.raises(NetError, match=f"port {meeting.address.port} is in use"):
        door.Door(meeting.address, CODE)
    meeting.server.close()
    guest.frame(0.01)
    assert guest.error == "the server has closed"
    with socket.socket() as unlistening:
        unlistening.bind((THIS_COMPUTER, 0))
        with pytest.raises(NetError, match=r"no server is listening at 127\.0\.0\.1"):
            Client(Address(*unlistening.getsockname()), CODE, "Ada")


def test_another_version_is_named(meet, monkeypatch):
    meeting = meet()
    monkeypatch.setattr(client_module, "THIS_VERSION", "9.9/7")
    guest = meeting.join()
    meeting.run(1, lambda: guest.error)
    assert guest.error.endswith("and you run 9.9/7")


def test_wrong_codes_are_answered_one_a_second_and_a_right_one_is_no_quicker(meet):
    meeting = meet(has_host=True)
    wrong = [meeting.join(code=f"NOT{number}") for number in range(3)]
    right = meeting.join(code=f" {CODE.lower()} ")
    meeting.run(1.5)
    assert [guest.error for guest in wrong] == ["the code is wrong"] * 2 + [None]
    assert not right.client.lobby
    meeting.run(2, lambda: right.client.lobby)


def test_names_are_plain_text_and_the_lobby_shows_each_ping(meet):
    meeting = meet(has_host=True)
    guest = meeting.join("Zoë", link=(0.1,))
    for name in ("\x1b[2J../a\nb" + "c" * 50, "", "Comet"):
        meeting.join(name)
    meeting.run(2.5)
    members = {member.name: member.ping_ms for member in guest.client.lobby.members}
    assert members.keys() == {"Zoë", "[2J../a bccccccc", "Player", "Comet 2"}
    assert 100 <= members["Zoë"] < 150


def test_a_datagram_without_a_token_counts_for_nothing_and_gets_no_answer(meet):
    meeting = meet()
    car = parked(meeting, meeting.join())
    commands = Commands(1, meeting.race.ticks, 1e9, [Controls(throttle=1.0)] * 60).pack()
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as stranger:
        stranger.bind((THIS_COMPUTER, 0))
        stranger.setblocking(False)
        for datagram in (b"", b"hello", b"x" * 5000, seal(meeting.server.players[0].token ^ 1, commands)):
            stranger.sendto(datagram, meeting.address)
        meeting.run(0.3)
        with pytest.raises(BlockingIOError):
            stranger.recv(100)
        assert car.controls.handbrake
        stranger.sendto(seal(meeting.server.players[0].token, commands), meeting.address)
        meeting.run(0.3, lambda: car.controls.throttle)  # so it was only the token that the others lacked


def test_waiting_connections_are_limited_in_number_size_and_time(meet):
    meeting = meet()
    with ExitStack() as stack:
        count = door.MOST_WAITING_FROM_ONE + 1
        talker, silent, *_, extra = (
            stack.enter_context(socket.create_connection(meeting.address, 5)) for _ in range(count)
        )
        talker.sendall(LENGTH.pack(10_000_000))
        meeting.run(0.1)
        assert b"busy" in extra.recv(1000)
        assert b"over 1024 bytes" in talker.recv(1000)
        meeting.run(door.HELLO_S)
        assert b"too long" in silent.recv(1000)


def test_a_player_who_floods_is_sent_away(meet):
    meeting = meet(has_host=True)
    guest = meeting.join()
    for _ in range(100):
        guest.client.say_ready()
    meeting.run(1, lambda: guest.error)
    assert guest.error == "too many messages"


@pytest.mark.parametrize(
    ("text", "address"),
    [(" host.lan:80 ", ("host.lan", 80)), ("[::1]:9", ("::1", 9)), ("10.0.0.2", ("10.0.0.2", 27520))],
)
def test_addresses_are_read(text, address):
    assert Address.parse(text) == Address.parse(str(Address(*address))) == address


@pytest.mark.parametrize("text", ["", ":80", "host:0", "host:70000", "host:http", "a b:1", "http://host:1"])
def test_what_is_no_address_is_refused(text):
    with pytest.raises(BadInput, match="write HOST:PORT"):
        Address.parse(text)
