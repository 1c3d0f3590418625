"""Settings last, and a bad file never stops the game."""

import json
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from latebrake.driving.controls import RELEASED
from latebrake.input.bindings import DEFAULT_KEYS, MOST_PER_ACTION, Action, Bindings, Device
from latebrake.scene.render.quality import Quality
from latebrake.storage.paths import user_folder
from latebrake.ui.settings import SETTINGS, Preferences, QuickRace, Settings, Units
from tests.ui.joysticks import Pad, plug
from tests.ui.player import ON_THE_PAD

SAMPLE = Path(__file__).with_name("settings-1.json")
SAMPLE_2 = SAMPLE.with_name("settings-2.json")
STUCK_AXIS = {"device": "", "name": "axis_1", "rest": 0.5, "full": 0.5}


def test_a_file_of_version_1_opens():
    loaded = SETTINGS.read(SAMPLE)
    assert (loaded.units, loaded.resolution_scale, loaded.quick_race.circuit) == (Units.MPH, 0.75, "summit")
    assert loaded.bindings.table(Device.KEYBOARD)[Action.THROTTLE] == ("i", "arrow_up")


def test_edges_are_smoothed_on_high_on_a_graphics_card_unless_the_player_has_chosen():
    fresh, stored = Settings(), SETTINGS.read(SAMPLE_2)
    assert fresh.samples(Quality.HIGH, is_software=False) == 4
    assert fresh.samples(Quality.HIGH, is_software=True) == fresh.samples(Quality.LOW, is_software=False) == 0
    assert stored.samples(Quality.HIGH, is_software=False) == stored.msaa == 0
    assert Settings(msaa=2).samples(Quality.LOW, is_software=True) == 2


def test_a_file_of_version_2_opens():
    loaded = SETTINGS.read(SAMPLE_2)
    assert (loaded.wheel.steering.full, loaded.wheel.brake.name, loaded.camera) == (0.5, "axis_2", "bonnet")
    assert loaded.bindings.table(Device.WHEEL)[Action.NITRO] == ("button_7",)


def test_pad_bindings_of_version_1_keep_their_meaning(game):
    pad = {"throttle": ["right_stick_up"], "brake": ["lshoulder"], "nitro": ["lstick"], "handbrake": ["face_y"]}
    (user_folder() / "settings.json").write_text(
        json.dumps(json.loads(SAMPLE.read_text()) | {"bindings": {"pad": pad}})
    )
    game.start_race(ON_THE_PAD)
    plug(game, Pad).set("leftshoulder", "leftstick", "y", right_y=-1)
    assert game.car.controls == RELEASED._replace(throttle=1, brake=1, nitro=True, handbrake=True)


def test_on_windows_no_default_key_raises_sticky_keys():
    code = (
        "import sys, dataclasses; sys.platform = 'win32'; from latebrake.input.bindings import *; print(DEFAULT_KEYS)"
    )
    keys = subprocess.run([sys.executable, "-c", code], check=True, capture_output=True, text=True).stdout
    assert "nitro" in keys
    assert "shift" not in keys


def rebind(preferences, action, key):
    preferences.change(bindings=preferences.settings.bindings.rebound(Device.KEYBOARD, action, key))


@pytest.mark.parametrize("saved", [{}, DEFAULT_KEYS], ids=["nothing", "a whole table, as version 1 wrote"])
def test_two_games_keep_each_others_bindings_and_race_choices(home, saved):
    (home / "settings.json").write_bytes(SETTINGS.encode(Settings(bindings=Bindings(saved))))
    one, other = Preferences(), Preferences()
    rebind(one, Action.THROTTLE, "i")
    rebind(other, Action.BRAKE, "k")
    one.change(quick_race=replace(one.settings.quick_race, laps=9))
    other.change(quick_race=replace(other.settings.quick_race, rivals=2))
    one.save()
    other.save()
    both = Preferences().settings
    wanted = DEFAULT_KEYS | {Action.THROTTLE: ("i", "arrow_up"), Action.BRAKE: ("k", "arrow_down")}
    assert wanted.items() <= both.bindings.table(Device.KEYBOARD).items()
    assert both.quick_race == QuickRace(laps=9, rivals=2)


