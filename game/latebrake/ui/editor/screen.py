"""The editor's screen: it lays out the board and its controls, and hands them the input."""

from collections.abc import Callable
from functools import partial

from latebrake.errors import BadInput
from latebrake.input.bindings import Device, Nav
from latebrake.input.devices import REPEAT_AFTER_S, REPEAT_EVERY_S, Press
from latebrake.sound.mixer import Cue
from latebrake.track.catalogue import load_circuit
from latebrake.track.centre_line import MIN_POINTS
from latebrake.ui.editor import bars, files
from latebrake.ui.editor.board import Board
from latebrake.ui.editor.drive import RaceFromEditor, TrialDrive
from latebrake.ui.editor.menus import EditorMenu
from latebrake.ui.editor.naming import NamePage
from latebrake.ui.editor.panel import PANEL_WIDTH, Panel
from latebrake.ui.editor.plan import draw_plan
from latebrake.ui.editor.shortcuts import Command, command_of, labels_of
from latebrake.ui.editor.sketch import Place
from latebrake.ui.editor.work import Work
from latebrake.ui.kit.box import Box
from latebrake.ui.kit.buttons import Control, Controls
from latebrake.ui.kit.canvas import Canvas
from latebrake.ui.page import PAGE_LAYER
from latebrake.ui.screen import Screen
from latebrake.ui.shell import Shell

ZOOM_STEP = 1.2
KEEP_EVERY_S = 0.5  # the least between two drafts, so that a held key does not wear the disk
NUDGES = {Nav.LEFT: (-1, 0), Nav.RIGHT: (1, 0), Nav.UP: (0, 1), Nav.DOWN: (0, -1)}
NEWS_S = 5.0
RESUMED = "This is your unsaved work. Menu has New circuit and Discard changes."


