"""The career, the garage and the time trial, by keys, finger and pad."""

import shutil
from dataclasses import replace
from unittest.mock import patch

from latebrake.career import cups as cups_module
from latebrake.career.cups import all_events, cups
from latebrake.career.garage import UPGRADE_PRICES
from latebrake.career.profile import Finish, open_profile
from latebrake.driving.catalogue import built_in, car_names
from latebrake.driving.design import Paint
from latebrake.driving.setup import CarSetup
from latebrake.loop import RaceLoop
from latebrake.race.options import Difficulty, RaceOptions
from latebrake.replay.ghost_folder import friends_folder, ghosts_folder
from latebrake.track.catalogue import load_circuit
from latebrake.ui.career import briefing
from latebrake.ui.career.briefing import Briefing
from latebrake.ui.career.own_race import OwnRace
from tests.career.finishes import EVENTS, after
from tests.career.hands import Hands
from tests.rig import circuit_named
from tests.ui.joysticks import Pad, plug
from tests.ui.test_layout import SIZES, check, check_every_size

CLUB = cups()[0]


def give(**fields):
    open_profile().update(lambda profile: replace(profile, **fields))


def take_the_wheel(game, skill=Difficulty.EXPERT):
    loop = game.shell.top.loop
    return Hands(loop, skill)


def finish(game, hands):
    hands.finish()
    game.play(3, until=lambda: game.sees("Race again"))


def test_keys_lead_through_the_event_that_wins_a_cup_and_on_to_the_next(game):
    trial = CLUB.event[1]
    give(finishes=after([event for event in CLUB.event if event is not trial], 1).finishes)
    game.launch()
    game.select("Career")
    game.press("Return")
    assert game.sees("Loaned car")
    game.press("Return")
    assert (game.car.entry.car.model, len(game.race.cars)) == (trial.car, 1)
    finish(game, take_the_wheel(game))
    assert game.sees("gold medal")
    check_every_size(game, SIZES[:2])

    game.press("Return")
    assert all(game.sees(words) for words in ("1st", "National Cup", "Bison for sale"))
    check_every_size(game, SIZES[:2])
    game.press("Return")
    assert game.shell.top.rows()[game.shell.top.focus].label == cups()[1].event[0].title
    assert open_profile().value.trophies == {CLUB.id: 1}


def test_leaving_an_event_earns_nothing_and_a_locked_one_does_not_open(game):
    game.launch()
    game.select("Career")
    game.press("Right", "Right", "Return")
    assert game.screen == "CareerMenu"
    assert game.sees("Opens with 4 more medals")
    game.press("Left", "Left")
    game.select(CLUB.event[0].title, "Start race")
    game.press("Escape")
    game.select("Leave race")
    assert game.screen == "CareerMenu"
    assert not open_profile().path.exists()


def test_a_finger_sees_what_an_upgrade_changes_before_it_pays(game):
    game.launch(touch=True)
    game.play(0.2)
    game.tap("Garage")
    game.tap("brakes")
    assert game.sees("With the next level of brakes")
    assert game.sees("+0.")
    assert not open_profile().path.exists()
    game.tap("brakes")
    game.tap("power")
    game.tap("power")  # there are no credits left for this
    assert (open_profile().value.car, open_profile().value.credits) == (CarSetup(brakes=1), 300 - UPGRADE_PRICES[0])
    game.tap("Back")
    assert game.screen == "Title"


def test_a_pad_buys_and_paints_a_car_that_then_races(game):
    give(credits=built_in("wasp").price)
    game.launch()
    game.select("Garage")
    pad = plug(game, Pad)
    pad.press("dpright", "dpdown", "a", "a", "dpdown", "dpright", "b")
    game.select("Quick race", "Start race")
    assert game.car.entry.car == open_profile().value.car == CarSetup("wasp", Paint.GREEN)


