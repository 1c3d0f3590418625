"""Real key presses in a real window."""

import subprocess
from dataclasses import replace

import pytest

from latebrake.driving.controls import RELEASED
from latebrake.input.bindings import Action, Bindings
from latebrake.race.recovery import PENALTY_S
from latebrake.scene.cameras import CameraView
from tests.ui.player import ALONE, ON_THE_PAD

# X key codes, which are places on the keyboard.
W, A, S, D = "25", "38", "39", "40"


def accelerate_steer_and_brake(game, throttle, left, brake, right):
    motion = game.car.motion
    game.hold(throttle)
    game.play(3, until=lambda: motion.forward_speed > 15)
    game.hold(throttle, left)
    game.play(1, until=lambda: motion.yaw_rate > 0.3)
    game.hold(throttle, right)
    game.play(1, until=lambda: motion.yaw_rate < -0.3)
    game.hold(brake)
    game.play(3, until=lambda: motion.forward_speed < 1)
    game.play(3, until=lambda: motion.forward_speed < -2)


@pytest.mark.parametrize("keys", [("w", "a", "s", "d"), ("Up", "Left", "Down", "Right")])
def test_the_car_accelerates_steers_brakes_and_reverses(game, keys):
    game.start_race(ON_THE_PAD)
    accelerate_steer_and_brake(game, *keys)


@pytest.mark.parametrize("layout", ["fr", "ru"])
def test_the_same_physical_keys_drive_on_other_layouts(game, layout):
    game.start_race(ON_THE_PAD)
    game.press("x")  # the server gives xdotool's keyboard its own layout at its first key
    subprocess.run(["setxkbmap", layout], check=True)
    try:
        accelerate_steer_and_brake(game, W, A, S, D)
        [label] = game.shell.keys_for(Action.THROTTLE)
        assert label.upper() == {"fr": "Z", "ru": "W"}[layout]
    finally:
        game.hold()
        subprocess.run(["setxkbmap", "us"], check=True)


def test_steering_ramps_in_and_shift_changes_no_other_key(game):
    game.start_race(ON_THE_PAD)
    game.hold("Shift_L")
    game.hold("Shift_L", W, D)
    game.play(0.05)
    assert 0 < game.car.controls.steer < 0.5
    game.play(0.25)
    assert game.car.controls == RELEASED._replace(steer=1, throttle=1, nitro=True)


def test_alt_and_enter_switch_to_full_screen_unless_both_drive(game):
    game.start_race(ON_THE_PAD)
    game.shell.display.set_fullscreen = lambda _: None  # that takes a window manager
    game.press("Escape", "alt+Return")
    assert (game.screen, game.shell.settings.fullscreen) == ("Pause", True)
    game.press("F11", "Escape")
    game.shell.change_settings(bindings=Bindings({Action.NITRO: ("lalt",), Action.THROTTLE: ("enter",)}))
    game.press("alt+Return")
    assert not game.shell.settings.fullscreen


def test_a_key_released_in_another_window_is_not_held_on_return(game):
    game.start_race(ON_THE_PAD)
    game.hold("w", "d")
    game.play(0.5)
    game.blur()
    assert game.screen == "Pause"
    game.hold()
    frozen = game.race.state_hash()
    game.play(0.5)
    assert game.race.state_hash() == frozen
    game.focus()
    game.press("Escape")
    game.play(0.1)
    assert game.race.state_hash() != frozen
    assert game.car.controls == RELEASED


def test_recovery_is_paid_for_and_a_restart_forgets_it(game):
    game.start_race(replace(ALONE, rivals=2))
    fresh = game.race.state_hash()
    game.hold("w")
    game.play(0.5)
    game.hold()
    game.press("r")
    game.play(0.1)
    assert (game.car.route.verified, game.car.timing.penalty_s) == (1, PENALTY_S)
    assert game.sees("+5 seconds")
    game.press("Escape")
    game.select("Restart")
    assert game.race.state_hash() == fresh
    assert not game.sees("+5 seconds")


def test_the_camera_changes_looks_back_and_is_remembered(game):
    game.start_race()
    scene = game.shell.top.presenter.scene
    game.press("c")
    game.hold("b")
    assert (scene.view, scene.look_back) == (CameraView.FAR, True)
    game.start_race()
    assert game.shell.top.presenter.scene.view is CameraView.FAR


def test_a_rebound_key_drives_at_once_and_in_the_next_game(game):
    game.start_race(ON_THE_PAD)
    game.press("Escape")
    game.select("Settings", "Keyboard", "Accelerate")
    game.press("i")
    game.select("Nitro")
    game.press("Escape")  # only cancels the question
    game.press("Escape", "Escape", "Escape")
    for _ in range(2):
        game.hold("w")
        game.play(0.1)
        assert game.car.controls == RELEASED
        game.hold("i", "Shift_L")
        game.play(0.1)
        assert game.car.controls == RELEASED._replace(throttle=1, nitro=True)
        game.start_race(ON_THE_PAD)