def test_a_key_that_two_games_bind_does_what_was_saved_last_until_the_defaults_are_restored():
    one, other = Preferences(), Preferences()
    rebind(one, Action.BRAKE, "i")
    rebind(other, Action.THROTTLE, "i")
    one.save()
    other.save()
    table = (third := Preferences()).settings.bindings.table(Device.KEYBOARD)
    assert (table[Action.THROTTLE], table[Action.BRAKE]) == (("i", "arrow_up"), ("arrow_down",))
    third.change(bindings=Bindings())
    third.save()
    assert Preferences().settings == Settings()


def test_two_set_ups_of_a_wheel_are_never_mixed(home):
    (home / "settings.json").write_bytes(SAMPLE_2.read_bytes())
    one, other = Preferences(), Preferences()
    one.change(wheel=replace(one.settings.wheel, brake=None))
    other.change(wheel=replace(other.settings.wheel, menu={}))
    one.save()
    other.save()
    assert Preferences().settings.wheel == other.settings.wheel


def test_two_games_keep_each_others_changes():
    one, other = Preferences(), Preferences()
    one.change(units=Units.MPH)
    other.change(vsync=False)
    one.save()
    other.save()
    assert Preferences().settings == Settings(units=Units.MPH, vsync=False)


@pytest.mark.parametrize(
    "fields",
    [
        {"master_volume": 7},
        {"resolution_scale": 0},
        {"msaa": 3},
        {"camera": "trackside"},
        {"quick_race": {"laps": 0}},
        {"bindings": {"keyboard": {"fly": ["f"]}}},
        {"bindings": {"keyboard": {"brake": ["escape"]}}},
        {"bindings": {"keyboard": {"brake": list("abcdefgh")}}},
        {"bindings": {"wheel": {"brake": ["start"]}}},
        {"wheel": {"steering": STUCK_AXIS, "throttle": None, "brake": None, "menu": {}}},
    ],
)
def test_a_value_out_of_range_is_set_aside(home, fields):
    (home / "settings.json").write_text(json.dumps({"format": "latebrake-settings", "version": 1} | fields))
    preferences = Preferences()
    assert preferences.settings == Settings()
    assert "damaged" in preferences.store.take_notices()[0]


@settings(derandomize=True, max_examples=50, deadline=None, database=None)
@given(
    st.lists(
        st.tuples(st.sampled_from([*DEFAULT_KEYS]), st.sampled_from(["w", "s", "arrow_up", "space", "r", "i", "k"]))
    )
)
def test_rebinding_never_shares_a_key_or_leaves_an_action_without_one(changes):
    bindings = Bindings()
    for action, key in changes:
        bindings = bindings.rebound(Device.KEYBOARD, action, key)
        table = bindings.table(Device.KEYBOARD)
        keys = [key for bound in table.values() for key in bound]
        assert table[action][0] == key
        assert len(keys) == len(set(keys))
        assert all(1 <= len(table[action]) <= MOST_PER_ACTION for action in DEFAULT_KEYS)


def test_what_the_command_line_gave_is_not_saved(game):
    game.start_race(ON_THE_PAD, quality=Quality.LOW, vsync=False, touch=True)
    game.shell.change_settings(units=Units.MPH)
    game.stop()
    assert Preferences().settings == Settings(units=Units.MPH)


def test_graphics_settings_apply_to_the_race_in_progress_and_last(game):
    game.start_race()
    game.play(0.3)
    sharp, race = game.picture(), game.race
    game.press("Escape")
    game.select("Settings", "Graphics", "Resolution")
    game.press("Escape", "Escape", "Escape")
    soft = game.picture()
    assert game.race is race
    assert 0 < abs(soft.astype(int) - sharp).mean() < 25
    assert Preferences().settings.resolution_scale == 0.5


def test_a_damaged_file_is_set_aside_and_the_player_is_told(game):
    (user_folder() / "settings.json").write_text('{"format": "latebrake-sett')
    game.start_race(ON_THE_PAD)
    assert game.sees("settings.json was damaged")
    assert (user_folder() / "settings.json.damaged-1").exists()
    game.play(15, until=lambda: not game.sees("damaged"))


def test_the_player_is_told_of_a_failed_save_and_keeps_the_change(game):
    game.start_race(ON_THE_PAD)
    (user_folder() / ".settings.json.lock").mkdir()
    game.press("c", "Escape", "Escape")
    assert game.sees("could not be saved")
    assert game.shell.settings.camera == "far"


def test_calm_camera_motion_applies_to_the_race_at_once(game):
    game.start_race(ON_THE_PAD)
    game.press("Escape")
    game.select("Settings", "Graphics", "Camera motion")
    assert game.sees("Calm")
    assert game.shell.screens[0].presenter.scene.is_calm
