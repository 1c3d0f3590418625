"""A lesson as it is driven."""

from collections.abc import Sequence
from functools import partial

from latebrake.career.instructors import Prompt
from latebrake.career.lessons import LESSONS, Lesson, with_lesson
from latebrake.input.bindings import Action, Device
from latebrake.race.events import Event
from latebrake.race.race import Race
from latebrake.scene.line_marks import LineShown
from latebrake.sound.mixer import Cue
from latebrake.track.catalogue import load_circuit
from latebrake.ui.hud.calls import Call
from latebrake.ui.kit import theme
from latebrake.ui.lessons.lesson_page import LessonPage
from latebrake.ui.screen import Screen
from latebrake.ui.screens.race import RaceScreen
from latebrake.ui.shell import Shell

VERDICT_S = 1.0  # of driving on, before the page opens
STEER = (Action.LEFT, Action.RIGHT)
# The call; then the actions that it asks for, what their keys do, and what a finger does instead.
PROMPTS = {
    Prompt.FLAT_OUT: (Call("Full throttle", theme.WHITE), (Action.THROTTLE,), "Hold", "The throttle is automatic"),
    Prompt.BRAKE: (Call("Brake", theme.LOSS), (Action.BRAKE,), "Hold", "Slide below the rail"),
    Prompt.TURN: (Call("Follow the line", theme.WHITE), STEER, "Steer", "Slide along the rail"),
    Prompt.FLICK: (
        Call("Flick it left"),
        (Action.LEFT, Action.HANDBRAKE),
        "Until it slides",
        "Slide on to the left Handbrake",
    ),
    Prompt.HOLD_DRIFT: (Call("Hold it", theme.GAIN), (Action.THROTTLE,), "Throttle only", "Lift your finger"),
    Prompt.TUCK_IN: (Call("Get behind it", theme.WHITE), (Action.THROTTLE, *STEER), "Throttle on", ""),
    Prompt.STAY_BEHIND: (Call("In the draft", theme.GAIN), (Action.THROTTLE,), "Hold", ""),
    Prompt.PASS: (Call("Pull out and pass"), STEER, "Steer", ""),
}


class LessonScreen(RaceScreen):
    """It opens frozen, under its page. Leaving opens `way_back` over the title."""

    def __init__(self, shell: Shell, lesson: Lesson, way_back: Sequence[Screen]) -> None:
        super().__init__(shell, lesson.line_up(load_circuit(lesson.circuit)))
        self.lesson, self._way_back = lesson, way_back
        self._is_briefed = False
        self.loop.after_tick.append(self._watch)

    def begin(self) -> None:
        super().begin()
        self.instructor = self.lesson.instructor(self.loop.race, self.lesson.metres)
        self.hud.task = (self.lesson.title, 0.0)
        self._verdict_s = 0.0

    def _watch(self, _race: Race, events: list[Event]) -> None:
        was_open = self.instructor.verdict is None
        self.instructor.watch(events)
        if was_open and (verdict := self.instructor.verdict):
            self.shell.mixer.play(Cue.FINISH if verdict.is_pass else Cue.MISSED_GATE)
            if verdict.is_pass and self.is_driving:
                self.shell.profile.update(partial(with_lesson, lesson=self.lesson))

    def line_shown(self) -> LineShown:
        return LineShown.FULL if self.lesson is LESSONS[0] else LineShown.OFF

    def present(self, events: list[Event], dt: float) -> None:
        self.hud.task = (self.lesson.title, self.instructor.progress)
        self.hud.prompt = self._call()
        super().present(events, dt)
        self._verdict_s += dt * bool(self.instructor.verdict)
        if self.shell.top is self and (self._verdict_s > VERDICT_S or not self._is_briefed):
            self._open_page()

    def _call(self) -> Call:
        if verdict := self.instructor.verdict:
            return Call(verdict.words, theme.GAIN if verdict.is_pass else theme.LOSS)
        call, actions, meaning, by_finger = PROMPTS[self.instructor.prompt]
        if self.shell.device is Device.TOUCH:
            return call._replace(detail=by_finger)
        return call._replace(hint=(self.shell.keys_for(*actions), meaning))

    def _open_page(self) -> None:
        self._is_briefed = True
        self.loop.pause()
        self.shell.devices.stop_repeating()  # a throttle that is still held drives the next attempt
        onward = next(iter(LESSONS[LESSONS.index(self.lesson) + 1 :]), None)
        go_on = partial(self._go_on_to, onward) if onward else None
        self.shell.push(LessonPage(self, self.lesson, self.instructor.verdict, go_on))

    def _go_on_to(self, lesson: Lesson) -> None:
        self.shell.show(LessonScreen(self.shell, lesson, self._way_back))

    def pause(self) -> None:
        """An attempt is too short to be worth resuming."""
        self._open_page()

    def recover(self) -> None:
        self.restart()

    def leave(self) -> None:
        self.shell.go_home(*self._way_back)
