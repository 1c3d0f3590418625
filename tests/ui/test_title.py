"""The title screen, and the way back to it."""

import numpy as np
import pytest

from latebrake.track.catalogue import built_in_names
from latebrake.track.imported import imported_folder
from latebrake.ui.settings import Preferences, QuickRace
from tests.rig import circuit_named

LOOP = "points = [{x = 0, y = 0}, {x = 300, y = 0}, {x = 300, y = 200}, {x = 0, y = 200}]"


def focused(game):
    return game.shell.top.rows()[game.shell.top.focus]


def test_the_cursor_is_where_it_was_after_the_garage(game):
    game.launch()
    game.select("Garage")
    game.press("Escape")
    assert (game.screen, focused(game).label) == ("Title", "Garage")


def test_left_and_right_cross_between_the_columns_of_the_title(game):
    game.launch()
    visited = []
    for key in ("Right", "Up", "Left", "Up", "Right"):
        game.press(key)
        visited.append(focused(game).label)
    assert visited == ["Quick race", "Quit", "Library", "Garage", "Settings"]


def test_the_picker_shows_the_title_of_an_imported_circuit(game):
    imported_folder().mkdir(parents=True)
    (imported_folder() / "draft_7.toml").write_text(f'title = "Old Airfield"\n{LOOP}')
    preferences = Preferences()
    preferences.change(quick_race=QuickRace("draft_7"))
    preferences.save()
    game.launch()
    game.select("Quick race")
    assert [words.lower() for words, _ in game.written()].count("old airfield") == 2  # the row and the card
    assert not game.sees("draft")


@pytest.mark.parametrize("name", built_in_names())
def test_no_sign_stands_between_a_trackside_camera_and_the_road_that_it_films(name):
    circuit = circuit_named(name)
    eyes, cars = circuit.cameras.stands[:, :2], circuit.cameras.watched[:, :2]
    sights = cars - eyes
    for sign in (spot[:2] for spots in circuit.scenery.braking_boards.values() for spot in spots):
        share = ((sign - eyes) * sights).sum(axis=1) / (sights**2).sum(axis=1)
        aside = np.linalg.norm(eyes + share[:, None] * sights - sign, axis=1)
        assert not ((share > 0) & (share < 0.8) & (aside < 7)).any()
