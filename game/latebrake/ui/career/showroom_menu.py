"""A menu beside a car on the turntable."""

from collections.abc import Sequence

from latebrake.driving.design import Paint
from latebrake.scene.cars.showroom import Showroom
from latebrake.ui.menu import Menu
from latebrake.ui.screen import Screen
from latebrake.ui.shell import Shell

CAR_ACROSS = 0.7  # of the window

Look = tuple[str, Paint]  # a body and its paint


class ShowroomMenu(Menu):
    """Write `look`. It takes the place of the title's race, so leaving opens `way_back` over the title again."""

    def __init__(self, shell: Shell, way_back: Sequence[Screen] = ()) -> None:
        super().__init__(shell)
        self._way_back = way_back
        self._on_show: Look | None = None

    def look(self) -> Look:
        raise NotImplementedError

    def open(self) -> None:
        super().open()
        settings = self.shell.settings
        self._showroom = Showroom(
            self.shell.base, self.shell.tier, centre=CAR_ACROSS, scale=settings.resolution_scale, msaa=self.shell.msaa
        )

    def close(self) -> None:
        self._showroom.destroy()
        super().close()

    def back(self) -> None:
        self.shell.go_home(*self._way_back)

    def frame(self, dt: float) -> None:
        if (look := self.look()) != self._on_show:
            self._on_show = look
            self._showroom.show(*look)
        self._showroom.update(dt)
        super().frame(dt)
