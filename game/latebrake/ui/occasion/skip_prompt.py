"""The plate that says how to skip what is on show. To a finger or a mouse it is a button."""

from latebrake.input.bindings import Action, Device, Nav
from latebrake.input.devices import Press
from latebrake.ui.kit import theme, widgets
from latebrake.ui.kit.box import Box
from latebrake.ui.kit.canvas import Align, Canvas
from latebrake.ui.shell import Shell

LAYER = 6  # over the HUD
HEIGHT, TOUCH_HEIGHT = 32, 40


def is_skip(shell: Shell, press: Press) -> bool:
    """The menus' select, unless it is the handbrake, which a driver may well hold on the grid."""
    return press.nav is Nav.SELECT and not press.repeat and not shell.is_bound(press, Action.HANDBRAKE)


class SkipPrompt:
    def __init__(self, shell: Shell) -> None:
        self._shell, self._canvas = shell, Canvas(shell.plane, LAYER)
        self._shown: object = None
        self._plate: Box | None = None
        self._canvas.node.hide()

    def show(self, words: str, x: float, y: float) -> None:
        shell, canvas, device = self._shell, self._canvas, self._shell.device
        if (state := (words, x, y, device, shell.plane.size)) == self._shown:
            return
        self._shown = state
        keys = () if device is Device.TOUCH else tuple(filter(None, [shell.devices.menu_label(device, Nav.SELECT)]))
        with canvas.painting():
            width = widgets.hint_width(canvas, keys, words) if keys else canvas.width_of(words, theme.LABEL)
            self._plate = plate = Box.around(x, y, width + 2 * theme.M, HEIGHT if keys else TOUCH_HEIGHT)
            widgets.panel(canvas, plate)
            if keys:
                widgets.hint(canvas, keys, words, plate.left + theme.M, y)
            else:
                canvas.text(words, x, y, theme.LABEL, theme.WHITE, Align.CENTRE)
        canvas.node.show()

    def hide(self) -> None:
        if self._shown:
            self._shown = self._plate = None
            self._canvas.node.hide()

    def is_hit(self, x: float, y: float) -> bool:
        """A mouse may click anywhere. A finger anywhere else is steering."""
        return bool(self._plate and (not self._shell.touch or self._plate.inset(-theme.S).contains(x, y)))

    def destroy(self) -> None:
        self._canvas.destroy()
