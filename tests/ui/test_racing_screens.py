"""Penalties on the screen, and the slider between the levels."""

from dataclasses import replace

from latebrake.race.options import Difficulty
from latebrake.track.geometry import Pose
from latebrake.ui.settings import Preferences
from tests.ui.player import ALONE


def test_a_penalty_shows_its_reason_at_once_and_in_the_results(game):
    game.start_race(replace(ALONE, rivals=1, laps=1, autopilot=True))
    game.race.place(game.car, Pose(-10, -18, 0, 0), 20)
    game.race.place(game.race.cars[1], Pose(-5, -18, 0, 0), 5)
    game.play(1, until=lambda: game.sees("Ran into Comet"))
    assert game.sees("+5 seconds")
    game.play(30, until=lambda: game.screen == "Results")
    assert game.sees("Ran into Comet")


def test_the_difficulty_slides_between_the_levels_and_is_remembered(game):
    game.launch()
    game.select("Quick race")
    game.choose("Difficulty")
    game.press(*["Right"] * 6)
    assert game.sees("Standard +½")
    game.stop()
    assert Preferences().settings.quick_race.difficulty == 1.5
    game.launch()
    game.select("Quick race")
    game.choose("Difficulty")
    game.press(*["Right"] * 7)
    assert game.shell.settings.quick_race.difficulty is Difficulty.LEGEND
