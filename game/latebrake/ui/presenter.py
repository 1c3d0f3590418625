"""The picture and the sound of some cars on a circuit, as the settings want them."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from panda3d.bullet import BulletWorld

from latebrake.race.conditions import DRY_DAY, Conditions
from latebrake.race.events import Event
from latebrake.race.plan import Entry
from latebrake.race.view import CarView, RaceView
from latebrake.rival.driving_line import DrivingLine
from latebrake.scene.cameras import CameraView, Shot
from latebrake.scene.line_marks import LineShown
from latebrake.scene.occasion.occasion import Occasion
from latebrake.scene.palette import GHOST, Colour
from latebrake.scene.race_scene import RaceScene
from latebrake.scene.render.framing import fit_in, show_part
from latebrake.scene.render.pane import WHOLE, Pane
from latebrake.sound.race_mix import RaceMix
from latebrake.track.circuit import Circuit
from latebrake.ui.loading import Step, show_loading
from latebrake.ui.shell import Shell

CLEAR_AHEAD_S = 0.75
GENTLE_BEND = 2.0  # m/s² sideways


class Presenter:
    """`physics` gives the world that the cars now drive in, if any. The scenery is checked against it."""

    def __init__(
        self,
        shell: Shell,
        circuit: Circuit,
        entries: Sequence[Entry],
        physics: Callable[[], BulletWorld | None] = lambda: None,
        *,
        audible: bool = True,
        line: DrivingLine | None = None,
        pane: Pane = WHOLE,
        conditions: Conditions = DRY_DAY,
    ) -> None:
        self._shell, self._circuit, self._entries, self._audible = shell, circuit, entries, audible
        self._physics, self._line, self._pane, self._conditions = physics, line, pane, conditions
        self._ghost: tuple[str | None, Colour] = (None, GHOST)
        self._followed: CarView | None = None
        self.room = WHOLE  # the part of the picture that menus leave clear, which the subject is fitted into
        show_loading(shell, circuit, Step.SCENERY)
        self._build()

    def _wanted_picture(self) -> tuple[object, ...]:
        settings = self._shell.settings
        return self._shell.tier, settings.resolution_scale, self._shell.msaa

    def _build(self) -> None:
        shell, settings = self._shell, self._shell.settings
        self._picture = self._wanted_picture()
        self.scene = RaceScene(
            shell.base, self._circuit, self._entries, shell.tier,
            scale=settings.resolution_scale, msaa=shell.msaa, physics=self._physics(), line=self._line,
            pane=self._pane, conditions=self._conditions,
        )  # fmt: skip
        self.occasion = Occasion(self.scene.stage, self._circuit, self._entries)
        share, is_first = self._pane.width * self._pane.height, self._pane[:2] == (0, 0)
        camera, weather = self.scene.camera, self._conditions.weather
        self._mix = RaceMix(shell.mixer, self._entries, camera, share, is_first, weather) if self._audible else None
        shell.auto_quality.can_stall = self._can_stall

    def _can_stall(self) -> bool:
        """Whether the picture could freeze for a moment: behind a menu, at a standstill or on a straight."""
        if self._shell.top.is_idle() or self._followed is None:
            return True
        road, speed = self._circuit.road, abs(self._followed.forward_speed)
        here = road.nearest_station(*self._followed.position)
        ahead = range(here, here + round(speed * CLEAR_AHEAD_S / road.spacing) + 1)
        return bool(speed**2 * abs(road.curvature.take(ahead, mode="wrap")).max() < GENTLE_BEND)

    def refresh(self) -> None:
        """Build the scene again if the graphics settings have changed."""
        if self._picture != self._wanted_picture():
            old = self.scene
            if self._shell.top.is_idle():  # in a race, the last picture is the better one to wait with
                show_loading(self._shell, self._circuit, Step.SCENERY)
            self.destroy()
            self._build()
            self.set_ghost(*self._ghost)
            self.follow(old.focus, old.view)

    def set_ghost(self, model: str | None, colour: Colour = GHOST) -> None:
        self._ghost = model, colour
        self.scene.set_ghost(model, colour)

    def follow(self, car: int, view: CameraView) -> None:
        if self._mix and car != self.scene.focus:
            self._mix.follow(car)
        self.scene.focus, self.scene.view = car, view

    def aim_at(self, across: float) -> None:
        """Put what the camera follows this far across the window, from 0 to 1, to clear a menu."""
        self.room = Pane(across - 0.5)

    def update(
        self,
        race: RaceView,
        events: Sequence[Event],
        dt: float,
        *,
        paused: bool = False,
        next_gate: int | None = None,
        ghost: CarView | None = None,
        line: LineShown = LineShown.OFF,
        shot: Shot | None = None,
        spans_window: bool = False,
    ) -> None:
        """A shot that `spans_window` is one picture across every pane that is given it."""
        self.refresh()
        self.occasion.clear_podium()
        scene, shown_s = self.scene, 0.0 if paused else dt
        self._followed = race.cars[scene.focus]
        scene.line_shown, scene.is_calm = line, self._shell.settings.calm_camera
        scene.update(race.cars, shown_s, events, next_gate, ghost, shot)
        is_close_up = bool(shot) or scene.view is CameraView.TRACKSIDE or self._followed.on_limiter
        self.occasion.show(race, is_close_up, shown_s)
        if shot and spans_window and self._pane != WHOLE:
            show_part(scene.stage.lens, self._pane, shot.field_of_view)
        else:
            fit_in(scene.stage.lens, self.room)
        if self._mix:
            self._mix.update(race.cars, events, dt, paused)

    def show_podium(self, race: RaceView, winners: list[int], dt: float) -> None:
        """In place of `update`. The winners' own cars stand on it, and the others are neither seen nor heard."""
        self.refresh()
        if not self.occasion.podium:
            self.scene.reset()
        podium = self.occasion.set_up_podium(winners)
        cars = podium.cars(winners, len(race.cars))
        self.follow(winners[0], CameraView.TRACKSIDE)
        self.scene.line_shown = LineShown.OFF
        self.scene.update(cars, dt, shot=podium.shot(self._shell.settings.calm_camera))
        self.occasion.show(replace(race, cars=cars), True, dt)
        fit_in(self.scene.stage.lens, self.room)
        if self._mix:
            self._mix.update(cars, (), dt, paused=True)

    def destroy(self) -> None:
        self._shell.auto_quality.can_stall = None
        if self._mix:
            self._mix.stop()
        self.scene.destroy()
