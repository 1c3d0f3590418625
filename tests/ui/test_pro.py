"""Pro, its assists and its gearbox, and a car from a file, as a player meets them."""

import json
from dataclasses import replace

import pytest

from latebrake.career.profile import STARTING_CREDITS, open_profile
from latebrake.career.records import record_for
from latebrake.driving.assists import ALL_ASSISTS, NO_ASSISTS
from latebrake.driving.design import Paint
from latebrake.driving.setup import CarSetup
from latebrake.driving.specs import Mode
from latebrake.input.bindings import Action, Bindings, Device
from latebrake.loop import RaceLoop
from latebrake.replay import load_replay, save_replay
from latebrake.replay.ghost import read_ghost
from latebrake.replay.ghost_folder import ghosts_folder
from latebrake.replay.verification import verify
from latebrake.storage.paths import user_folder
from latebrake.track.catalogue import load_circuit
from latebrake.track.geometry import Pose
from latebrake.ui.career.own_race import OwnRace
from latebrake.ui.screens.replay import ReplayScreen
from latebrake.ui.settings import Preferences
from tests.career.hands import Hands
from tests.ui.joysticks import Pad, plug
from tests.ui.player import ALONE, ON_THE_PAD
from tests.ui.test_layout import check
from tests.ui.test_wheel import race_with_a_wheel

PRO = replace(ON_THE_PAD, mode=Mode.PRO)
MANUAL = replace(ALL_ASSISTS, automatic=False)


def save_assists(**assists):
    settings = {"format": "latebrake-settings", "version": 2, "assists": assists}
    (user_folder() / "settings.json").write_text(json.dumps(settings))


def shown(game):
    return {words for words, _ in game.written()}


def test_assists_chosen_in_a_pause_come_with_the_restart_and_the_replay_verifies(game):
    game.start_race(PRO)
    game.press("Escape")
    assert not game.sees("Gear up")
    game.select("Settings", "Assists", "Traction control", "Gearbox")
    game.press("Escape", "Escape")
    assert game.car.entry.assists == ALL_ASSISTS
    game.select("Restart")
    assert game.car.entry.assists == Preferences().settings.assists == replace(MANUAL, traction=False)

    game.hold("w")
    game.play(1)
    game.press("e", "e", "e", "q")  # all within one frame
    game.play(0.2)
    assert game.car.handling.gearbox.gear == 2
    assert "3" in shown(game)
    save_replay(game.shell.top.replay(), path := user_folder() / "manual.replay")
    assert verify(load_replay(path)).verified


@pytest.mark.parametrize(
    ("options", "fitted"),
    [
        (PRO, replace(MANUAL, anti_lock=False)),
        (replace(PRO, assists=ALL_ASSISTS), MANUAL),
        (replace(PRO, assists=NO_ASSISTS), replace(NO_ASSISTS, automatic=False)),
        (replace(PRO, autopilot=True), ALL_ASSISTS),
    ],
)
def test_the_command_line_wins_over_the_settings_but_for_the_gearbox(game, options, fitted):
    save_assists(anti_lock=False, automatic=False)
    game.start_race(options)
    assert game.car.entry.assists == fitted


def test_a_pad_and_a_wheel_change_gear(game):
    save_assists(automatic=False)
    rim, _ = race_with_a_wheel(game, PRO)
    game.race.place(game.car, Pose(0, 0, 0, 0), 12)
    pad, gears = plug(game, Pad), []
    for change in (lambda: pad.set(right_y=-1), lambda: rim.tap(5), lambda: pad.press("dpdown"), lambda: rim.tap(6)):
        change()
        game.play(0.1)
        gears.append(game.car.handling.gearbox.gear)
    assert gears == [1, 2, 1, 0], gears


def test_a_finger_has_a_manual_gearbox_changed_for_it(game):
    save_assists(automatic=False)
    game.start_race(PRO, touch=True)
    game.play(8, until=lambda: game.car.handling.gearbox.gear == 2)


def test_a_saved_binding_keeps_an_input_that_now_changes_gear_by_default():
    bindings = Bindings({Action.NITRO: ("e",)}, {Action.CAMERA: ("dpad_up",)})
    keys, pad = bindings.table(Device.KEYBOARD), bindings.table(Device.PAD)
    assert (keys[Action.NITRO], keys[Action.GEAR_UP]) == (("e",), ())
    assert (pad[Action.CAMERA], pad[Action.GEAR_UP]) == (("dpad_up",), ("right_stick_up",))


def test_locked_wheels_rumble_more_than_anti_lock_brakes_and_it_ends_with_the_slide(game):
    strongest = []
    for assists in (ALL_ASSISTS, NO_ASSISTS):
        game.start_race(replace(PRO, assists=assists))
        pad = plug(game, Pad)
        pad.press("dpup")
        game.race.place(game.car, Pose(0, 0, 0, 0), 15)
        game.play(0.3)
        assert not any(pad.felt)
        pad.set(left_trigger=1)
        game.play(0.4)
        strongest.append(max(pad.felt, default=0))
        pad.set()
        game.play(0.5)
        assert not any(pad.felt[-1:])
    assert strongest[0] < 0.2 < 0.5 < strongest[1]


def test_the_hud_shows_a_drift_while_it_earns_nitro(game):
    game.start_race(ON_THE_PAD)
    game.race.place(game.car, Pose(0, 0, 0, 0), 20)
    game.car.handling.nitro.charge = 0.1
    game.hold("w", "a")
    game.play(0.3)
    assert not game.sees("Drift")
    game.hold("w", "a", "space")
    game.play(1, until=lambda: game.car.handling.drifting)
    game.hold("w")
    game.play(0.3, until=lambda: game.sees("Drift +"))
    check(game)
    game.hold()
    game.play(0.6, until=lambda: game.sees("Nitro"))


def test_a_car_file_races_as_itself_earns_nothing_and_keeps_its_own_records(game):
    path = user_folder() / "kestrel.toml"
    path.write_text('title = "Zoë Special"\nbody = "swift"\npaint = "pink"\nmass = 900\n', encoding="utf-8")
    car, circuit = CarSetup.named(str(path)), load_circuit("starter")
    game.start()
    game.show(screen := OwnRace(game.shell, RaceLoop.of(circuit, replace(ALONE, laps=2, countdown=1, car=car))))
    game.play(0.1)
    assert game.sees("Zoë Special")
    assert (game.car.entry.body, game.car.entry.car.paint) == ("swift", Paint.PINK)
    Hands(screen.loop).finish()
    game.play(3, until=lambda: game.sees("Race again"))
    save_replay(screen.replay(), replay := user_folder() / "own.replay")
    path.unlink()

    game.show(ReplayScreen(game.shell, load_replay(replay)))
    assert game.sees("Zoë Special")
    store = open_profile()
    assert (store.value.credits, store.value.cars, store.take_notices()) == (STARTING_CREDITS, (CarSetup(),), [])
    assert record_for(store.value, circuit.fingerprint, Mode.ARCADE, car.model)
    assert not record_for(store.value, circuit.fingerprint, Mode.ARCADE, "kestrel")
    [ghost] = ghosts_folder().glob("*.ghost")
    assert "kestrel" not in ghost.name
    assert read_ghost(ghost)[0].car == car
