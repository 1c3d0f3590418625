"""Gamepads in a real window."""

import pytest

from latebrake.driving.controls import RELEASED
from latebrake.input.bindings import Action, Nav
from latebrake.track.geometry import Pose
from latebrake.ui.screen import Screen
from tests.ui.joysticks import DUALSENSE, SWITCH_PRO, XBOX_ONE, EnginePad, Pad, Stick, plug
from tests.ui.player import ON_THE_PAD


def crash(game):
    game.race.place(game.car, Pose(30, -18, 0, 0), 20)
    game.play(1.5)


def test_triggers_and_stick_are_analogue_and_reach_their_ends(game):
    game.start_race(ON_THE_PAD)
    pad = plug(game, Pad)
    pad.set(right_trigger=0.5, left_x=-0.5)
    assert game.car.controls.throttle == pytest.approx(0.5, abs=0.03)
    assert -0.4 < game.car.controls.steer < -0.2
    pad.set("x", left_trigger=0.98, left_x=0.98)
    assert game.car.controls == RELEASED._replace(steer=1, brake=1, handbrake=True)


def test_a_stick_off_centre_reads_zero_and_does_not_fight_the_keyboard(game):
    game.start_race(ON_THE_PAD)
    plug(game, Pad).set(left_x=0.05, left_y=-0.05, right_trigger=0.03)
    assert game.car.controls == RELEASED
    game.hold("a")
    game.play(0.3)
    assert game.car.controls.steer == -1


def test_each_of_two_pads_drives_and_is_known_by_its_presses(game):
    game.start_race(ON_THE_PAD)
    sticks = [plug(game, Pad), plug(game, Pad)]
    pads = game.shell.devices.controllers.pads
    for stick, pad, side in zip(sticks, pads, (1, -1), strict=True):
        stick.set(right_trigger=1, left_x=side)
        game.play(3, until=lambda side=side: game.car.motion.yaw_rate * side < -0.3)
        assert [other for other in pads if other.held] == [pad]
        stick.set()
    game.shell.push(listener := Screen())
    listener.press = (presses := []).append
    sticks[1].press("a")
    sticks[0].press("b")
    assert [(press.controller, press.nav) for press in presses] == [(pads[1], Nav.SELECT), (pads[0], Nav.BACK)]


def test_an_untouched_pad_changes_nothing_as_it_comes_and_goes(game):
    game.start_race(ON_THE_PAD)
    game.hold("w")
    pad = plug(game, Pad, DUALSENSE)
    game.play(0.2)
    assert game.car.controls == RELEASED._replace(throttle=1)
    pad.unplug()
    game.play(0.2)
    assert (game.screen, game.car.controls) == ("RaceScreen", RELEASED._replace(throttle=1))
    assert game.shell.keys_for(Action.HANDBRAKE) == ("space",)


def test_unplugging_at_full_throttle_pauses_and_the_pad_works_when_it_is_back(game):
    game.start_race(ON_THE_PAD)
    pad = plug(game, Pad)
    pad.set(right_trigger=1.0)
    pad.unplug()
    game.play(0.1)
    assert (game.screen, game.shell.screens[0].loop.sources[0](game.car)) == ("Pause", RELEASED)
    pad.plug()
    game.play(0.05)
    pad.press("start")
    assert (game.screen, game.car.controls) == ("RaceScreen", RELEASED)
    pad.set(right_trigger=1.0)
    assert game.car.controls.throttle == 1


def test_a_pad_works_the_menus_and_can_be_rebound(game):
    game.start_race(ON_THE_PAD)
    pad = plug(game, Pad)
    pad.press("start", "dpup", "dpup", "a")
    assert game.screen == "SettingsMenu"
    pad.press("dpdown", "dpdown", "dpdown", "a", "a")
    pad.set(right_y=-1.0)
    pad.press("b", "b", "b")
    pad.set(right_y=-1.0)
    assert game.car.controls.throttle == 1


def test_prompts_follow_the_pad_in_hand(game):
    game.start_race(ON_THE_PAD)
    prompts = {XBOX_ONE: "A B RT X", DUALSENSE: "✕ ○ R2 □", SWITCH_PRO: "A B ZR Y"}
    pads = {usb_id: plug(game, Pad, usb_id) for usb_id in prompts}
    for usb_id, pad in pads.items():
        pad.press("start")
        keys = game.shell.top.keys_for(Nav.SELECT, Nav.BACK) + game.shell.keys_for(Action.THROTTLE, Action.HANDBRAKE)
        assert " ".join(keys) == prompts[usb_id]
        written = {words for words, _ in game.written()}
        assert keys[2] in written
        assert not written & set("✕○□△"), "the font would draw boxes"
        pad.press("b" if usb_id == SWITCH_PRO else "a")  # Nintendo's A is on the right
        assert game.screen == "RaceScreen"


def test_a_pad_does_nothing_while_another_window_is_in_front(game):
    game.start_race(ON_THE_PAD)
    pad = plug(game, Pad)
    game.blur()
    pad.press("a")
    assert game.screen == "Pause"


@pytest.mark.parametrize("rumble", [True, False])
def test_a_crash_rumbles_the_pad_in_hand_briefly_unless_that_is_off(game, rumble):
    game.start_race()
    game.shell.change_settings(rumble=rumble)
    idle, pad = plug(game, Pad), plug(game, Pad)
    pad.press("x")
    crash(game)
    assert (max(pad.felt, default=0) > 0.5) == rumble
    assert not any(idle.felt)
    game.wait(lambda: not any(pad.felt[-1:]))


def test_a_flight_stick_is_no_pad(game):
    game.start_race(ON_THE_PAD)
    stick = plug(game, Stick, "Flight stick", (1, 1), axes=6, buttons=12)
    stick.move({1: 1, 3: 1, 6: 1})
    stick.hold(*range(1, 13))
    assert (game.screen, game.car.controls) == ("RaceScreen", RELEASED)


def test_on_android_a_trigger_is_its_axis_if_it_has_one_and_else_its_button(game):
    game.start_race(ON_THE_PAD, android=True)
    pad = EnginePad(game, "right_trigger", "left_x")
    pad.set("face_x", "rtrigger", "ltrigger", right_trigger=0.2, left_x=1)
    controls = game.car.controls
    assert controls.throttle == pytest.approx(0.2, abs=0.04)
    assert (controls.steer, controls.brake, controls.handbrake) == (1, 1, True)


def test_on_android_a_pad_rumbles_and_is_left_alone_once_it_has_gone(game):
    game.start_race(android=True)
    pad = EnginePad(game)
    pad.set("face_x")
    game.race.place(game.car, Pose(30, -18, 0, 0), 20)
    pad.set()
    game.play(1.5, until=lambda: pad.vibration > 0.5)
    game.wait(lambda: pad.vibration == 0)
    pad.connected = False  # the engine's event comes a frame later
    crash(game)
    game.base.messenger.send("disconnect-device", [pad])
    game.play(0.05)
    assert game.screen == "Pause"
