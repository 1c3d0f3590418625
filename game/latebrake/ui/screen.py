"""What the shell shows: one screen, or a few on top of each other."""

from latebrake.input.bindings import Nav
from latebrake.input.devices import Press
from latebrake.sound.music import Piece


class Screen:
    """Attach things in `open`, not in the constructor, and take them all away again in `close`.

    Only the top screen is drawn and gets input. Those under it still get `frame`, so a race runs on behind a menu.
    """

    freezes_below = False  # True stops `frame` for the screens under it

    def open(self) -> None:
        """The screens that this one replaces have closed by now."""

    def close(self) -> None:
        """Leave no node, task, handler or sound behind."""

    def set_on_top(self, on_top: bool) -> None:
        """Another screen has covered this one, or has gone."""

    def refresh(self) -> None:
        """The window's size, the settings or the device in use have changed."""

    def frame(self, dt: float) -> None:
        """Called before each picture is drawn."""

    def is_idle(self) -> bool:
        """There is nothing to drive or follow, so frames are capped, and a short stall harms nobody."""
        return False

    def music(self) -> Piece | None:
        """With none, that of the screen below plays on, or else the menus'."""
        return None

    def press(self, press: Press) -> None:
        """A key, or a button of a pad or a wheel, went down."""
        if press.nav:
            self.navigate(press.nav)

    def navigate(self, step: Nav) -> None:
        """A press that means something in a menu."""

    def click(self, x: float, y: float) -> None:
        """The mouse button or a finger went down, at this place in interface units."""

    def hover(self, x: float, y: float) -> None:
        """The pointer moved, with its button up or down."""

    def interrupt(self) -> None:
        """The window lost the focus or went to the background, or a pad or wheel in use was unplugged."""
