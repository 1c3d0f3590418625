from latebrake.career.profile import open_profile
from tests.ui.test_layout import SIZES, check, check_every_size


def test_keys_fail_the_braking_lesson_and_one_key_tries_again(game):
    game.launch()
    game.select("Lessons", "Braking")
    game.play(0.5)
    assert game.race.time == 0
    check_every_size(game, SIZES[:2])
    game.press("Return")
    game.hold("w")
    game.play(9, until=lambda: game.sees("Try again"))
    game.play(1)
    assert game.shell.top.focus == 0, "the held throttle moved the menu"
    check(game)
    assert not open_profile().value.lessons
    game.press("BackSpace")
    assert (game.screen, game.race.time) == ("LessonScreen", 0)
    assert game.sees("Full throttle")
    game.play(0.1)
    assert game.car.controls.throttle == 1


def test_a_finger_passes_the_drift_lesson_by_its_prompts_and_goes_on(game):
    game.launch(touch=True)
    game.play(0.2)
    for label in ("Lessons", "Drift", "Go"):
        game.tap(label)
        game.play(0.2)
    game.play(2, until=lambda: game.sees("Flick"))
    check_every_size(game, SIZES[:2])
    pad = game.place_of("Handbrake")
    game.touch(pad.x, pad.y)
    game.play(2, until=lambda: game.sees("Hold it"))
    game.play(0.2)
    game.lift()
    game.play(5, until=lambda: game.sees("Next lesson"))
    assert open_profile().value.lessons == ("drift",)
    game.play(0.2)
    game.tap("Next lesson")
    game.play(0.2)
    assert game.race.circuit.name == "mirage"
    game.tap("All lessons")
    assert game.sees("Passed")