class Editor(Screen):
    """It can be closed and shown again as it was. Its plan stays in sight behind its menus."""

    def __init__(self, shell: Shell, work: Work) -> None:
        self.shell, self.work = shell, work
        self.board = Board(work, shell.touch)
        self._panel = Panel(self.board)
        self._pointer: Place | None = None  # a mouse's
        self._held: Control | None = None
        self._repeat_s = self._keep_s = 0.0
        self._news, self._news_s = "", 0.0
        self._is_new = True

    def open(self) -> None:
        self._plan, self._over = (Canvas(self.shell.plane, PAGE_LAYER + below) for below in (-2, -1))
        self._controls = Controls(self._over, None)
        self.refresh()
        if self._is_new:
            self._is_new = False
            self.board.fit()
            if self.work.is_unsaved:
                self._say(RESUMED)

    def close(self) -> None:
        self.interrupt()
        self._plan.destroy()
        self._over.destroy()

    def set_on_top(self, on_top: bool) -> None:
        self.interrupt()
        (self._over.node.show if on_top else self._over.node.hide)()

    def interrupt(self) -> None:
        self._let_go()
        self._keep()

    def is_idle(self) -> bool:
        return True

    def refresh(self) -> None:
        area, top = self.shell.plane.box, bars.TOOL_BAR_HEIGHT
        self.board.view.room = Box(0, top, area.width - PANEL_WIDTH, area.height - top - bars.ADVICE_HEIGHT)
        self._is_stale = True

    def frame(self, dt: float) -> None:
        self._repeat_s -= min(dt, REPEAT_EVERY_S)
        self._keep_s -= dt
        self._news_s -= dt
        if self._news and self._news_s < 0:
            self._say("")
        if (self._held or self.board.gesture) and not self.shell.devices.pointer_down:
            self._let_go()
        elif self._held and self._held.action and self._repeat_s <= 0:
            self._repeat_s, self._is_stale = REPEAT_EVERY_S, True
            self._held.action()
        if self._keep_s <= 0 and not self.board.gesture:
            self._keep()
        if self._is_stale:
            self._draw(dt)

    def _keep(self) -> None:
        if not self.work.is_kept:
            self._keep_s = KEEP_EVERY_S
            try:
                self.work.keep()
            except BadInput as error:
                self._keep_s *= 60  # before it is tried, and said, again
                self.shell.tell(f"Your unsaved work could not be kept. {error}")

    def _say(self, news: str) -> None:
        """In the line of advice, where it hides nothing."""
        self._news, self._news_s, self._is_stale = news, NEWS_S, True

    # Drawing

    def _draw(self, dt: float = 0.0) -> None:
        board, room, area = self.board, self.board.view.room, self.shell.plane.box
        layout, keys = board.layout_to_show(dt), self._labels
        self._is_stale = layout.sketch is not self.work.sketch
        self._controls = controls = Controls(self._over, None if board.gesture else self._pointer)
        actions = self._actions(not layout.problems)
        with self._over.painting():
            bars.draw_tool_bar(controls, board, layout, actions, keys, self._open_menu)
            bars.draw_advice(controls, board, layout, actions, keys, self._advice(), self._news)
            bars.draw_zoom(controls, board, actions)
            self._panel.draw(controls, layout, Box(room.right, room.top, PANEL_WIDTH, area.bottom - room.top))
        is_on_top = self.shell.top is self
        pointer = self._pointer if self._pointer and is_on_top and not controls.covers(*self._pointer) else None
        with self._plan.painting():
            draw_plan(self._plan, board, layout, pointer, controls.covered if is_on_top else [])

    def _advice(self) -> str:
        shell, count = self.shell, len(self.work.sketch.points)
        tap = "tap" if shell.touch else "click"
        select, back = (shell.devices.menu_label(shell.device, step) for step in (Nav.SELECT, Nav.BACK))
        if self._panel.focus is not None:
            return f"Up and down choose a setting, and left and right change it. {back} goes back to the plan."
        if shell.device is Device.PAD:
            add, before, after = (self._labels(each)[0] for each in (Command.ADD, Command.PREVIOUS, Command.NEXT))
            return f"{add} adds a point. {before} and {after} choose one, the stick moves it, and {select} sets it up."
        if not count:
            return f"Draw a loop in one stroke, or {tap} its points one by one, in driving order."
        if self.board.is_drawing:
            ending = f", and {tap} the first to finish." if count >= MIN_POINTS else f". A lap needs {MIN_POINTS}."
            return f"{tap.title()} to add the next point{ending}"
        if self.work.selected is None:
            return f"Drag a point to move it, or {tap} it to set it up. Pull the road for a new point."
        return f"Drive starts just before this point. {tap.title()} the ground to set up the whole circuit."

    def _labels(self, command: Command) -> tuple[str, ...]:
        return labels_of(command, self.shell.device, self.shell.devices)

    def key_list(self) -> dict[str, tuple[str, ...]]:
        keys = {command.value: self._labels(command) for command in Command}
        if (device := self.shell.device) is not Device.TOUCH:
            label = partial(self.shell.devices.menu_label, device)
            keys |= {"Move the point": tuple(map(label, NUDGES)), "Its settings": (label(Nav.SELECT),)}
        return keys

    # Input

    def _actions(self, is_sound: bool) -> bars.Actions:
        board, work, room = self.board, self.work, self.board.view.room
        return {
            Command.DRIVE: self.drive if is_sound else None,
            Command.SAVE: self.save if is_sound else None,
            Command.UNDO: work.undo if work.can_undo else None,
            Command.REDO: work.redo if work.can_redo else None,
            Command.PREVIOUS: partial(board.select_next, -1),
            Command.NEXT: partial(board.select_next, 1),
            Command.ADD: board.add_point,
            Command.DELETE: board.delete_point,
            Command.TOOL: partial(board.set_drawing, not board.is_drawing),
            Command.BRIDGE: board.make_bridge,
            Command.ZOOM_IN: partial(board.view.zoom, ZOOM_STEP, room.x, room.y),
            Command.ZOOM_OUT: partial(board.view.zoom, 1 / ZOOM_STEP, room.x, room.y),
            Command.FIT: board.fit,
        }

    def press(self, press: Press) -> None:
        self._is_stale = True
        if press.scrolled:
            x, y = (part / self.shell.plane.scale for part in self.shell.devices.pointer)
            self.board.view.zoom(ZOOM_STEP if press.nav is Nav.UP else 1 / ZOOM_STEP, x, y)
            return
        if self.board.gesture or self._held:
            return  # what is held must not be deleted or undone from under the hand
        if not press.repeat:
            self._panel.run = object()
        if not (command := command_of(press, self.shell.devices)):
            super().press(press)
            return
        self.shell.devices.stop_repeating()  # the S of Ctrl+S is also Down
        if action := self._actions(self.is_sound)[command]:
            action()
        elif command in (Command.DRIVE, Command.SAVE):
            self._say(f"Not yet: {self.board.layout.problems[0].words}.")

    def navigate(self, step: Nav) -> None:
        if self._panel.focus is not None and step is not Nav.PAUSE:
            self._panel.navigate(step)
        elif step in NUDGES:
            self.board.nudge(*NUDGES[step], self._panel.run)
        elif step is Nav.SELECT:
            self._panel.focus = 0
        elif step is Nav.BACK and self.work.selected is not None:
            self.work.selected = None
        else:
            self._open_menu()

    def click(self, x: float, y: float) -> None:
        self._let_go()
        self._draw()  # two presses may come in one frame, and the second must meet the buttons as they now are
        self._panel.focus, self._panel.run, self._is_stale = None, object(), True
        if control := self._controls.under(x, y):
            self._held, self._repeat_s = control if control.repeats else None, REPEAT_AFTER_S
            if control.action:
                self.shell.mixer.play(Cue.MOVE)
                control.action()
        elif not self._controls.covers(x, y):
            self._say("")
            self.board.press(x, y)

    def hover(self, x: float, y: float) -> None:
        self._pointer, self._is_stale = None if self.shell.touch else (x, y), True
        if self.shell.devices.pointer_down:
            self.board.drag(x, y)

    def _let_go(self) -> None:
        self._held, self._is_stale = None, True
        self.board.release()

    def _open_menu(self) -> None:
        self.shell.push(EditorMenu(self))

    # What leads elsewhere

    @property
    def is_sound(self) -> bool:
        return not self.board.layout.problems

    def drive(self) -> None:
        layout, selected = self.board.layout, self.work.selected
        assert layout.road
        distance = 0.0 if selected is None else float(layout.stations[selected]) * layout.road.spacing
        self._leave_for(lambda: TrialDrive(self.shell, files.circuit_of(self.work.sketch), distance, self._come_back))

    def race(self) -> None:
        def start() -> Screen:
            assert self.work.saved_as
            return RaceFromEditor(self.shell, load_circuit(self.work.saved_as), self._come_back)

        self.save(partial(self._leave_for, start))

    def _leave_for(self, screen: Callable[[], Screen]) -> None:
        try:
            self.shell.show(screen())
        except BadInput as error:
            self.shell.tell(str(error))

    def _come_back(self) -> None:
        self.shell.show(self)

    def save(self, then: Callable[[], None] | None = None) -> None:
        if self.work.saved_as and not files.would_replace(self.work, self.work.sketch.title):
            self._save_as(then, self.work.sketch.title)
        else:
            self.ask_name(then)

    def ask_name(self, then: Callable[[], None] | None = None) -> None:
        self.shell.push(NamePage(self.shell, self.work, partial(self._save_as, then)))

    def _save_as(self, then: Callable[[], None] | None, title: str) -> None:
        try:
            files.save_work(self.work, title)
        except BadInput as error:
            self.shell.tell(f"It could not be saved. {error}")
            return
        self._keep()
        self.shell.mixer.play(Cue.CONFIRM)
        self._say(f"Saved. Quick race and Time trial now list {title}.")
        if then:
            then()

    def revert(self) -> None:
        self.work.change(self.work.original, None)
        self.board.fit()

    def switch_to(self, work: Work) -> None:
        self.shell.show(Editor(self.shell, work))
