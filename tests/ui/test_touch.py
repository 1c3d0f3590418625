"""The mouse as a finger, and a phone's ways."""

from latebrake.driving.controls import RELEASED
from latebrake.scene.render.quality import Quality
from latebrake.ui.settings import Preferences
from tests.ui.player import ON_THE_PAD


def test_the_throttle_is_automatic_and_the_fingers_place_does_the_rest(game):
    game.start_race(ON_THE_PAD, touch=True)
    area = game.shell.plane.box
    game.play(0.1)
    assert game.car.controls == RELEASED._replace(throttle=1)
    game.touch(area.x, 0.6 * area.height)
    for across, down, controls in (
        (0.1, 0.6, RELEASED._replace(steer=-1, throttle=1)),
        (0.85, 0.47, RELEASED._replace(steer=1, throttle=1, handbrake=True)),
        (0.9, 0.9, RELEASED._replace(steer=1, brake=1)),
        (0.5, 0.25, RELEASED._replace(throttle=1, nitro=True)),
    ):
        game.move(across * area.width, down * area.height)
        game.play(0.3)
        assert game.car.controls == controls, game.car.controls
    game.move(0.62 * area.width, 0.6 * area.height)
    game.play(0.3)
    assert 0.3 < game.car.controls.steer < 0.7
    game.lift()
    game.play(0.2)
    assert game.car.controls == RELEASED._replace(throttle=1)


def test_dragging_across_the_recover_button_does_not_recover_but_a_tap_does(game):
    game.start_race(touch=True)
    button = game.place_of("Recover")
    game.touch(button.x, 350)
    game.move(button.x, button.y)
    game.play(0.1)
    game.lift()
    game.play(0.1)
    assert game.car.route.attempts == 0
    game.tap("Recover")
    game.play(0.1)
    assert game.car.route.verified == 1


def test_a_finger_changes_choices_and_drags_sliders(game):
    game.start_race(ON_THE_PAD, touch=True)
    for words in ("Pause", "Settings"):
        game.tap(words)
    game.tap("km/h", right=60)
    assert game.sees("mph")
    game.tap("Sound")
    row = game.place_of("Volume")
    game.touch(row.left + 280, row.y)
    game.move(row.left + 160, row.y + 60)
    assert (game.shell.settings.master_volume, game.shell.settings.engine_volume) == (0, 1)


def test_android_is_touch_on_the_low_tier_and_back_steps_out(game):
    game.launch(android=True, quality=Quality.HIGH)
    assert game.shell.settings.quality is Quality.LOW
    game.tap("Quick race")
    game.tap("Start race")
    game.tap("Tap to skip")
    assert game.sees("Recover")
    game.press("Escape")
    game.tap("Leave race")
    assert game.shell.running
    game.press("Escape")
    assert not game.shell.running


def test_going_to_the_background_pauses_and_saves(game):
    game.start_race(ON_THE_PAD, android=True)
    game.tap("Camera")
    game.blur()  # which is how the engine reports it
    assert game.screen == "Pause"
    assert Preferences().settings.camera == "far"


def test_turning_the_phone_leaves_the_race_running(game):
    game.start_race(ON_THE_PAD, android=True)
    game.play(0.5)
    race, speed = game.race, game.car.motion.speed
    game.resize(180, 320)
    game.play(0.5)
    assert (game.screen, game.race) == ("RaceScreen", race)
    assert game.car.motion.speed > speed
    game.tap("Pause")
    assert game.screen == "Pause"
