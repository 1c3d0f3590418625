"""Elimination and the drift event, from the menus to their rewards."""

from unittest.mock import patch

import pytest

from latebrake.career import cups
from latebrake.career.drift_scores import targets
from latebrake.career.medals import Medal
from latebrake.career.profile import STARTING_CREDITS, open_profile
from latebrake.career.standings import cup_standings
from latebrake.race import elimination
from latebrake.race.plan import Contest
from latebrake.storage.typed_files import parse_toml
from latebrake.ui.settings import QuickRace
from tests.career.hands import Hands
from tests.ui.test_layout import SIZES, check, check_every_size
from tests.ui.test_split_screen import finish, start_on_keys

CUP = """
[[cup]]
id = "show"
title = "Show Cup"
prize = 0
event = [
    { id = "slide", title = "Slide", kind = "drift", circuit = "starter", laps = 1, prize = 100 },
    { id = "chop", title = "Chop", kind = "elimination", circuit = "starter", prize = 1000 },
]
"""


def open_quick_race(game, **chosen):
    game.launch()
    game.shell.change_settings(quick_race=QuickRace("starter", **chosen))
    game.select("Quick race")


def drive_for(game, score):
    game.car.drift.banked = score
    Hands(game.shell.top.loop).finish()
    game.press("Escape")
    check(game)


def run_to(game, seconds):
    while game.race.time < seconds:
        game.shell.top.loop.tick()
    game.play(0.1)


def test_whoever_is_last_is_warned_goes_out_and_sees_the_others_race_on(game):
    with patch.object(elimination, "FIRST_S", 4):
        open_quick_race(game, rivals=2)
        game.select("Event")
        game.select("Start race")
        game.press("Return")
        run_to(game, 2.5)
        assert game.sees("Out in 2")
        check_every_size(game, SIZES[:3])
        game.play(2, until=lambda: game.sees("3rd of 3"))
        game.play(2.6, until=lambda: game.screen == "Results")
        game.play(0.2)
    assert all(game.sees(words) for words in ("3rd", "Out 0:04", "Racing", "Earned"))
    assert game.shell.screens[0].presenter.scene.focus == game.race.order()[0].index
    check(game)


def test_a_drift_score_is_kept_only_if_it_is_the_best_and_a_medal_pays(game):
    open_quick_race(game, event=Contest.DRIFT, laps=1)
    check(game)
    game.select("Start race")
    gold = targets(game.race.circuit, 1)[Medal.GOLD]
    drive_for(game, gold)
    assert all(game.sees(words) for words in ("Gold", "New best"))
    for_gold = open_profile().value.credits - STARTING_CREDITS

    game.select("Race again")
    game.car.drift.chain, game.car.drift.multiplier, game.car.drift.link_s = 88_888, 5, 3
    game.play(0.1)
    assert all(game.sees(words) for words in ("88,888", "×5", f"{gold:,}"))
    check_every_size(game, SIZES[:3])
    game.car.drift.chain = 0
    drive_for(game, 1)
    assert game.sees("No medal")
    profile = open_profile().value
    assert [record.score for record in profile.drift_records] == [gold]
    assert 0 < profile.credits - STARTING_CREDITS - for_gold < for_gold / 3


def test_a_cup_can_hold_both(game):
    cups.cups.cache_clear()
    try:
        with patch.object(cups, "shipped_toml", lambda name, kind: parse_toml(CUP, kind, name)):
            game.launch()
            game.select("Career", "Slide")
            check(game)
            game.select("Start drift")
            drive_for(game, targets(game.race.circuit, 1)[Medal.SILVER])
            game.select("Continue", "Chop")
            check(game)
            with patch.object(elimination, "FIRST_S", 2):
                game.select("Start elimination")
                run_to(game, 2.1)
            profile = open_profile().value
            assert {name: finish.place for name, finish in profile.finishes.items()} == {"slide": 2, "chop": 8}
            assert dict(cup_standings(profile, cups.cups()[0]))["You"] == 3 + 1
            assert profile.credits > STARTING_CREDITS + 80 + 300
            game.stop()
    finally:
        cups.cups.cache_clear()


@pytest.mark.parametrize(("event", "cars", "words"), [(Contest.ELIMINATION, 3, "Last"), (Contest.DRIFT, 2, "Score")])
def test_split_screen_has_both(game, event, cars, words):
    with patch.object(elimination, "FIRST_S", 2), patch.object(elimination, "INTERVAL_S", 3):
        start_on_keys(game, event=event)
        game.play(0.1)
        assert len(game.race.cars) == cars
        assert any(
            text == words
            for pane in game.shell.top.panes
            for text, _ in pane.hud._fast.written + pane.hud._slow.written
        )
        finish(game)
    check(game)
