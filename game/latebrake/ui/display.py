"""The window as the desktop sees it: full screen, the pointer, and whether it is in front."""

from collections.abc import Callable

from direct.showbase.DirectObject import DirectObject
from panda3d.core import GraphicsOutput, GraphicsWindow, WindowProperties


class Display(DirectObject):
    """An offscreen buffer ignores all of this."""

    def __init__(self, output: GraphicsOutput, on_leaving: Callable[[], None]) -> None:
        self.is_away = False  # it was in front, and is not now
        self.is_hidden = False  # minimised, or a phone's app in the background
        self._output, self._on_leaving = output, on_leaving
        self._in_front = isinstance(output, GraphicsWindow) and bool(output.get_properties().foreground)
        self._fullscreen = False
        self._windowed_size = self.size
        self.accept("window-event", self._note_change)

    @property
    def size(self) -> tuple[int, int]:
        return self._output.get_x_size(), self._output.get_y_size()

    def set_fullscreen(self, fullscreen: bool) -> None:
        """At the desktop's own resolution."""
        if fullscreen != self._fullscreen:
            self._fullscreen = fullscreen
            if fullscreen:
                self._windowed_size = self.size
            desktop = (self._output.pipe.get_display_width(), self._output.pipe.get_display_height())
            self._request(WindowProperties(fullscreen=fullscreen, size=desktop if fullscreen else self._windowed_size))

    def show_cursor(self, shown: bool) -> None:
        self._request(WindowProperties(cursor_hidden=not shown))

    def _request(self, properties: WindowProperties) -> None:
        if isinstance(self._output, GraphicsWindow):
            self._output.request_properties(properties)

    def _note_change(self, window: GraphicsWindow) -> None:
        properties = window.get_properties()
        self.is_hidden = bool(properties.minimized)
        was_in_front, self._in_front = self._in_front, bool(properties.foreground) and not self.is_hidden
        if self._in_front != was_in_front:
            self.is_away = was_in_front
            if self.is_away:
                self._on_leaving()
