"""Choosing the light and the weather for a quick race."""

from latebrake.driving.weather import Weather
from latebrake.race.conditions import Conditions, Light
from tests.ui.test_journeys import remember


def test_a_wet_day_is_chosen_and_raced(game):
    remember(circuit="starter")
    game.launch()
    game.select("Quick race")
    game.choose("Conditions")
    game.press("Right", "Right", "Right")
    assert game.sees("Day, rain")
    game.select("Start race")
    assert game.race.plan.conditions == Conditions(Light.DAY, Weather.RAIN)
    assert not game.shell.top.presenter.scene.root.find("rain").is_empty()