def test_a_friends_ghost_is_drawn_and_timed_and_a_broken_one_says_why(game):
    game.start()
    game.show(OwnRace(game.shell, RaceLoop.of(load_circuit("starter"), RaceOptions(laps=2, rivals=0))))
    finish(game, take_the_wheel(game))
    game.press("Escape")
    game.select("Time trial")
    shutil.move(next(ghosts_folder().glob("*.ghost")), friends_folder() / "Zoë.ghost")
    (friends_folder() / "torn.ghost").write_text("{")
    game.choose("Ghost")
    game.press("Left")
    assert game.sees("torn.ghost: this is not a whole ghost file")
    game.select("Start")
    assert game.screen == "TimeTrialMenu"
    game.choose("Ghost")
    game.press("Left")
    check_every_size(game, SIZES[:2])

    game.select("Start")
    assert game.shell.top.friend
    take_the_wheel(game, Difficulty.ROOKIE).drive_until(lambda race: race.cars[0].route.gates == 7)
    game.play(0.1)
    assert game.sees("Ghost")
    assert game.shell.top.hud.live_delta_s > 0.1
    assert game.shell.top.ghost_view()


def test_a_damaged_profile_is_restored_with_a_message_on_the_screen(game):
    give(credits=4321)
    open_profile().path.write_text("{")
    game.launch()
    game.select("Career")
    assert game.sees("4,321")
    assert game.sees("profile.json was damaged")


def test_the_garage_and_every_briefing_fit(game):
    tuned = tuple(CarSetup(model, power=3, brakes=2, tyres=3) for model in ("kestrel", "bison"))
    give(credits=9_999_999, cars=tuned, finishes={event.id: Finish(4, lap_s=99.0) for event in all_events()})
    game.launch()
    game.select("Garage")
    garage = game.shell.top
    for size in SIZES:
        game.resize(*size)
        for _ in car_names():
            garage.rows()[0].select()
            for garage.focus in (1, 4):
                garage.refresh()
                check(game)
                assert game.sees(f"{garage.car.design.league} class")
                assert game.sees(f"{garage.car.design.drive}-wheel drive")
            garage.rows()[-1].select()  # the next mode's figures
    game.resize(*SIZES[0])
    with patch.object(briefing, "event_circuit", lambda event: circuit_named(event.circuit)):
        for event in all_events():
            game.shell.push(Briefing(game.shell, event))
            check_whole(game)
            game.shell.pop()


def check_whole(game):
    """Nothing is cut short, either."""
    check(game)
    assert not game.cut_short(), game.screen


def test_every_row_of_every_cup_fits(game):
    open_profile().update(lambda profile: after(all_events()[:14], 2))
    game.launch(size=SIZES[0])
    game.select("Career")
    menu = game.shell.top
    for cup in cups():
        menu.cup = cup
        for row in range(len(menu.rows())):
            menu.focus = row
            menu.refresh()
            check_whole(game)


def test_a_finger_picks_a_cup_and_a_car_that_may_enter(game):
    give(cars=(CarSetup(), CarSetup("wasp"), CarSetup("lance")), driving="lance")
    game.launch(touch=True)
    game.play(0.2)
    game.tap("Career")
    game.play(0.2)
    tile, _ = game.shell.top.hotspots[1]
    game.touch(tile.x, tile.y)
    game.lift()
    game.tap(EVENTS["weekend-chop"].title)
    game.play(0.2)
    assert all(game.sees(words) for words in ("Club class", "Wasp", "5th of 8"))
    game.tap("Your car")
    assert open_profile().value.driving == "kestrel"
    game.tap("Garage")
    assert (game.shell.top.car.model, game.sees("Drive this car")) == ("wasp", True)


def test_winning_the_final_shows_the_ending_and_a_pad_takes_the_gold_paint(game):
    open_profile().update(lambda profile: after(all_events()[:-1], 2))
    sprint = replace(
        EVENTS["final"], circuit="starter", laps=1, rivals=1, difficulty=0, start_place=1, car="kestrel", parts=0
    )
    with patch.object(cups_module, "shipped_toml") as read:
        read.return_value.cup = (*cups()[:-1], replace(cups()[-1], event=(sprint,)))
        cups.cache_clear()
        try:
            game.launch()
            game.select("Career", sprint.title, "Start race")
            finish(game, take_the_wheel(game))
            game.press("Escape")
            assert all(game.sees(words) for words in ("Champion", "37 of 37", "Gold paint"))
            check_every_size(game, (SIZES[0], SIZES[-1], SIZES[0]))
            plug(game, Pad).press("dpdown", "a", "b")
            assert open_profile().value.car.paint is Paint.GOLD
            game.select("See the ending")
            assert game.screen == "Ending"
            game.stop()
        finally:
            cups.cache_clear()
