"""A screen that is one canvas, painted again only when something has changed."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from latebrake.input.bindings import Device, Nav
from latebrake.ui.kit import theme, widgets
from latebrake.ui.kit.box import Box
from latebrake.ui.kit.canvas import Canvas
from latebrake.ui.screen import Screen
from latebrake.ui.shell import Shell

PAGE_LAYER = 10
ENTRANCE_S = 0.16
FOOTER_HEIGHT = 56


class Hint(NamedTuple):
    keys: tuple[str, ...]
    meaning: str
    action: Callable[[], object] | None = None  # makes it a button too


class Page(Screen):
    """Write `draw`, and call `refresh` when it would draw something else."""

    def __init__(self, shell: Shell) -> None:
        self.shell = shell
        self.hotspots: list[tuple[Box, Callable[[], object]]] = []  # `draw` fills this in
        self._stale = True
        self._entrance_s = 0.0

    def draw(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def open(self) -> None:
        self.canvas = Canvas(self.shell.plane, PAGE_LAYER)

    def close(self) -> None:
        self.canvas.destroy()

    def set_on_top(self, on_top: bool) -> None:
        if on_top:
            self._stale, self._entrance_s = True, ENTRANCE_S
            self.canvas.node.show()
        else:
            self.canvas.node.hide()

    def refresh(self) -> None:
        self._stale = True

    def frame(self, dt: float) -> None:
        if self._stale and self.shell.top is self:
            self._stale = False
            self.hotspots.clear()
            with self.canvas.painting():
                self.draw(self.canvas)
        if self._entrance_s > 0:
            self._entrance_s = max(self._entrance_s - dt, 0.0)
            self.canvas.node.set_x(-round(theme.L * self.shell.plane.scale * (self._entrance_s / ENTRANCE_S) ** 2))

    def click(self, x: float, y: float) -> None:
        for box, action in self.hotspots:
            if box.contains(x, y):
                action()
                if self in self.shell.screens:  # the action may have closed it
                    self.refresh()
                return

    def keys_for(self, *steps: Nav) -> tuple[str, ...]:
        """The labels of these menu steps on the device in use."""
        device = self.shell.device
        return tuple(self.shell.devices.menu_label(device, step) for step in steps if device is not Device.TOUCH)

    def draw_hints(self, canvas: Canvas, hints: Sequence[Hint]) -> None:
        """Along the bottom. With no keys to show, as on a phone, only the hints that are buttons remain."""
        x, y = float(theme.XL + theme.M), canvas.area.bottom - FOOTER_HEIGHT / 2 - theme.XS
        for keys, meaning, action in hints:
            if keys:
                box = widgets.hint(canvas, keys, meaning, x, y)
            elif action:
                box = widgets.touch_button(canvas, meaning, x - theme.M, y)
                box = box._replace(width=box.width + theme.XS)
            else:
                continue
            if action:
                self.hotspots.append((box.inset(-theme.S, -theme.S), action))
            x = box.right + theme.M + theme.XS
