"""Watching a recording, with pause and seek. A director cuts to the action until the viewer picks a car or a camera."""

import time
from collections.abc import Sequence
from functools import partial

from latebrake.arithmetic import clamp
from latebrake.errors import BadInput
from latebrake.input.bindings import Action, Device, Nav
from latebrake.input.devices import Press
from latebrake.replay import Playback, Replay, save_replay
from latebrake.replay.director import Director, Take
from latebrake.replay.file import replays_folder
from latebrake.replay.highlights import Story
from latebrake.scene.cameras import CameraView
from latebrake.scene.occasion.camera_crew import Angle, CameraCrew
from latebrake.scene.render.pane import Pane
from latebrake.sound.music import Piece
from latebrake.track.circuit import Circuit
from latebrake.ui.hud.hud import Hud
from latebrake.ui.kit import theme, widgets, wording
from latebrake.ui.kit.box import Box
from latebrake.ui.kit.canvas import Align, Canvas
from latebrake.ui.page import FOOTER_HEIGHT, Hint, Page
from latebrake.ui.presenter import Presenter
from latebrake.ui.screen import Screen
from latebrake.ui.shell import Shell

SEEK_S = 2.0
REDRAW_S = 1 / 20
OVER_THE_TIMELINE = Pane(top=-0.11)
SAVE = {Device.KEYBOARD: "f5", Device.PAD: "face_y", Device.WHEEL: "start"}


