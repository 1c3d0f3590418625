"""Asks for the name to save under. Its keys are on the screen too, for a finger or a pad."""

from collections.abc import Callable
from functools import partial

from direct.showbase.DirectObject import DirectObject

from latebrake.input.bindings import Device, Nav
from latebrake.input.devices import TYPED, Press
from latebrake.ui.editor import files
from latebrake.ui.editor.controls import Action, Controls
from latebrake.ui.editor.sketch import Place
from latebrake.ui.editor.work import Work
from latebrake.ui.kit import theme
from latebrake.ui.kit.box import Box
from latebrake.ui.kit.canvas import Align, Canvas
from latebrake.ui.page import Page
from latebrake.ui.shell import Shell

KEY_ROWS = ("1234567890", "QWERTYUIOP", "ASDFGHJKL'", "ZXCVBNM-")
KEY_WIDTH, KEY_HEIGHT = 64, 48
WIDTH = 10 * KEY_WIDTH
ERASE = "\b"
MOVES = {Nav.UP: (-1, 0), Nav.DOWN: (1, 0), Nav.LEFT: (0, -1), Nav.RIGHT: (0, 1)}


class NamePage(Page):
    """The name that it offers is free, and the first letter typed takes its place. Replacing a file is asked twice."""

    def __init__(self, shell: Shell, work: Work, save_as: Callable[[str], None]) -> None:
        super().__init__(shell)
        self._work, self._save_as = work, save_as
        self.name = files.free_title(work.sketch.title)
        self._is_offer, self._is_asking = True, False
        self._focus = (len(KEY_ROWS), 1)
        self._pointer: Place | None = None
        self._listener = DirectObject()

    def open(self) -> None:
        super().open()
        self._controls = Controls(self.canvas, None)
        self._listener.accept(TYPED, self._type)

    def close(self) -> None:
        self._listener.ignore_all()
        super().close()

    def is_idle(self) -> bool:
        return True

    def _type(self, letter: str) -> None:
        if letter == ERASE or letter.isprintable():
            name = "" if self._is_offer else self.name
            self.name = name[:-1] if letter == ERASE else (name + letter).lstrip()[: files.MOST_LETTERS]
            self._is_offer = self._is_asking = False
            self.refresh()

    def _tap_key(self, letter: str) -> None:
        begins_word = self._is_offer or self.name[-1:] in " -"
        self._type(letter if begins_word else letter.lower())

    def _confirm(self) -> None:
        if files.refusal_of(self.name):
            return
        if files.would_replace(self._work, self.name) and not self._is_asking:
            self._is_asking = True
        else:
            self.shell.pop()
            self._save_as(self.name)

    def _keys(self) -> list[list[tuple[str, Action | None, int]]]:
        """Each key's label, action and width, row by row."""
        rows: list[list[tuple[str, Action | None, int]]] = [
            [(letter, partial(self._tap_key, letter), 1) for letter in row] for row in KEY_ROWS
        ]
        rows[-1].append(("Erase", partial(self._type, ERASE), 2))
        confirm = None if files.refusal_of(self.name) else self._confirm
        last = ("Replace" if self._is_asking else "Save", confirm, 3)
        return [*rows, [("Space", partial(self._type, " "), 4), last, ("Cancel", self.shell.pop, 3)]]

    def draw(self, canvas: Canvas) -> None:
        area = canvas.area
        self._controls = controls = Controls(canvas, self._pointer)
        canvas.box(area.inset(-2), theme.faded(theme.INK, 0.94))
        left, top = area.x - WIDTH / 2, area.y - 220
        canvas.text("Save as", left, top + theme.M, theme.TITLE)
        field = Box(left, top + 56, WIDTH - theme.XS, 52)
        canvas.box(field, theme.ACCENT, radius=theme.XS, outline=1.5)
        style, x = theme.HEADING._replace(capitals=False, tabular=False), field.left + theme.M
        width = min(canvas.width_of(self.name, style), field.width - theme.XL)
        marked = (
            Box(x - 2, field.top + 10, width + 8, 32) if self._is_offer else Box(x + width + 3, field.top + 12, 2, 28)
        )
        canvas.box(marked, theme.ACCENT)
        canvas.text(self.name, x, field.y, style, theme.INK if self._is_offer else theme.WHITE, fit=width)
        words, colour = self._advice()
        canvas.text(words, left, field.bottom + theme.L, theme.BODY, colour, Align.LEFT, WIDTH)
        by_pad, by_keys = self.shell.device in (Device.PAD, Device.WHEEL), self.shell.device is Device.KEYBOARD
        shortcuts = {(len(KEY_ROWS), 1): Nav.SELECT, (len(KEY_ROWS), 2): Nav.BACK}
        for down, row in enumerate(self._keys()):
            x = left
            for across, (label, action, span) in enumerate(row):
                box = Box(x, field.bottom + 52 + down * (KEY_HEIGHT + 6), span * KEY_WIDTH - 6, KEY_HEIGHT)
                step = shortcuts.get((down, across))
                is_lit = (down, across) == self._focus if by_pad else step is Nav.SELECT
                controls.button(label, box, action, self.keys_for(step) if step and by_keys else (), is_lit)
                x += span * KEY_WIDTH

    def _advice(self) -> tuple[str, theme.Colour]:
        if refusal := files.refusal_of(self.name):
            return refusal, theme.LOSS
        if self._is_asking:
            return "Replace the circuit that has this name? It cannot be brought back.", theme.LOSS
        if files.would_replace(self._work, self.name):
            return "You have a circuit with this name already.", theme.ACCENT
        return "It will be listed with the other circuits.", theme.MUTED

    def press(self, press: Press) -> None:
        if press.controller:
            super().press(press)
        elif press.name == "enter":
            self._confirm()
        elif press.name == "escape":
            self.shell.pop()
        self.refresh()

    def navigate(self, step: Nav) -> None:
        rows, (down, across) = self._keys(), self._focus
        if step in MOVES:
            new = (down + MOVES[step][0]) % len(rows)
            self._focus = new, (min(across, len(rows[new]) - 1) + MOVES[step][1]) % len(rows[new])
        elif step is Nav.SELECT and (action := rows[down][across][1]):
            action()
        elif step is Nav.BACK:
            self.shell.pop()

    def hover(self, x: float, y: float) -> None:
        self._pointer = None if self.shell.touch else (x, y)
        self.refresh()

    def click(self, x: float, y: float) -> None:
        if (control := self._controls.under(x, y)) and control.action:
            control.action()
            self.refresh()
