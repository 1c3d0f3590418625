"""A full grid, in the menu and on every screen."""

from dataclasses import replace

import pytest

from latebrake.race.options import RaceOptions
from latebrake.ui.screens.results import Results
from tests.ui.test_layout import SIZES, check_every_size


def rivals_row(game):
    return next(row for row in game.shell.top.rows() if row.label == "Rivals")


def test_the_menu_offers_what_the_grid_holds_and_remembers_a_larger_field(game):
    game.launch()
    game.shell.change_settings(quick_race=replace(game.shell.settings.quick_race, circuit="harbour", rivals=0))
    game.select("Quick race")
    game.choose("Rivals")
    game.press("Left")
    assert rivals_row(game).chosen == 19
    game.choose("Circuit")
    while not game.sees("Starter"):
        game.press("Left")
    assert (rivals_row(game).chosen, max(rivals_row(game).options)) == (7, 7)
    game.select("Start race")
    assert (len(game.race.cars), game.shell.settings.quick_race.rivals) == (8, 19)


@pytest.mark.parametrize("touch", [False, True])
def test_the_hud_the_results_and_the_replay_fit(game, touch):
    game.start_race(RaceOptions("harbour", rivals=19, laps=50, start_place=14, countdown=0), touch=touch)
    game.play(0.1)
    check_every_size(game, SIZES[:3])
    assert all(game.sees(game.race.order()[place - 1].entry.name) for place in (13, 14, 15))

    game.shell.push(Results(game.shell.top, ""))
    check_every_size(game, SIZES[:3])
    game.press("Up", "Right")
    check_every_size(game, SIZES[:3])
    assert all(game.sees(car.entry.name) for car in game.race.cars)
    game.select("Watch replay")
    check_every_size(game, SIZES[:3])
    leader = game.race.order()[0]
    game.tap(leader.entry.name)
    assert game.shell.top.car == leader.index
