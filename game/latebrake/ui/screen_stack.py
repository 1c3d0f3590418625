"""The screens on show, the last on top."""

import gc
from abc import ABC, abstractmethod

from latebrake.sound.music import Piece
from latebrake.ui.screen import Screen


class ScreenStack(ABC):
    def __init__(self) -> None:
        self.screens: list[Screen] = []

    @abstractmethod
    def go_home(self) -> None:
        """Called in place of closing the last screen."""

    @abstractmethod
    def _save(self) -> None:
        """Called when screens have closed."""

    @property
    def top(self) -> Screen:
        return self.screens[-1]

    def show(self, screen: Screen) -> None:
        """Replace every screen."""
        if self.screens:
            self._close_down_to(0)
            gc.collect()  # a race is full of cycles, and left alone, several would pile up
        self.push(screen)

    def push(self, screen: Screen) -> None:
        if self.screens:
            self.top.set_on_top(False)
        screen.open()
        self.screens.append(screen)
        screen.set_on_top(True)

    def pop(self) -> None:
        """Close the top screen. Closing the last one goes home."""
        if len(self.screens) > 1:
            self._close_down_to(len(self.screens) - 1)
            self.top.set_on_top(True)
        else:
            self.go_home()

    def _close_down_to(self, count: int) -> None:
        while len(self.screens) > count:
            self.screens.pop().close()
        self._save()

    def _advance_screens(self, dt: float) -> None:
        index = 0
        while index < len(self.screens):  # a screen may push another, which is then drawn in this frame too
            if not any(above.freezes_below for above in self.screens[index + 1 :]):
                self.screens[index].frame(dt)
            index += 1

    def _music_wanted(self) -> Piece:
        return next((piece for screen in reversed(self.screens) if (piece := screen.music())), Piece.MENU)