class ReplayScreen(Page):
    """Pushed over a race, it borrows that race's `presenter`. Shown alone, it makes its own."""

    freezes_below = True

    def __init__(
        self,
        shell: Shell,
        replay: Replay,
        circuit: Circuit | None = None,
        presenter: Presenter | None = None,
        way_back: Sequence[Screen] = (),
    ) -> None:
        super().__init__(shell)
        self._replay, self._borrowed = replay, presenter
        self._way_back = way_back  # opened over the title on leaving
        self.playback = Playback(replay, circuit)
        self.seconds, self.car, self.playing = 0.0, 0, True
        self.view: CameraView | None = None  # with none, the director chooses
        self._director, self._cameras = Director(replay), CameraCrew(self.playback, shell.settings.calm_camera)
        self._take: Take | None = None
        self._until_redraw_s = 0.0
        self._scrubbing = False
        self._is_saved = replay.build is not None  # it came from a file

    def open(self) -> None:
        super().open()
        circuit, plan = self.playback.circuit, self.playback.plan
        self._presenter = self._borrowed or Presenter(self.shell, circuit, plan.entries, conditions=plan.conditions)
        self.hud = Hud(
            self.shell, self.playback.view_at(0.0), self.car, is_driving=False, footer=FOOTER_HEIGHT + theme.L
        )
        self._presenter.scene.reset()
        self._presenter.room = OVER_THE_TIMELINE

    def music(self) -> Piece:
        return Piece.RACE

    def close(self) -> None:
        if self._borrowed:
            self._borrowed.scene.reset()
        else:
            self._presenter.destroy()
        self.hud.destroy()
        super().close()

    def frame(self, dt: float) -> None:
        playback, before = self.playback, self.seconds
        self._scrubbing &= self.shell.devices.pointer_down
        running = self.playing and not self._scrubbing
        if running:
            self.seconds = min(before + dt, playback.duration)
            self.playing = self.seconds < playback.duration
            self._until_redraw_s -= dt
            if self._until_redraw_s <= 0 or not self.playing:
                self._until_redraw_s = REDRAW_S
                super().refresh()
        view, events = playback.view_at(self.seconds), playback.events_between(before, self.seconds)
        camera, shot = Angle(self.view) if self.view else self._directed()
        self._presenter.follow(followed := view.to_follow(self.car), camera)
        self._presenter.scene.look_back = False
        self._presenter.update(
            view, events, dt, paused=not running, shot=shot and shot(view.cars[followed], self.seconds)
        )
        self.hud.note(view, events, self.seconds - before)
        self.hud.draw()
        super().frame(dt)

    def _directed(self) -> Angle:
        take = self._director.take_at(self.seconds)
        if take != self._take:
            self._take = take
            if take.car != self.car:
                self._follow(take.car)
            super().refresh()
        return self._cameras.angle_for(take)

    def refresh(self) -> None:
        self.hud.refresh()
        super().refresh()

    def is_idle(self) -> bool:
        return not self.playing

    def draw(self, canvas: Canvas) -> None:
        playback, area = self.playback, canvas.area
        track = self._timeline(area)
        canvas.box(Box(-2, track.top - theme.L, area.width + 4, area.bottom - track.top + theme.XL), theme.PANEL)
        widgets.bar(canvas, track, self.seconds / (playback.duration or 1))
        canvas.disc(track.left + track.width * self.seconds / (playback.duration or 1), track.y, 7, theme.WHITE)
        length = wording.clock(playback.duration - playback.plan.countdown, 0)
        canvas.text(length, area.right - theme.XL, track.y, theme.TIME, theme.MUTED, Align.RIGHT)
        self.draw_hints(canvas, self._hints())
        self._draw_caption(canvas, track.top - theme.L - theme.L)

    def _draw_caption(self, canvas: Canvas, y: float) -> None:
        """Who chooses the camera, whose car it is on, and why."""
        labels = [(self.view or "Director", theme.ACCENT), (self.playback.plan.entries[self.car].name, theme.WHITE)]
        if not self.view and self._take and self._take.story:
            story, is_for_place = self._take.story, self._take.story in (Story.PASS, Story.FIGHT)
            labels.append(
                (f"{story} for {wording.ordinal(round(self._take.size))}" if is_for_place else story, theme.MUTED)
            )
        width = sum(canvas.width_of(words, theme.CAPTION) + theme.M for words, _ in labels) + theme.M
        plate = Box.around(canvas.area.x, y, width, 28)
        widgets.panel(canvas, plate)
        left = plate.left
        for words, colour in labels:
            left = canvas.text(words, left + theme.M, y, theme.CAPTION, colour).right

    def _hints(self) -> list[Hint]:
        shell, keys_for = self.shell, self.keys_for
        hints = [
            Hint(keys_for(Nav.SELECT), "Pause" if self.playing else "Play", self._toggle),
            Hint(keys_for(Nav.LEFT, Nav.RIGHT), "Seek"),
            Hint(keys_for(Nav.UP, Nav.DOWN), "Car", partial(self._next_car, 1)),
            Hint(shell.keys_for(Action.CAMERA), "Camera", self._next_view),
        ]
        if not self._is_saved:
            keys = (shell.devices.label(shell.device, SAVE[shell.device]),) if shell.device in SAVE else ()
            hints.append(Hint(tuple(filter(None, keys)), "Save", self._save))
        return [*hints, Hint(keys_for(Nav.BACK), "Back", self._leave)]

    @staticmethod
    def _timeline(area: Box) -> Box:
        left = theme.XL + theme.M
        return Box(left, area.bottom - FOOTER_HEIGHT - theme.M, area.width - left - 2 * theme.XL - theme.L, 6)

    def press(self, press: Press) -> None:
        if press.name in self.shell.settings.bindings.table(press.device)[Action.CAMERA] and not press.nav:
            self._next_view()
        elif press.name == SAVE[press.device] and not self._is_saved:
            self._save()
        else:
            super().press(press)
        super().refresh()

    def navigate(self, step: Nav) -> None:
        if step in (Nav.LEFT, Nav.RIGHT):
            self.seek(self.seconds + (SEEK_S if step is Nav.RIGHT else -SEEK_S))
        elif step in (Nav.UP, Nav.DOWN):
            self._next_car(1 if step is Nav.DOWN else -1)
        elif step is Nav.BACK:
            self._leave()
        else:
            self._toggle()

    def click(self, x: float, y: float) -> None:
        self._scrubbing = self._timeline(self.canvas.area).inset(-theme.M, -12).contains(x, y)
        self.hover(x, y)
        for strip, car in self.hud.tower:
            if strip.contains(x, y):
                self._watch_car(car)
        super().click(x, y)

    def hover(self, x: float, y: float) -> None:
        if self._scrubbing:
            track = self._timeline(self.canvas.area)
            self.seek((x - track.left) / track.width * self.playback.duration)

    def seek(self, seconds: float) -> None:
        self.seconds = clamp(seconds, 0.0, self.playback.duration)
        self._presenter.scene.reset()
        self.hud.begin(self.playback.view_at(self.seconds))
        self.refresh()

    def _leave(self) -> None:
        if self._way_back:
            self.shell.go_home(*self._way_back)
        else:
            self.shell.pop()

    def _toggle(self) -> None:
        self.playing = not self.playing
        if self.playing and self.seconds >= self.playback.duration:
            self.seek(0.0)

    def _watch_car(self, car: int) -> None:
        """The viewer takes over."""
        self.view = self.view or CameraView.TRACKSIDE
        self._follow(car)

    def _follow(self, car: int) -> None:
        self.car = self.hud.seat = car
        self.hud.begin(self.playback.view_at(self.seconds))

    def _next_car(self, step: int) -> None:
        """Up or down the order as it stands."""
        order = self.playback.view_at(self.seconds).order()
        self._watch_car(order[(order.index(self.car) + step) % len(order)])

    def _next_view(self) -> None:
        views = [None, *CameraView]
        self.view, self._take = views[(views.index(self.view) + 1) % len(views)], None

    def _save(self) -> None:
        path = replays_folder() / f"{self.playback.circuit.name}-{time.strftime('%Y%m%d-%H%M%S')}.replay"
        try:
            save_replay(self._replay, path)
        except BadInput as error:
            self.shell.notices.add(f"The replay could not be saved. {error}")
        else:
            self._is_saved = True
            self.shell.notices.add(f"Saved as {path.name} in {path.parent}")
