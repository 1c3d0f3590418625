"""Joining and hosting from the menu, with real keys, on loopback."""

import socket
from contextlib import closing
from dataclasses import replace
from functools import partial
from unittest.mock import patch

from latebrake.net.address import THIS_COMPUTER
from latebrake.net.client import Client
from latebrake.ui.home import multiplayer
from latebrake.ui.network_choices import NetworkChoices
from latebrake.ui.settings import QuickRace
from tests.net.meeting import CODE, SHORT, Meeting
from tests.ui.joysticks import Pad, plug
from tests.ui.player import FRAME_S
from tests.ui.test_layout import check


def fill_in(game, label, text):
    game.select(label)
    game.send("type", "--delay", 0, "--args", 1, text)
    check(game)
    game.press("Return")


def test_joining_driving_and_being_sent_nonsense(game):
    def play(seconds, until=None):
        for _ in range(round(seconds / FRAME_S)):
            game.play(FRAME_S)
            meeting.run(FRAME_S)
            if until and until():
                return
        assert until is None, [words for words, _ in game.written()]

    with (
        closing(Meeting(replace(SHORT, circuit="harbour", rivals=1))) as meeting,
        patch.object(multiplayer, "Client", partial(Client, clock=lambda: meeting.now)),
    ):
        game.launch()
        game.select("Multiplayer")
        fill_in(game, "Your name", "Sad Wally")  # letters that also move about a menu
        game.select("Join a race")
        fill_in(game, "Address", str(meeting.address))
        fill_in(game, "Code", CODE.lower())
        game.select("Join")
        for number in range(11):
            meeting.join(f"Someone else {number}")
        play(1, lambda: game.sees("Players 12 / 12"))
        check(game)
        assert game.shell.settings.network.recent == (str(meeting.address),)
        for guest in meeting.guests:
            guest.leave()
        play(1, lambda: game.sees("Players 1 / 12"))

        game.select("Ready")
        play(1, lambda: game.screen == "OnlineRace")
        game.hold("w")
        play(1)
        car = meeting.race.cars[0]
        assert (car.entry.name, car.controls.throttle) == ("Sad Wally", 1.0)
        game.hold()
        game.press("BackSpace", "Escape")
        ticks = game.race.ticks
        play(0.5)
        assert game.race.ticks > ticks + 50
        assert game.sees("The race goes on")
        assert not game.sees("Restart")
        game.press("Escape")
        play(0.5, lambda: game.sees("Drive to take over"))

        car.timing.laps_s, car.timing.total_s, car.route.complete = (20.0,), 20.0, True  # a lap with no sectors
        play(4, lambda: game.screen == "OnlineResults")
        game.press("Down", "Right")
        play(4, lambda: game.screen == "JoinMenu")
        assert game.sees("The server sent a race")
        assert game.sees(CODE)


def test_a_host_is_told_of_a_taken_port_and_listens_only_while_hosting(game):
    game.launch()
    with socket.create_server((THIS_COMPUTER, 0)) as taken:
        address = taken.getsockname()
        choices = NetworkChoices(port=address[1], open_to_others=False)
        game.shell.change_settings(network=choices, quick_race=QuickRace("starter", rivals=1))
        game.select("Multiplayer", "Host a race", "Open lobby")
        assert game.sees("is in use")
    game.select("Open lobby")
    game.wait(lambda: game.sees("You are the host"))
    assert game.sees(f"127.0.0.1:{address[1]}")
    game.select("Choose race", "Laps", "Done")
    game.wait(lambda: game.sees("4 laps"))
    game.select("Start race")
    game.wait(lambda: game.screen == "OnlineRace")
    assert (game.race.plan.laps, len(game.race.cars)) == (4, 2)
    game.press("Escape")
    game.select("End for everyone")
    game.wait(lambda: game.screen == "MultiplayerMenu")
    socket.create_server(address).close()


def test_a_finger_and_a_pad_can_type(game):
    game.launch(touch=True)
    for label in ("Multiplayer", "Your name"):
        game.tap(label)
    for key in ("B", "O", "X", "Erase", "Done"):
        game.tap(key)
    assert game.shell.settings.network.name == "Bo"
    pad = plug(game, Pad)
    for button in ("a", "dpdown", "dpdown", "a", "dpup", "dpup", "a"):
        pad.set(button)
        pad.set()
    assert game.shell.settings.network.name == "W"
