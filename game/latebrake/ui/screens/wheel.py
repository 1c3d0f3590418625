"""The wheel's page of the settings, where it can be tried out."""

from latebrake.input.bindings import Device
from latebrake.input.joystick import Kind
from latebrake.ui.kit import theme, widgets
from latebrake.ui.kit.box import Box
from latebrake.ui.kit.canvas import Align, Canvas
from latebrake.ui.kit.rows import Button, Link, Row
from latebrake.ui.menu import Menu
from latebrake.ui.screens.controls import ControlsMenu
from latebrake.ui.screens.wheel_questions import WheelQuestions, wheel_card

METER_PITCH = 52


class WheelMenu(Menu):
    title, subtitle = "Wheel", "Settings"
    _shown: object = None

    def rows(self) -> list[Row]:
        shell, is_set_up = self.shell, self.shell.settings.wheel is not None
        return [
            Link("Set up", lambda: shell.push(WheelQuestions(shell)), about="Turn and press what you are asked to."),
            Link("Buttons", lambda: shell.push(ControlsMenu(shell, Device.WHEEL)), enabled=is_set_up),
            Button("Forget the set-up", lambda: shell.change_settings(wheel=None), enabled=is_set_up),
        ]

    def frame(self, dt: float) -> None:
        if (state := (self._heading(), self._meters())) != self._shown:
            self._shown = state
            self.refresh()
        super().frame(dt)

    def draw_side(self, canvas: Canvas, room: Box) -> None:
        inside = wheel_card(canvas, room)
        canvas.text(self._heading(), inside.left, inside.top + theme.M, theme.LABEL, fit=inside.width)
        for row, (label, share) in enumerate(self._meters().items()):
            y = inside.top + (row + 1) * METER_PITCH + theme.XS
            canvas.text(label, inside.left, y, theme.CAPTION, theme.MUTED)
            reading = "None" if share is None else f"{abs(share):.0%}"
            canvas.text(reading, inside.right, y, theme.TIME, align=Align.RIGHT)
            track = Box(inside.left, y + theme.M, inside.width, 6)
            if row:
                widgets.bar(canvas, track, share or 0.0)
            else:
                widgets.bar(canvas, track, 0.0)
                reach = (share or 0.0) * track.width / 2
                widgets.bar(canvas, track._replace(left=track.x + min(reach, 0) - 1, width=abs(reach) + 2), 1.0)

    def _heading(self) -> str:
        controllers = self.shell.devices.controllers
        if controllers.wheel:
            return controllers.wheel.rim.identity.name
        if self.shell.settings.wheel:
            return "The wheel is not connected"
        has_one = any(joystick.identity.kind is not Kind.PAD for joystick in controllers.joysticks)
        return "Not set up yet" if has_one else "No wheel is connected"

    def _meters(self) -> dict[str, float | None]:
        """None for what is not set up or not connected."""
        wheel = self.shell.devices.controllers.wheel
        shares = (wheel.steering, wheel.throttle, wheel.brake) if wheel else (None, None, None)
        return dict(zip(("Steering", "Accelerator", "Brake"), shares, strict=True))
