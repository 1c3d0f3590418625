"""A race as it is played: its loop, picture, sound and HUD, and the player's hands on the controls."""

from latebrake.input.bindings import Action, Device, Nav
from latebrake.input.devices import Press
from latebrake.input.player_controls import SHIFTS, PlayerControls
from latebrake.input.rumble import Rumble
from latebrake.input.touch import finger_controls
from latebrake.loop import RaceLoop
from latebrake.race.car import Car
from latebrake.race.events import Event, EventKind
from latebrake.race.plan import Contest, RacePlan
from latebrake.race.view import CarView, RaceView
from latebrake.replay import Recorder, Replay
from latebrake.rival.driving_line import driving_line
from latebrake.scene.cameras import CameraView
from latebrake.scene.line_marks import LineShown
from latebrake.sound.music import Piece
from latebrake.ui.hud import touch_layout
from latebrake.ui.hud.hud import Hud
from latebrake.ui.occasion.finale import FINISH_CAMERA_S, SKIPPABLE_AFTER_S, Finale
from latebrake.ui.occasion.finish_overlay import FinishOverlay
from latebrake.ui.occasion.opening import Opening
from latebrake.ui.occasion.skip_prompt import is_skip
from latebrake.ui.own_assists import plan_with_assists
from latebrake.ui.place import Place
from latebrake.ui.presenter import Presenter
from latebrake.ui.screen import Screen
from latebrake.ui.shell import Shell


