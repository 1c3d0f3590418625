"""One car on a turntable, for the garage."""

from direct.showbase.ShowBase import ShowBase
from panda3d.core import LPoint3f

from game.driving.cars import Model, Paint
from game.scene import palette
from game.scene.quality import Quality
from game.scene.stage import Stage
from game.track.circuit import Theme


class Showroom:
    """It fills the window behind the interface. `centre` is how far across the window the car stands, from 0 to 1."""

    def __init__(
        self, base: ShowBase, quality: Quality, *, centre: float = 0.5, scale: float = 1.0, msaa: int = 0
    ) -> None:
        self._stage = Stage(base, quality, palette.LANDSCAPES[Theme.MEADOW], scale, msaa)

    def show(self, model: Model, paint: Paint) -> None:
        """Put this car on the turntable."""

    def update(self, dt: float) -> None:
        self._stage.frame(30, LPoint3f())

    def destroy(self) -> None:
        self._stage.destroy()
