"""Setting up wheels and pedals of every sort, inside the real SDL."""

import pytest

from latebrake.input.bindings import Nav
from latebrake.input.wheel_learning import Part, WheelLearning
from tests.ui.joysticks import Pad, Pedals, Wheel


@pytest.fixture
def learning(desk):
    learning = WheelLearning()
    desk.each_frame.append(lambda: learning.watch(desk.joysticks, 0.05))
    return learning


def finish(desk, learning):
    while learning.wanted:
        assert learning.wanted is not Part.STEERING
        learning.skip()
    desk.set_up_wheel(learning.setup)
    return desk.wheel


def press(pedals, axis, rest, floor):
    pedals.sweep(axis, *(rest + share * (floor - rest) for share in (0.3, 0.7, 1, 1, 0.5, 0)))


@pytest.mark.parametrize("own_cable", [False, True])
@pytest.mark.parametrize(
    "pedal_axes",
    [((2, -1, 1), (3, -1, 1)), ((3, 1, -1), (2, 1, -1)), ((2, 0, -1), (2, 0, 1)), ((2, 0.9, -0.7), (3, -1, -0.4))],
    ids=["plain", "inverted", "combined", "short"],
)
def test_pedals_that_say_nothing_until_pressed_are_learnt(desk, learning, own_cable, pedal_axes):
    rim = desk.plug(Wheel)
    pedals = desk.plug(Pedals) if own_cable else rim
    rim.sweep(1, -0.2, -0.5, 0, 0.5, 0)
    for pedal in pedal_axes:
        press(pedals, *pedal)
    assert learning.wanted is Nav.SELECT
    wheel = finish(desk, learning)
    for (axis, rest, floor), name in zip(pedal_axes, ("accelerator", "brake_pedal"), strict=True):
        for share in (0.5, 1):
            pedals.move({axis: rest + share * (floor - rest)})
            assert wheel.held == {name: pytest.approx(share, abs=0.01)}
        pedals.move({axis: rest})
    assert wheel.held == {}

    pedals.unplug()
    desk.step()
    pedals.plug()  # and silent again
    desk.step()
    assert desk.news[-1] == "unplugged"
    assert (desk.wheel.held, desk.wheel.throttle) == ({}, 0)


@pytest.mark.parametrize("right", [1, -1])
@pytest.mark.parametrize("left_at", [0, -0.6, 0.6])
def test_steering_is_linear_whichever_way_the_axis_runs_and_wherever_the_wheel_was_left(desk, learning, right, left_at):
    desk.each_frame, watchers = [], desk.each_frame
    rim = desk.plug(Wheel)
    rim.move({1: left_at})
    desk.each_frame = watchers
    rim.sweep(1, left_at, 0.0)
    rim.move({1: -0.4 * right, 2: 1, 3: 1, 4: 1})  # its first report wakes the pedals too
    rim.sweep(1, 0.0)
    assert learning.wanted is Part.STEERING
    rim.sweep(1, 0.45 * right, 0.03)
    wheel = finish(desk, learning)
    for share in (-1.5, -1, -0.1, 0, 0.02, 0.5, 1):
        rim.move({1: 0.4 * share * right})
        assert wheel.steering == pytest.approx(max(share, -1), abs=0.001)


def test_what_is_already_learnt_answers_no_later_question(desk, learning):
    rim = desk.plug(Wheel)
    rim.sweep(1, -1, 1, 0)
    press(rim, 1, 0, 1)
    rim.sweep(2, -0.5, -1)  # held down is not yet let go
    assert learning.wanted is Part.THROTTLE
    rim.sweep(2, 0)
    press(rim, 2, 0, -1)
    assert learning.wanted is Part.BRAKE
    rim.hold(9)  # already down when its question comes
    press(rim, 2, 0, 1)
    rim.tap(5, 5, "UP", 6, 7)
    assert learning.setup.menu == {Nav.SELECT: "button_5", Nav.BACK: "button_6", Nav.PAUSE: "button_7"}


def test_a_wheel_with_no_dpad_moves_in_menus_by_buttons(desk, learning):
    rim = desk.plug(Wheel, hats=0)
    rim.sweep(1, -1, 1, 0)
    learning.skip()
    learning.skip()
    rim.tap(*range(1, 8))
    desk.set_up_wheel(learning.setup)
    assert [desk.wheel.nav(f"button_{number}") for number in (4, 5, 6, 7)] == [Nav.UP, Nav.DOWN, Nav.LEFT, Nav.RIGHT]


def test_a_wheel_that_passes_for_a_pad_is_no_pad_while_it_is_set_up(desk, learning):
    rim = desk.plug(Pad)
    rim.sweep(1, -1, 1, 0)
    assert [finish(desk, learning)] == desk.connected
    desk.set_up_wheel(None)
    assert desk.connected == desk.pads != []
