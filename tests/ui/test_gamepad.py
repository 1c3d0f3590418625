"""Gamepads, with a stand-in for the engine's InputDevice."""

from types import SimpleNamespace

import pytest
from panda3d.core import GamepadButton, InputDevice

from latebrake.driving.controls import RELEASED
from latebrake.track.geometry import Pose
from tests.ui.player import ON_THE_PAD


class Pad:
    device_class = InputDevice.DeviceClass.gamepad

    def __init__(self, game):
        self._game, self.vibration = game, 0.0
        self.set()
        self.plug("connect-device")

    def plug(self, event):
        self._game.base.messenger.send(event, [self])

    def set(self, *buttons, **axes):
        self.buttons = [SimpleNamespace(handle=getattr(GamepadButton, name)(), pressed=True) for name in buttons]
        self.axes = [SimpleNamespace(axis=InputDevice.Axis[name], value=value) for name, value in axes.items()]
        self._game.play(0.05)

    def press(self, *buttons):
        for button in buttons:
            self.set(button)
            self.set()

    def poll(self):
        """The state is already there."""

    def has_feature(self, feature):
        return feature == InputDevice.Feature.vibration

    def set_vibration(self, strong, weak):
        self.vibration = strong


def test_triggers_and_stick_are_analogue_and_reach_their_ends(game):
    game.start_race(ON_THE_PAD)
    pad = Pad(game)
    pad.set(right_trigger=0.5, left_x=-0.5)
    assert game.car.controls.throttle == pytest.approx(0.5, abs=0.03)
    assert -0.4 < game.car.controls.steer < -0.2
    pad.set("face_x", left_trigger=0.98, left_x=0.98)
    assert game.car.controls == RELEASED._replace(steer=1, brake=1, handbrake=True)


def test_a_stick_off_centre_reads_zero_and_does_not_fight_the_keyboard(game):
    game.start_race(ON_THE_PAD)
    Pad(game).set(left_x=0.05, left_y=-0.05, right_trigger=0.03)
    assert game.car.controls == RELEASED
    game.hold("a")
    game.play(0.3)
    assert game.car.controls.steer == -1


def test_unplugging_at_full_throttle_pauses_and_the_pad_works_when_it_is_back(game):
    game.start_race(ON_THE_PAD)
    pad = Pad(game)
    pad.set(right_trigger=1.0)
    pad.plug("disconnect-device")
    game.play(0.1)
    assert (game.screen, game.car.controls) == ("Pause", RELEASED)
    pad = Pad(game)
    pad.press("start")
    assert (game.screen, game.car.controls) == ("RaceScreen", RELEASED)
    pad.set(right_trigger=1.0)
    assert game.car.controls.throttle == 1


def test_a_pad_works_the_menus_and_can_be_rebound(game):
    game.start_race(ON_THE_PAD)
    pad = Pad(game)
    pad.press("start", "dpad_up", "dpad_up", "face_a")
    assert game.screen == "SettingsMenu"
    assert game.sees("B"), "the hints name the pad's buttons"
    pad.press("dpad_down", "dpad_down", "dpad_down", "face_a", "face_a")
    pad.set(right_y=1.0)
    pad.press("face_b", "face_b", "face_b")
    pad.set(right_y=1.0)
    assert game.car.controls.throttle == 1


def test_a_pad_does_nothing_while_another_window_is_in_front(game):
    game.start_race(ON_THE_PAD)
    pad = Pad(game)
    game.blur()
    pad.press("face_a")
    assert game.screen == "Pause"


@pytest.mark.parametrize("rumble", [True, False])
def test_a_crash_rumbles_briefly_unless_that_is_off(game, rumble):
    game.start_race()
    game.shell.change_settings(rumble=rumble)
    pad = Pad(game)
    pad.press("face_x")
    game.race.place(game.car, Pose(30, -18, 0, 0), 20)
    felt = []
    for _ in range(30):
        game.play(0.05)
        felt.append(pad.vibration)
    assert (max(felt) > 0.5) == rumble
    assert felt[-1] == 0
