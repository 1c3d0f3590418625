"""Runs a race's loop from its first frame: it holds it for the fly-over, and can hurry it through the start lights."""

from latebrake.input.devices import Press
from latebrake.loop import MAX_CATCH_UP_S, RaceLoop
from latebrake.race.events import Event, EventKind
from latebrake.scene.cameras import Shot
from latebrake.scene.occasion.fly_over import FlyOver
from latebrake.ui.kit import theme
from latebrake.ui.kit.box import Box
from latebrake.ui.kit.canvas import Canvas
from latebrake.ui.occasion.skip_prompt import LAYER, SkipPrompt, is_skip
from latebrake.ui.occasion.title_card import TOP_BAR, draw_title_card
from latebrake.ui.shell import Shell

CURTAIN_S = 0.35  # in which the first picture fades in
LAST_MOMENT_S = 0.6  # of the countdown that is never skipped, so that nobody misses the start
OVER_ADVICE, UNDER_TIMER = 70, 132  # units from the foot of the window, and from its top


class Opening:
    """Neither changes the race: no tick runs during the fly-over, and a skipped countdown runs every one of its own."""

    def __init__(self, shell: Shell, loop: RaceLoop, title: str, *, has_fly_over: bool, can_hurry: bool) -> None:
        self._shell, self._loop, self._title, self._can_hurry = shell, loop, title, can_hurry
        self._race = race = loop.race
        has_grid = race.circuit.course.has_laps and race.time < 0
        self._fly_over = FlyOver(race.circuit) if has_fly_over and has_grid else None
        self.star = max(race.plan.people, key=lambda car: race.plan.entries[car].slot)  # the flight ends at this car
        self._seconds = 0.0
        self._is_hurrying, self._is_loading = False, True
        self._prompt, self._card = SkipPrompt(shell), Canvas(shell.plane, LAYER - 1)
        self._card.node.hide()
        self._drawn: object = None

    @property
    def is_flying(self) -> bool:
        return self._fly_over is not None

    @property
    def _to_skip_s(self) -> float:
        return max(-LAST_MOMENT_S - self._loop.race.time, 0.0) * self._can_hurry

    def shot(self) -> Shot | None:
        """The first frame is of the grid, behind the curtain, so that the race's shaders compile in it."""
        slot, is_calm = self._race.plan.entries[self.star].slot, self._shell.settings.calm_camera
        return self._fly_over.shot_at(self._seconds, slot, is_calm) if self._fly_over and self._seconds else None

    def advance(self, dt: float) -> list[Event]:
        """In place of the loop's own `frame`."""
        loop = self._loop
        if loop.race is not self._race:  # a restart goes straight to the lights
            self._race, self._fly_over, self._is_hurrying, self._is_loading = loop.race, None, False, True
        if self._is_loading:  # the time that took is no part of the countdown
            self._is_loading, dt = False, 0.0
        if self._fly_over:
            self._seconds += 0.0 if loop.paused else dt
            if self._seconds >= self._fly_over.duration:
                self._fly_over = None
            return []
        if not (self._is_hurrying and self._to_skip_s and dt):
            return loop.frame(dt)
        events = loop.frame(max(min(self._to_skip_s, MAX_CATCH_UP_S), dt))
        return [event for event in events if event.kind is not EventKind.COUNTDOWN or event.value <= 1]

    def press(self, press: Press) -> None:
        """Any press ends the fly-over, and still does its usual job: the accelerator is down for the start."""
        if self._fly_over:
            self._fly_over = self._fly_over if press.repeat else None
        elif is_skip(self._shell, press):
            self._is_hurrying = True

    def click(self, x: float, y: float) -> bool:
        """Whether it has skipped something."""
        is_hit, was_flying = self._prompt.is_hit(x, y), self.is_flying
        self._is_hurrying |= is_hit and not was_flying
        self._fly_over = None
        return is_hit or was_flying

    def draw(self, is_in_front: bool) -> None:
        area, fly_over = self._shell.plane.box, self._fly_over if is_in_front else None
        if fly_over:
            words = "Tap to skip" if self._shell.touch else "or any key to skip"
            self._prompt.show(words, area.right - 3 * theme.XL - theme.S, TOP_BAR / 2)
        elif is_in_front and self._to_skip_s and not self._is_hurrying:
            self._prompt.show("Skip lights", *self._place_on_grid(area))
        else:
            self._prompt.hide()
        if fly_over:
            self._draw_card(fly_over)
        self._card.node.show() if fly_over else self._card.node.hide()

    def _draw_card(self, fly_over: FlyOver) -> None:
        subject, is_grid = fly_over.subject_at(self._seconds), fly_over.is_over_grid(self._seconds)
        curtain = max(1 - self._seconds / CURTAIN_S, 0.0)
        if (state := (subject, is_grid, curtain, self._shell.plane.size)) != self._drawn:
            self._drawn = state
            with self._card.painting():
                if curtain:
                    self._card.box(self._card.area.inset(-2), theme.faded(theme.INK, curtain))
                draw_title_card(self._card, self._loop.view(), self._title, subject, is_grid)

    def _place_on_grid(self, area: Box) -> tuple[float, float]:
        """For the prompt: between the panes of a split screen, and away from where a finger comes down to steer."""
        if self._shell.touch:
            return area.right - 2 * theme.XL - theme.L, UNDER_TIMER
        return area.x, area.y if len(self._race.plan.people) > 1 else area.bottom - OVER_ADVICE

    def destroy(self) -> None:
        self._prompt.destroy()
        self._card.destroy()
