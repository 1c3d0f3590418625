"""Watching a recording."""

from dataclasses import replace

import pytest

from latebrake.loop import RaceLoop
from latebrake.replay import Recorder
from latebrake.track.catalogue import load_circuit
from latebrake.ui.screens.replay import SEEK_S, ReplayScreen
from tests.ui.player import ALONE


def watch(game):
    loop = RaceLoop.of(load_circuit("starter"), replace(ALONE, rivals=2, autopilot=True))
    recorder = Recorder(loop)
    for _ in range(720):
        loop.tick()
    game.start()
    game.shell.home = None
    game.show(ReplayScreen(game.shell, recorder.replay()))
    return game.shell.top


def test_keys_pause_seek_and_choose_the_car(game):
    screen = watch(game)
    game.play(1)
    game.press("space")
    game.play(1)
    assert screen.seconds == pytest.approx(1)
    game.press("Right")
    assert game.sees(f"0:{1 + SEEK_S:05.2f}")
    game.press("Left", "Left")
    assert screen.seconds == 0
    cars = set()
    for _ in range(3):
        game.press("Down")
        cars.add(screen.car)
    assert cars == {0, 1, 2}
    game.press("Escape")
    assert not game.shell.running


def test_it_stops_at_the_end_and_plays_again_from_the_start(game):
    screen = watch(game)
    game.play(7)
    assert (screen.seconds, screen.playing) == (6, False)
    game.press("Return")
    game.play(0.5)
    assert screen.seconds == pytest.approx(0.5)


def test_the_mouse_drags_the_timeline_and_picks_a_car(game):
    screen = watch(game)
    line = game.place_of("0:06")
    game.touch(100, line.y)
    game.move(2000, line.y - 50)
    game.move(line.left / 2, line.y - 50)
    game.lift()
    assert screen.seconds == pytest.approx(3, abs=0.3)
    game.tap("Hornet")
    assert screen.playback.plan.entries[screen.car].name == "Hornet"


def test_the_director_cuts_until_the_viewer_takes_over(game):
    screen = watch(game)
    game.play(0.1)
    assert game.sees("Director")
    game.press("Down")
    chosen = screen.car
    game.play(5)
    assert (screen.car, game.sees("Director")) == (chosen, False)
    game.press("c")
    assert game.sees("Director")
