"""Setting up a wheel, one question at a time. Nothing changes until the last is answered."""

from latebrake.input.bindings import Device, Nav
from latebrake.input.devices import Press
from latebrake.input.pad import Pad
from latebrake.input.wheel_learning import Part, WheelLearning
from latebrake.sound.mixer import Cue
from latebrake.ui.kit import theme, widgets
from latebrake.ui.kit.box import Box
from latebrake.ui.kit.canvas import Canvas
from latebrake.ui.kit.rows import Button, Row
from latebrake.ui.menu import Menu
from latebrake.ui.shell import Shell

CARD_HEIGHT = 232
QUESTIONS: dict[Part | Nav | None, tuple[str, str]] = {
    Part.STEERING: (
        "Turn the wheel",
        "Turn it left as far as you want full lock to be, then as far to the right. Then centre it.",
    ),
    Part.THROTTLE: ("Press the accelerator", "Press it all the way down, and let it go."),
    Part.BRAKE: ("Press the brake", "Press it as hard as you want full braking to be, and let it go."),
    Nav.SELECT: ("A button to select", "Press the button on the wheel that should choose things in menus."),
    Nav.BACK: ("A button to go back", "Press the button on the wheel that should leave a menu."),
    Nav.PAUSE: ("A button to pause", "Press the button on the wheel that should pause a race."),
    **{
        step: (f"A button for {step}", f"Press the button on the wheel that should move {step} in menus.")
        for step in (Nav.UP, Nav.DOWN, Nav.LEFT, Nav.RIGHT)
    },
}


def wheel_card(canvas: Canvas, room: Box) -> Box:
    """Low down, clear of the notice that a wheel brings when it is plugged in."""
    return widgets.card(canvas, room._replace(top=room.bottom - CARD_HEIGHT, height=CARD_HEIGHT))


class WheelQuestions(Menu):
    title, subtitle = "Set up", "Wheel"
    back_label = "Cancel"

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._learning = WheelLearning()

    def rows(self) -> list[Row]:
        return [
            Button("Skip this", self._learning.skip, enabled=self._learning.wanted is not Part.STEERING),
            Button("Start again", self._start_again),
            Button("Cancel", self.back),
        ]

    def frame(self, dt: float) -> None:
        if self._learning.rim and not self._learning.rim.connected:
            self._start_again()
        learning = self._learning
        wanted, progress = learning.wanted, learning.progress
        learning.watch(self.shell.devices.controllers.joysticks, dt)
        if learning.wanted is not wanted:
            self.shell.mixer.play(Cue.CONFIRM)
        if (learning.wanted, learning.progress) != (wanted, progress):
            self.refresh()
        if setup := learning.setup:
            self.shell.change_settings(wheel=setup)
            self.shell.pop()
        else:
            super().frame(dt)

    def draw_side(self, canvas: Canvas, room: Box) -> None:
        heading, request = QUESTIONS[self._learning.wanted]
        inside = wheel_card(canvas, room)
        canvas.text(heading, inside.left, inside.top + theme.L, theme.HEADING, theme.ACCENT, fit=inside.width)
        words = Box(inside.left, inside.top + theme.XL + theme.M, inside.width, inside.height / 2)
        widgets.paragraph(canvas, request, words, theme.VALUE, theme.WHITE)
        if isinstance(self._learning.wanted, Part):
            widgets.bar(canvas, Box(inside.left, inside.bottom - theme.M, inside.width, 6), self._learning.progress)

    def keys_for(self, *steps: Nav) -> tuple[str, ...]:
        if self.shell.device is Device.WHEEL:
            return tuple(self.shell.devices.menu_label(Device.KEYBOARD, step) for step in steps)
        return super().keys_for(*steps)

    def press(self, press: Press) -> None:
        """The wheel's buttons are answers here, whatever they meant before, and even if it passes for a pad."""
        is_rim = isinstance(press.controller, Pad) and press.controller.joystick is self._learning.rim
        if press.device is not Device.WHEEL and not is_rim:
            super().press(press)

    def _start_again(self) -> None:
        self._learning = WheelLearning()
        self.refresh()
