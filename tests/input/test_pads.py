"""Pads inside the real SDL."""

import sys
from ctypes import string_at

import pytest

from tests.ui.joysticks import DUALSENSE, XBOX_ONE, Pad, Stick

# How two pads show themselves over Bluetooth on Linux: the id in SDL's database, and the right trigger's axis.
LAYOUTS = {
    "DualSense": ("050000004c050000e60c000000010000", 5),
    "Xbox": ("050000005e040000fd02000003090000", 5),
}


def listed_pad(desk, name):
    """A device that has reported nothing yet, laid out as the database says."""
    stick = Stick(desk.step, name, (2, 2), axes=6, buttons=17, hats=1)
    desk.sticks.append(stick)
    sdl2 = stick.sdl2
    entry = sdl2.SDL_GameControllerMappingForGUID(sdl2.SDL_JoystickGetGUIDFromString(LAYOUTS[name][0].encode()))
    stick.lay_out(string_at(entry).decode().partition(",")[2])
    desk.step()
    return stick


@pytest.mark.skipif(sys.platform != "linux", reason="each system has a database of its own")
@pytest.mark.parametrize("name", LAYOUTS)
def test_a_listed_pad_gives_nothing_at_rest_and_has_its_triggers_and_dpad(desk, name):
    stick, trigger = listed_pad(desk, name), LAYOUTS[name][1]
    [pad] = desk.pads
    assert pad.held == {}, "the middle of an axis would be half a trigger"
    stick.move({3: 1})
    assert pad.held == {"right_stick_right": 1}
    stick.move({3: 0, trigger: -0.6})
    assert pad.held == {"right_trigger": pytest.approx(0.2, abs=0.04)}
    stick.move({trigger: -1})
    stick.hold(hat="LEFT")
    assert pad.held == {"dpad_left": 1}


@pytest.mark.skipif(sys.platform != "linux", reason="each system has a database of its own")
def test_a_trigger_that_reports_a_button_too_is_its_axis_alone(desk):
    stick = listed_pad(desk, "DualSense")
    stick.move({5: -0.8})
    stick.hold(8)
    assert desk.pads[0].held == {"right_trigger": pytest.approx(0.1, abs=0.04)}


def test_pads_that_come_back_in_another_order_are_who_they_were(desk):
    xbox, twin, sony = desk.plug(Pad, XBOX_ONE), desk.plug(Pad, XBOX_ONE), desk.plug(Pad, DUALSENSE)
    pads = list(desk.pads)
    xbox.unplug()
    sony.unplug()
    desk.step()
    assert [pad.connected for pad in pads] == [False, True, False]
    sony.plug()
    xbox.plug()
    desk.step()
    for stick, button in ((xbox, "a"), (twin, "b"), (sony, "x")):
        stick.set(button)
    assert desk.pads == pads
    assert [list(pad.held) for pad in pads] == [["face_a"], ["face_b"], ["face_x"]]


def test_rumble_reaches_one_pad_and_is_harmless_once_it_has_gone(desk):
    one, other = desk.plug(Pad), desk.plug(Pad)
    other.press("a")
    desk.pads[1].rumble(1.0, 5.0)
    assert (one.felt, other.felt) == ([], [1.0])
    other.unplug()
    desk.rumble(0.5, 1.0)  # before the game has noticed
    desk.step()
    desk.rumble(0.5, 1.0)
    assert (one.felt, desk.news) == ([], ["unplugged"])
    assert 0.5 not in [round(strength, 2) for strength in other.felt]
