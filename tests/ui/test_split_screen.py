"""Two to four people at one real window."""

import numpy as np
import pytest

from latebrake.driving.controls import RELEASED
from latebrake.driving.specs import Mode
from latebrake.rival.computer import driver_for
from latebrake.scene.cameras import CameraView
from latebrake.scene.render.quality import Quality
from latebrake.ui.settings import QuickRace
from tests.ui.joysticks import DUALSENSE, SWITCH_PRO, XBOX_ONE, Pad, plug
from tests.ui.player import FRAME_S


def open_lobby(game, races="One race", launch=None, **choices):
    game.launch(**launch or {})
    game.shell.change_settings(quick_race=QuickRace(**{"circuit": "starter", "laps": 1, "rivals": 1} | choices))
    game.select("Multiplayer", "Split screen")
    game.choose("Races")
    while not game.sees(races):
        game.press("Right")
    game.select("Choose players")


def join(game, *makes):
    pads = [plug(game, Pad, make) for make in makes]
    for pad in pads:
        pad.press("x")
    return pads


def start_on_keys(game, **choices):
    open_lobby(game, **choices)
    game.press("w", "Up", "space", "Return", "w")  # the last skips the fly-over
    assert game.screen == "SplitRace"


def finish(game):
    loop = game.shell.screens[0].loop
    loop.sources.clear()
    while not loop.race.is_over:
        loop.tick()
    game.play(3, until=lambda: game.screen == "SplitResults")
    game.play(0.1)


def test_four_pads_finish_a_race(game):
    open_lobby(game, rivals=7)
    pads = join(game, XBOX_ONE, XBOX_ONE, DUALSENSE, SWITCH_PRO)
    pads[2].press("dpright")
    for pad in pads:
        pad.press("a")
    race = game.race
    assert [entry.car.model for entry in race.plan.entries[:4]] == ["kestrel", "kestrel", "wasp", "kestrel"]
    assert (len({entry.car.paint for entry in race.plan.entries[:4]}), len(race.cars)) == (4, 8)
    coaches = [driver_for(race, seat, 0.5) for seat in range(4)]
    while game.screen == "SplitRace":
        for pad, coach in zip(pads, coaches, strict=True):
            steer, throttle, brake, *_ = coach.drive(FRAME_S) if race.time > 0 else RELEASED
            pad.tilt(left_x=np.sign(steer) * abs(steer) ** (1 / 1.5), right_trigger=throttle, left_trigger=brake)
        game.play(FRAME_S)
        assert race.time < 40
    assert game.screen == "SplitResults"
    assert all(car.route.complete for car in race.cars[:4])
    assert len(game.shell.last_replay.summary.result.cars) == 8
    assert game.shell.profile.value.credits == 300


def test_each_half_of_the_keyboard_works_only_its_own_car(game):
    start_on_keys(game)
    left, right = game.race.cars[:2]
    game.play(3.1)
    game.hold("w", "Left", "Return")
    game.play(0.3)
    assert (left.controls, right.controls) == (
        RELEASED._replace(throttle=1),
        RELEASED._replace(steer=-1, handbrake=True),
    )
    game.hold()
    game.press("k", "l")
    game.play(0.1)
    assert [pane.presenter.scene.view for pane in game.shell.top.panes] == [CameraView.CHASE, CameraView.FAR]
    assert [left.route.verified, right.route.verified] == [0, 1]


def test_each_player_has_their_own_assists_in_pro(game):
    open_lobby(game, mode=Mode.PRO)
    game.press("w", "Up", "s", "s", "d", "Up", "Right", "space", "Return")
    first, second = (entry.assists for entry in game.race.plan.entries[:2])
    assert (first.anti_lock, first.automatic, second.anti_lock, second.automatic) == (False, True, True, False)


def test_one_player_cannot_start_and_back_gives_up_a_seat(game):
    open_lobby(game)
    game.press("w", "space")
    assert game.sees("Waiting for another player")
    game.press("Escape", "Escape")
    assert (game.screen, game.shell.top.guests) == ("JoinPage", [])
    game.press("Escape")
    assert game.screen == "SplitMenu"


def test_an_unplugged_pad_pauses_the_race_and_gets_its_own_seat_back(game):
    open_lobby(game)
    pads = join(game, XBOX_ONE, DUALSENSE)
    for pad in pads:
        pad.press("a")
    pads[0].press("x")  # skips the fly-over
    game.play(3.1)
    for pad in pads:
        pad.unplug()
    game.play(0.2)
    assert (game.screen, game.shell.screens[0].loop.paused, game.sees("Player 1: plug in")) == (
        "SplitPause",
        True,
        True,
    )
    pads[1].plug()  # the second comes back first, and another pad stands in for the first
    stand_in = plug(game, Pad, SWITCH_PRO)
    stand_in.press("x")
    pads[1].press("a")
    pads[1].set(right_trigger=1)
    stand_in.set(left_trigger=1)
    game.play(0.1)
    assert [car.controls[1:3] for car in game.race.cars[:2]] == [(0, 1), (1, 0)]


def test_only_the_pad_of_the_car_that_crashes_shakes(game):
    open_lobby(game, rivals=0)
    pads = join(game, XBOX_ONE, DUALSENSE)
    for pad in pads:
        pad.press("a")
    pads[0].press("x")  # skips the fly-over
    game.play(3.1)
    pads[1].set(right_trigger=1)
    game.play(5, until=lambda: game.race.cars[1].handling.damage.amount)
    game.play(0.1)
    assert max(pads[0].felt, default=0) == 0 < 0.9 < max(pads[1].felt)


def test_a_cup_goes_on_to_other_circuits_and_adds_up_the_points(game):
    start_on_keys(game, races="Cup of three")
    circuits, points = [], [0, 0, 0]
    for number in (1, 2, 3):
        circuits.append(game.race.circuit.name)
        finish(game)
        for car, won in zip(game.race.order(), (10, 8, 6), strict=True):
            points[car.index] += won
        assert game.sees(f"Race {number} of 3")
        if number < 3:
            game.select("Next race")
    assert len(set(circuits)) == 3
    assert all(str(total) in [words for words, _ in game.written()] for total in points)
    game.select("Continue")
    assert game.screen == "Title"


@pytest.mark.parametrize("quality", [Quality.LOW, Quality.HIGH])
def test_each_half_shows_its_own_car_and_nothing_is_left_behind(game, quality):
    open_lobby(game, launch={"quality": quality}, rivals=0)
    regions = game.base.win.get_num_display_regions()
    game.press("w", "Up", "Down", "Right", "Right", "space", "Return", "w")  # the second car is painted blue
    picture = game.picture().astype(int)
    height, width, _ = picture.shape
    top, bottom = (
        picture[int(y * height) : int((y + 0.12) * height), width // 2 - 12 : width // 2 + 12] for y in (0.33, 0.83)
    )
    assert (top[..., 0] - top[..., 2]).max() > 100
    assert np.median(bottom[..., 2] - bottom[..., 0]) > 20
    game.press("Escape")
    game.select("Leave race")
    assert (game.screen, game.base.win.get_num_display_regions()) == ("Title", regions)


def test_the_conditions_are_chosen_in_the_menu_and_reach_the_race(game):
    game.launch()
    game.select("Multiplayer", "Split screen")
    game.choose("Conditions")
    game.press("Right")
    game.select("Choose players")
    game.press("w", "Up", "space", "Return")
    assert game.race.plan.conditions != QuickRace().options().conditions
