"""One race, and an ordinary race screen for each player in a pane of the window."""

from collections.abc import Callable, Sequence

from latebrake.input.bindings import Nav
from latebrake.input.devices import Press
from latebrake.input.grip import Grip
from latebrake.loop import RaceLoop
from latebrake.race.events import Event
from latebrake.race.plan import RacePlan
from latebrake.race.view import RaceView
from latebrake.replay import Recorder
from latebrake.scene.cameras import CameraView
from latebrake.scene.render.pane import panes_for
from latebrake.sound.music import Piece
from latebrake.ui.kit import theme
from latebrake.ui.kit.box import Box
from latebrake.ui.kit.canvas import Canvas
from latebrake.ui.kit.plane import Plane
from latebrake.ui.occasion.finale import FINISH_CAMERA_S, SKIPPABLE_AFTER_S
from latebrake.ui.occasion.opening import Opening
from latebrake.ui.occasion.skip_prompt import is_skip
from latebrake.ui.place import Place
from latebrake.ui.presenter import Presenter
from latebrake.ui.screen import Screen
from latebrake.ui.screens.pause import Pause
from latebrake.ui.screens.race import RaceScreen
from latebrake.ui.shell import Shell

HUD_ZOOM = 0.625  # a quarter of the window then holds 768 × 432 units
DIVIDER = 4.0  # units


class SplitRace(Screen):
    """`finish` is called when every player is home. With no `grips`, the computer drives and nothing pauses it."""

    def __init__(
        self,
        shell: Shell,
        loop: RaceLoop,
        recorder: Recorder | None = None,
        grips: Sequence[Grip] = (),
        finish: Callable[[], object] | None = None,
        fly_over: bool = False,
    ) -> None:
        self.shell, self.loop, self.recorder = shell, loop, recorder or Recorder(loop)
        self._grips, self._finish = grips, finish
        self._finished_s, self._has_fly_over = 0.0, fly_over

    def open(self) -> None:
        shell, race = self.shell, self.loop.race
        self._plane = Plane(shell.base, HUD_ZOOM)
        self._dividers = Canvas(self._plane)
        self.opening = Opening(
            shell, self.loop, race.circuit.title, has_fly_over=self._has_fly_over, can_hurry=bool(self._grips)
        )
        people, panes = race.plan.people, panes_for(len(race.plan.people))
        self.panes = [
            PlayerPane(self, seat, Place(shell, self._plane, panes[seat], self._grips[seat] if self._grips else None))
            for seat in people
        ]
        for pane in self.panes:
            pane.open()
        self._television = [
            Presenter(shell, race.circuit, race.plan.entries, audible=False, pane=pane, conditions=race.plan.conditions)
            for pane in panes[len(people) :]
        ]
        self.refresh()

    def music(self) -> Piece:
        return Piece.RACE

    def close(self) -> None:
        for pane in self.panes:
            pane.close()
        for presenter in self._television:
            presenter.destroy()
        self._plane.root.remove_node()

    def refresh(self) -> None:
        self._plane.resize(self.shell.plane.size)
        with self._dividers.painting():
            area = self._dividers.area
            self._dividers.box(Box.around(area.x, area.y, area.width, DIVIDER), theme.INK)
            if len(self.panes) > 2:
                self._dividers.box(Box.around(area.x, area.y, DIVIDER, area.height), theme.INK)
        for pane in self.panes:
            pane.refresh()

    def set_on_top(self, on_top: bool) -> None:
        for pane in self.panes:
            pane.set_on_top(on_top)

    def frame(self, dt: float) -> None:
        for pane in self.panes:
            pane.read_input()
        events = self.opening.advance(dt) if self._grips else self.loop.frame(dt)
        self.opening.draw(self.shell.top is self)
        self.present(events, dt)

    def present(self, events: list[Event], dt: float) -> None:
        self.view = view = self.loop.view()
        for pane in self.panes:
            pane.present(events, dt)
        shot = self.opening.shot()
        self._dividers.node.hide() if shot else self._dividers.node.show()
        for presenter in self._television:
            presenter.follow(self.opening.star if shot else view.order()[0], CameraView.TRACKSIDE)
            presenter.update(view, events, dt, paused=self.loop.paused, shot=shot, spans_window=True)
        is_done = self.loop.race.have_people_finished and self.shell.top is self
        self._finished_s = self._finished_s + dt if is_done else 0.0
        if self._finish and self._finished_s >= FINISH_CAMERA_S:
            self._finish()

    def press(self, press: Press) -> None:
        grip = Grip.of(press)
        pane = next((pane for pane in self.panes if grip and pane.place.grip == grip), None)
        if self._finish and self._finished_s >= SKIPPABLE_AFTER_S and is_skip(self.shell, press):
            self._finish()
        elif pane:
            pane.press(press)
        elif press.nav is Nav.BACK and not press.controller:
            self.panes[0].press(press)
        else:
            self.opening.press(press)

    def click(self, x: float, y: float) -> None:
        self.opening.click(x, y)

    def interrupt(self) -> None:
        if self._grips and not self.loop.race.have_people_finished:
            (self.unplugged() or self.panes)[0].pause()

    def unplugged(self) -> list["PlayerPane"]:
        controllers = self.shell.devices.controllers
        return [pane for pane in self.panes if pane.place.grip and pane.place.grip.is_unplugged(controllers)]


class PlayerPane(RaceScreen):
    def __init__(self, split: SplitRace, seat: int, place: Place) -> None:
        self.split, self._camera = split, split.shell.settings.camera
        super().__init__(split.shell, split.loop, split.recorder, hands_off=not place.grip, seat=seat, place=place)

    @property
    def is_in_front(self) -> bool:
        return self.shell.top is self.split

    @property
    def camera(self) -> CameraView:
        return self._camera

    def next_camera(self) -> None:
        self._camera = self._camera.next()
        self.refresh()

    def _new_opening(self) -> Opening:
        return self.split.opening

    def _view_now(self) -> RaceView:
        return self.split.view

    def _own_plan(self) -> RacePlan:
        return self.loop.race.plan  # each chose their assists as they joined

    def _show_results(self) -> None:
        """The others are still racing."""

    def pause(self) -> None:
        self.loop.pause()
        self.shell.devices.release_all()
        self.shell.push(SplitPause(self))


class SplitPause(Pause):
    """A pad that comes back has its seat again. One that has no seat can take an empty one."""

    def __init__(self, pane: PlayerPane) -> None:
        super().__init__(pane)
        self._split, self._name = pane.split, pane.view.plan.entries[pane.seat].name

    def frame(self, dt: float) -> None:
        lost = [pane.view.plan.entries[pane.seat].name for pane in self._split.unplugged()]
        if (subtitle := f"{lost[0]}: plug in, or take another pad" if lost else self._name) != self.subtitle:
            self.subtitle = subtitle
            self.refresh()
        super().frame(dt)

    def press(self, press: Press) -> None:
        grip, lost = Grip.of(press), [pane.place.grip for pane in self._split.unplugged()]
        if grip and grip.pad and lost and lost[0] and grip not in [pane.place.grip for pane in self._split.panes]:
            lost[0].device, lost[0].pad = grip.device, grip.pad
            self._split.refresh()
        else:
            super().press(press)
