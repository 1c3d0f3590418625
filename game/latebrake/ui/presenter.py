"""The picture and the sound of some cars on a circuit, as the settings want them."""

from collections.abc import Sequence

from latebrake.driving.cars import Model
from latebrake.race.events import Event
from latebrake.race.plan import Entry
from latebrake.race.view import CarView
from latebrake.scene.cameras import CameraView
from latebrake.scene.race_scene import RaceScene
from latebrake.sound.race_mix import RaceMix
from latebrake.track.circuit import Circuit
from latebrake.ui.loading import Step, show_loading
from latebrake.ui.shell import Shell


class Presenter:
    def __init__(self, shell: Shell, circuit: Circuit, entries: Sequence[Entry], audible: bool = True) -> None:
        self._shell, self._circuit, self._entries, self._audible = shell, circuit, entries, audible
        self._ghost: Model | None = None
        self._build()

    def _wanted_picture(self) -> tuple[object, ...]:
        settings = self._shell.settings
        return settings.quality, settings.resolution_scale, settings.msaa

    def _build(self) -> None:
        shell, settings = self._shell, self._shell.settings
        show_loading(shell, self._circuit, Step.SCENERY)
        self._picture = self._wanted_picture()
        self.scene = RaceScene(
            shell.base, self._circuit, self._entries, settings.quality,
            scale=settings.resolution_scale, msaa=settings.msaa,
        )  # fmt: skip
        models = [entry.body for entry in self._entries]
        self._mix = RaceMix(shell.mixer, models, self.scene.camera) if self._audible else None

    def refresh(self) -> None:
        """Build the scene again if the graphics settings have changed."""
        if self._picture != self._wanted_picture():
            old = self.scene
            self.destroy()
            self._build()
            self.set_ghost(self._ghost)
            self.follow(old.focus, old.view)

    def set_ghost(self, model: Model | None) -> None:
        self._ghost = model
        self.scene.set_ghost(model)

    def follow(self, car: int, view: CameraView) -> None:
        if self._mix and car != self.scene.focus:
            self._mix.follow(car)
        self.scene.focus, self.scene.view = car, view

    def aim_at(self, across: float) -> None:
        """Put what the camera follows this far across the window, from 0 to 1, to clear a menu."""
        lens = self.scene.camera.node().get_lens()
        lens.set_film_offset((0.5 - across) * lens.film_size.x, 0)

    def update(
        self,
        views: Sequence[CarView],
        events: Sequence[Event],
        dt: float,
        *,
        paused: bool = False,
        next_gate: int | None = None,
        ghost: CarView | None = None,
    ) -> None:
        self.scene.update(views, 0.0 if paused else dt, events, next_gate, ghost)
        if self._mix:
            self._mix.update(views, events, dt, paused)

    def destroy(self) -> None:
        if self._mix:
            self._mix.stop()
        self.scene.destroy()