class RaceScreen(Screen):
    """A subclass can add to `begin` and `present`, and supply `ghost_view` and `earnings`.

    With `autopilot`, input moves no car. With `hands_off`, nothing pauses or covers the race either: a script or a
    benchmark runs the loop.
    """

    keeps_replay = True
    has_fly_over = False
    can_hurry = True  # through the start lights

    def __init__(
        self,
        shell: Shell,
        loop: RaceLoop,
        recorder: Recorder | None = None,
        *,
        autopilot: bool = False,
        hands_off: bool = False,
        seat: int = 0,
        place: Place | None = None,
    ) -> None:
        self.shell, self.place = shell, place or Place.alone(shell)
        self.loop, self.hands_off = loop, hands_off
        self.title = loop.race.circuit.title
        self.seat = seat
        self._recorder = recorder or Recorder(loop)
        self._player_controls = PlayerControls(shell.devices, shell.settings.bindings, self.place.grip)
        self._is_on_top = self._has_hud = True
        self._finger: tuple[float, float] | None = None
        if not (hands_off or autopilot):
            loop.sources[self.seat] = self._player_controls.controls
        if (plan := self._own_plan()) != loop.race.plan:
            loop.restart(plan)

    def _own_plan(self) -> RacePlan:
        if self.hands_off or self.seat not in self.loop.sources:
            return self.loop.race.plan
        return plan_with_assists(self.loop, self.seat, self.shell.settings.assists)

    @property
    def car(self) -> Car:
        return self.loop.race.cars[self.seat]

    @property
    def is_driving(self) -> bool:
        return self.seat in self.loop.sources and not self.car.route.complete

    @property
    def is_in_front(self) -> bool:
        return self.shell.top is self

    @property
    def camera(self) -> CameraView:
        return self.shell.settings.camera

    def open(self) -> None:
        race = self.loop.race
        # A drift is quicker through a bend than the line allows for.
        has_line = self.is_driving and race.circuit.course.has_laps and race.plan.event is not Contest.DRIFT
        line = driving_line(race.circuit, self.car.handling.limits) if has_line else None
        self.presenter = Presenter(
            self.shell, race.circuit, race.plan.entries, lambda: self.loop.race.world, line=line, pane=self.place.pane,
            conditions=race.plan.conditions,
        )  # fmt: skip
        if race.plan.event is Contest.ELIMINATION:  # now, so that the first car to fade does not stall the race
            self.presenter.set_ghost(self.car.entry.body)
        self.hud = Hud(self.shell, self.loop.view(), self.seat, is_driving=self.is_driving, place=self.place)
        self.opening, self._finish_overlay = self._new_opening(), FinishOverlay(self.place)
        self.begin()

    def _new_opening(self) -> Opening:
        can_hurry = self.can_hurry and self.is_driving
        return Opening(self.shell, self.loop, self.title, has_fly_over=self.has_fly_over, can_hurry=can_hurry)

    def music(self) -> Piece:
        return Piece.RACE

    def close(self) -> None:
        if self.car.route.complete and self.keeps_replay:
            self.shell.last_replay = self.replay()
        self.shell.display.show_cursor(True)
        self.opening.destroy()
        self._finish_overlay.destroy()
        self.hud.destroy()
        self.presenter.destroy()

    def begin(self) -> None:
        """Called at the start, and again after each restart."""
        self._race, self.view = self.loop.race, self.loop.view()
        self.finale = Finale(self.presenter, self.seat)
        self._whole_replay: Replay | None = None
        self._rumble = Rumble(self.place.rumble)
        self._player_controls.release()
        self.hud.begin(self.view)
        self.presenter.follow(self.seat, self.camera)
        self.presenter.scene.reset()

    def replay(self) -> Replay:
        """The race so far, without the laps that the cars go on driving once all have finished."""
        return self._whole_replay or self._recorder.replay()

    def ghost_view(self) -> CarView | None:
        """Where a ghost is now, once `presenter.set_ghost` has given it a shape."""
        return None

    def line_shown(self) -> LineShown:
        return self.shell.settings.driving_line

    def earnings(self) -> list[tuple[str, str]]:
        """For the results: up to four lines, each a label and a value. They are asked for every frame."""
        return []

    def frame(self, dt: float) -> None:
        self.read_input()
        events = self.loop.frame(dt) if self.hands_off else self.opening.advance(dt)
        self.opening.draw(self.is_in_front)
        self.present(events, dt)

    def read_input(self) -> None:
        if self.is_in_front:
            finger = self._finger if self.shell.devices.pointer_down else None
            by_touch = self.shell.device is Device.TOUCH
            area = self.shell.plane.box
            self._player_controls.read(finger_controls(area.width, area.height, finger) if by_touch else None)

    def present(self, events: list[Event], dt: float) -> None:
        """Show the race as it is now, after `dt` seconds in which `events` happened."""
        loop, race = self.loop, self.loop.race
        if race is not self._race:
            self.begin()
        self.view = view = self._view_now()
        # A script's pictures keep their camera to the end.
        if self.finale.has_results or (self.car.route.complete and not self.hands_off):
            self.finale.show(view, events, 0.0 if loop.paused else dt, self.shell.settings.calm_camera)
        else:
            self._show_racing(events, dt)
        self._choose_overlay()
        self.hud.note(view, events, 0.0 if loop.paused else dt)
        if self.is_in_front:
            self._attend_to_player(events, dt)
        elif not self._whole_replay and race.is_over and self.keeps_replay:
            self._whole_replay = self._recorder.replay()

    def _choose_overlay(self) -> None:
        """The HUD makes way for the fly-over and the finish camera."""
        is_at_flag = self._is_on_top and self.finale.is_at_flag
        has_hud = self._is_on_top and not (self.opening.is_flying or is_at_flag)
        if has_hud != self._has_hud:
            self._has_hud = has_hud
            self.hud.set_visible(has_hud)
        can_skip = self._is_on_top and self._can_skip_finish
        self._finish_overlay.show(self.view, self.seat, has_caption=is_at_flag, can_skip=can_skip)

    def _show_racing(self, events: list[Event], dt: float) -> None:
        view, is_paused, shot = self.view, self.loop.paused, self.opening.shot()
        car = view.cars[self.seat]
        has_advice = view.circuit.course.has_laps and not (car.finished or shot)
        self.finale.note(view, 0.0 if is_paused else dt)
        self.presenter.follow(self.opening.star if shot else view.to_follow(self.seat), self.camera)
        self.presenter.scene.look_back = self._player_controls.looks_back
        self.presenter.update(
            view,
            events,
            dt,
            paused=is_paused,
            next_gate=car.next_gate if has_advice else None,
            ghost=self.ghost_view(),
            line=self.line_shown() if has_advice else LineShown.OFF,
            shot=shot,
            spans_window=bool(shot),
        )

    def _view_now(self) -> RaceView:
        return self.loop.view()

    def _attend_to_player(self, events: list[Event], dt: float) -> None:
        self.hud.draw()
        if self.is_driving:
            hits = [value for kind, car, value in events if kind is EventKind.IMPACT and car == self.seat]
            self._rumble.update(self.view.cars[self.seat], hits, dt)
        if self.finale.seconds >= FINISH_CAMERA_S:
            self._show_results()

    @property
    def _can_skip_finish(self) -> bool:
        return self.finale.seconds >= SKIPPABLE_AFTER_S and not self.place.is_shared

    def results(self) -> Screen:
        from latebrake.ui.screens.results import Results

        return Results(self, self.title)

    def _show_results(self) -> None:
        self.shell.devices.release_all()  # or a held throttle key would run up the menu
        self.shell.push(self.results())

    def refresh(self) -> None:
        settings = self.shell.settings
        self._player_controls.rebind(settings.bindings)
        self.presenter.refresh()
        self.hud.refresh()

    def set_on_top(self, on_top: bool) -> None:
        self._is_on_top = on_top
        self._choose_overlay()
        self.shell.display.show_cursor(self.shell.touch or not on_top)
        self._player_controls.release()
        self._finger = None

    def press(self, press: Press) -> None:
        if self.hands_off or press.repeat:
            return
        self.opening.press(press)
        action = self._player_controls.action_of(press.device, press.name)
        if self._can_skip_finish and is_skip(self.shell, press):
            self._show_results()
        elif action is Action.CAMERA:
            self.next_camera()
        elif action is Action.RECOVER:
            self.recover()
        elif action in SHIFTS:
            self._player_controls.ask_for_shift(SHIFTS[action])
        elif action is Action.RESTART and not (self.car.route.complete and self.place.is_shared):
            self.restart()
        elif action is None and press.nav in (Nav.BACK, Nav.PAUSE):
            self.pause()

    def click(self, x: float, y: float) -> None:
        if self.hands_off:
            return
        if self.opening.click(x, y):
            self._finger = (x, y)
        elif self._finish_overlay.prompt.is_hit(x, y):
            self._show_results()
        elif self.shell.touch and self._has_hud:
            self._touch(x, y)

    def _touch(self, x: float, y: float) -> None:
        """Only a finger that comes down on a button presses it; one that comes down elsewhere steers until lifted."""
        actions = {"Camera": self.next_camera, "Pause": self.pause, "Recover": self.recover, "Retry": self.restart}
        self._finger = (x, y)
        for name, box in touch_layout.button_boxes(self.shell.plane.box, self.view.plan.has_run_up).items():
            if box.contains(x, y):
                self._finger = None
                actions[name]()

    def hover(self, x: float, y: float) -> None:
        self._finger = self._finger and (x, y)

    def interrupt(self) -> None:
        if self.is_driving and not self.hands_off:
            self.pause()

    def next_camera(self) -> None:
        self.shell.change_settings(camera=self.shell.settings.camera.next())

    def recover(self) -> None:
        self._player_controls.ask_for_recovery()

    def restart(self) -> None:
        self.loop.restart(self._own_plan())
        self.begin()

    def pause_menu(self) -> Screen:
        from latebrake.ui.screens.pause import Pause

        return Pause(self)

    def pause(self) -> None:
        """After the finish there is nothing to freeze, so this leads to the results."""
        if self.car.route.complete:
            self._show_results()
        else:
            self.loop.pause()
            self.shell.devices.release_all()
            self.shell.push(self.pause_menu())

    def resume(self) -> None:
        self.loop.resume()

    def leave(self) -> None:
        """Where the pause menu and the results lead."""
        self.shell.go_home()
