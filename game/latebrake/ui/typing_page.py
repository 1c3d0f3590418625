"""Asks for one line of text. Its keys are on the screen too, for a finger or a pad."""

from functools import partial

from direct.showbase.DirectObject import DirectObject

from latebrake.input.bindings import Device, Nav
from latebrake.input.devices import TYPED, Press
from latebrake.ui.kit import theme
from latebrake.ui.kit.box import Box
from latebrake.ui.kit.buttons import Action, Controls
from latebrake.ui.kit.canvas import Align, Canvas
from latebrake.ui.page import Page
from latebrake.ui.shell import Shell

KEY_WIDTH, KEY_HEIGHT = 64, 48
WIDTH = 10 * KEY_WIDTH
ERASE = "\b"
MOVES = {Nav.UP: (-1, 0), Nav.DOWN: (1, 0), Nav.LEFT: (0, -1), Nav.RIGHT: (0, 1)}


class TypingPage(Page):
    """Write `confirm`. The first letter typed takes the place of the text that it offers."""

    key_rows = ("1234567890", "QWERTYUIOP", "ASDFGHJKL'", "ZXCVBNM-")
    corner_key = ""  # one more, for which Space makes room

    def __init__(self, shell: Shell, title: str, text: str, most_letters: int) -> None:
        super().__init__(shell)
        self.title, self.text, self._most_letters = title, text, most_letters
        self._is_offer = True
        self._focus = (len(self.key_rows), 1)
        self._pointer: tuple[float, float] | None = None
        self._listener = DirectObject()

    def confirm(self) -> None:
        raise NotImplementedError

    def confirm_label(self) -> str:
        return "Done"

    def refusal(self) -> str:
        """Why the text cannot be confirmed, if it cannot."""
        return ""

    def advice(self) -> tuple[str, theme.Colour]:
        """The line under the text."""
        return "", theme.MUTED

    def on_edit(self) -> None:
        """The text has changed."""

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
            text = "" if self._is_offer else self.text
            self.text = text[:-1] if letter == ERASE else (text + letter).lstrip()[: self._most_letters]
            self._is_offer = False
            self.on_edit()
            self.refresh()

    def _tap_key(self, letter: str) -> None:
        begins_word = self._is_offer or self.text[-1:] in " -"
        self._type(letter if begins_word else letter.lower())

    def _keys(self) -> list[list[tuple[str, Action | None, int]]]:
        """Each key's label, action and width, row by row."""
        rows: list[list[tuple[str, Action | None, int]]] = [
            [(letter, partial(self._tap_key, letter), 1) for letter in row] for row in self.key_rows
        ]
        rows[-1].append(("Erase", partial(self._type, ERASE), 2))
        confirm = None if self.refusal() else self.confirm
        last = (self.confirm_label(), confirm, 3)
        space = ("Space", partial(self._type, " "), 4 - len(self.corner_key))
        more = [(letter, partial(self._type, letter), 1) for letter in self.corner_key]
        return [*rows, [space, last, ("Cancel", self.shell.pop, 3), *more]]

    def draw(self, canvas: Canvas) -> None:
        area = canvas.area
        self._controls = controls = Controls(canvas, self._pointer)
        canvas.box(area.inset(-2), theme.faded(theme.INK, 0.94))
        left, top = area.x - WIDTH / 2, area.y - 220
        canvas.text(self.title, left, top + theme.M, theme.TITLE)
        field = Box(left, top + 56, WIDTH - theme.XS, 52)
        canvas.box(field, theme.ACCENT, radius=theme.XS, outline=1.5)
        style, x = theme.HEADING._replace(capitals=False, tabular=False), field.left + theme.M
        width = min(canvas.width_of(self.text, style), field.width - theme.XL)
        marked = (
            Box(x - 2, field.top + 10, width + 8, 32) if self._is_offer else Box(x + width + 3, field.top + 12, 2, 28)
        )
        canvas.box(marked, theme.ACCENT)
        canvas.text(self.text, x, field.y, style, theme.INK if self._is_offer else theme.WHITE, fit=width)
        words, colour = (refusal, theme.LOSS) if (refusal := self.refusal()) else self.advice()
        canvas.text(words, left, field.bottom + theme.L, theme.BODY, colour, Align.LEFT, WIDTH)
        by_pad, by_keys = self.shell.device in (Device.PAD, Device.WHEEL), self.shell.device is Device.KEYBOARD
        shortcuts = {(len(self.key_rows), 1): Nav.SELECT, (len(self.key_rows), 2): Nav.BACK}
        for down, row in enumerate(self._keys()):
            x = left
            for across, (label, action, span) in enumerate(row):
                box = Box(x, field.bottom + 52 + down * (KEY_HEIGHT + 6), span * KEY_WIDTH - 6, KEY_HEIGHT)
                step = shortcuts.get((down, across))
                is_lit = (down, across) == self._focus if by_pad else step is Nav.SELECT
                controls.button(label, box, action, self.keys_for(step) if step and by_keys else (), is_lit)
                x += span * KEY_WIDTH

    def press(self, press: Press) -> None:
        if press.controller:
            super().press(press)
        elif press.name == "enter" and not self.refusal():
            self.confirm()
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
