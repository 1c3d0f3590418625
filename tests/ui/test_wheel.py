"""A steering wheel and pedals in a real window."""

import pytest

from latebrake.driving.controls import RELEASED
from latebrake.input.bindings import Action, Nav
from latebrake.ui.settings import Preferences
from tests.ui.joysticks import Pedals, Wheel, plug
from tests.ui.player import ON_THE_PAD
from tests.ui.test_layout import check
from tests.ui.test_settings import SAMPLE_2, SETTINGS

SELECT, BACK, PAUSE = 1, 2, 10
SETUP = SETTINGS.read(SAMPLE_2).wheel  # full lock at half the axis; the pedals rest at 1


def race_with_a_wheel(game, options=ON_THE_PAD):
    game.start_race(options)
    game.shell.change_settings(wheel=SETUP)
    return plug(game, Wheel), plug(game, Pedals)


def test_a_wheel_is_set_up_by_turning_and_pressing_and_that_is_saved(game):
    game.start_race(ON_THE_PAD)
    rim, pedals = plug(game, Wheel), plug(game, Pedals)
    assert game.sees("set it up")
    rim.move({1: 1, 2: 1})
    assert game.car.controls == RELEASED
    rim.move({1: 0})
    game.press("Escape")
    game.select("Settings", "Wheel", "Set up")
    for request, answer in (
        ("Turn the wheel", lambda: rim.sweep(1, -0.5, 0.5, 0)),
        ("the accelerator", lambda: pedals.sweep(1, 0.9, -1, 1)),
        ("the brake", lambda: pedals.sweep(2, 0.9, -1, 1)),
        ("to select", lambda: rim.tap(SELECT)),
        ("to go back", lambda: rim.tap(BACK)),
        ("to pause", lambda: rim.tap(PAUSE)),
    ):
        assert game.sees(request)
        check(game)
        answer()
    assert (game.screen, Preferences().settings.wheel) == ("WheelMenu", SETUP)
    pedals.move({1: -1})
    assert game.sees("100%")
    check(game)


def test_a_set_up_that_is_cancelled_or_unplugged_leaves_the_old_one(game):
    rim, _ = race_with_a_wheel(game)
    game.press("Escape")
    game.select("Settings", "Wheel", "Set up")
    rim.sweep(1, -1, 1, 0)
    rim.tap(BACK)
    assert game.sees("the accelerator")
    rim.unplug()
    game.play(0.1)
    assert game.sees("Turn the wheel")
    game.press("Escape")
    assert game.sees("not connected")
    assert Preferences().settings.wheel == SETUP


def test_it_drives_with_steering_in_proportion(game):
    rim, pedals = race_with_a_wheel(game)
    game.play(0.1)
    assert game.car.controls == RELEASED
    for share in (0.25, -0.5, 0.004, 1):
        rim.move({1: share / 2})
        assert game.car.controls.steer == pytest.approx(share)
    pedals.move({1: -1})
    game.play(3, until=lambda: game.car.motion.yaw_rate < -0.3)
    pedals.move({1: 1, 2: 0.01})
    assert game.car.controls == RELEASED._replace(steer=1, brake=pytest.approx(0.5, abs=0.02))
    pedals.unplug()
    game.play(0.05)
    assert game.screen == "Pause"


def test_a_wheel_left_turned_does_not_fight_the_keyboard(game):
    rim, _ = race_with_a_wheel(game)
    rim.move({1: 0.2})
    game.hold("space")
    game.play(0.05)
    assert game.car.controls == RELEASED._replace(steer=0.4, handbrake=True)
    game.hold("a")
    game.play(0.05)
    game.hold()
    rim.move({1: 0.205})
    game.play(0.3)
    assert game.car.controls == RELEASED
    rim.move({1: 0.1})
    assert game.car.controls.steer == 0.2


def test_its_buttons_work_the_menus_and_can_be_bound(game):
    rim, _ = race_with_a_wheel(game)
    rim.tap(PAUSE, "UP", "UP", SELECT, *["DOWN"] * 4, SELECT, "DOWN", SELECT, *["DOWN"] * 5, SELECT, PAUSE, SELECT, 7)
    assert game.shell.top.keys_for(Nav.SELECT, Nav.PAUSE) + game.shell.keys_for(Action.NITRO) == ("1", "10", "7")
    rim.tap(BACK, BACK, BACK, PAUSE)
    rim.hold(7)
    assert game.car.controls == RELEASED._replace(nitro=True)
