"""Asks for one line of text: from the keyboard or, for a pad or a finger, from keys on the screen."""

from collections.abc import Callable
from functools import partial

from direct.showbase.DirectObject import DirectObject

from latebrake.errors import BadInput
from latebrake.input.bindings import Device, Nav
from latebrake.input.devices import TYPED, Press
from latebrake.ui.kit import theme, wording
from latebrake.ui.kit.box import Box
from latebrake.ui.kit.canvas import Align, Canvas
from latebrake.ui.page import Hint, Page
from latebrake.ui.shell import Shell

ERASE, DONE = "Erase", "Done"
KEYS = (*map(tuple, ("1234567890", "qwertyuiop", "asdfghjkl:", "zxcvbnm.-_")), (ERASE, DONE))
WIDTH, KEY_HEIGHT = 600, 50
BACKSPACES = ("\b", "\x7f")  # the second is macOS's


class TypingPage(Page):
    """`accept` may raise BadInput, which is shown. What was there is replaced by the first letter typed."""

    def __init__(self, shell: Shell, title: str, text: str, most: int, accept: Callable[[str], None]) -> None:
        super().__init__(shell)
        self.title, self.text, self._most, self._accept = title, text, most, accept
        self._is_untouched, self._trouble = True, ""
        self._row = self._column = 0

    def open(self) -> None:
        super().open()
        self._listener = DirectObject()
        self._listener.accept(TYPED, self._type)

    def close(self) -> None:
        self._listener.ignore_all()
        super().close()

    def is_idle(self) -> bool:
        return True

    def draw(self, canvas: Canvas) -> None:
        canvas.box(canvas.area.inset(-theme.XL), theme.SCRIM)
        left, top = canvas.area.x - WIDTH / 2, canvas.area.y - 220
        canvas.text(self.title, left, top, theme.TITLE, fit=WIDTH)
        field = Box(left, top + theme.XL, WIDTH, KEY_HEIGHT)
        canvas.box(field, theme.WHITE, radius=theme.XS)
        style, colour = theme.VALUE._replace(size=26), theme.faded(theme.INK, 0.5 if self._is_untouched else 1.0)
        end = canvas.text(self.text, left + theme.M, field.y, style, colour, fit=WIDTH - theme.XL).right
        canvas.box(Box(end + 2, field.top + 12, 2, KEY_HEIGHT - 24), theme.ACCENT)
        canvas.text(self._trouble, left, field.bottom + 20, theme.BODY, theme.LOSS, fit=WIDTH)
        for row, keys in enumerate(KEYS):
            for column, key in enumerate(keys):
                width = WIDTH / len(keys)
                box = Box(left + column * width, field.bottom + theme.XL + row * KEY_HEIGHT, width, KEY_HEIGHT)
                self._draw_key(canvas, key, box, self._has_cursor and (row, column) == self._cursor)
        select = Hint(self.keys_for(Nav.SELECT), "Type" if self._has_cursor else DONE)
        self.draw_hints(canvas, [select, Hint(self.keys_for(Nav.BACK), "Cancel", self.shell.pop)])

    def _draw_key(self, canvas: Canvas, key: str, box: Box, is_chosen: bool) -> None:
        canvas.box(box.inset(3), theme.ACCENT if is_chosen else theme.FAINT, radius=theme.XS)
        canvas.text(key, box.x, box.y, theme.LABEL, theme.INK if is_chosen else theme.WHITE, Align.CENTRE)
        self.hotspots.append((box, partial(self._strike, key)))

    @property
    def _has_cursor(self) -> bool:
        return self.shell.device in (Device.PAD, Device.WHEEL)

    @property
    def _cursor(self) -> tuple[int, int]:
        return self._row, self._column * len(KEYS[self._row]) // len(KEYS[0])

    def press(self, press: Press) -> None:
        if press.nav is Nav.BACK:
            self.shell.pop()
        elif press.device is not Device.KEYBOARD:
            super().press(press)
        elif press.name == "enter":
            self._strike(DONE)

    def navigate(self, step: Nav) -> None:
        self.refresh()
        if step is Nav.SELECT:
            self._strike(KEYS[self._row][self._cursor[1]])
        elif step in (Nav.UP, Nav.DOWN):
            self._row = (self._row + (1 if step is Nav.DOWN else -1)) % len(KEYS)
        elif step in (Nav.LEFT, Nav.RIGHT):
            stride = len(KEYS[0]) // len(KEYS[self._row])
            self._column = (self._column + (stride if step is Nav.RIGHT else -stride)) % len(KEYS[0])

    def _strike(self, key: str) -> None:
        if key != DONE:
            self._type(BACKSPACES[0] if key == ERASE else key)
            return
        try:
            self._accept(self.text.strip())
        except BadInput as error:
            self._trouble = wording.sentence(str(error))
            self.refresh()
        else:
            self.shell.pop()

    def _type(self, letter: str) -> None:
        if letter in BACKSPACES:
            self.text = self.text[:-1]
        elif letter.isprintable():
            self.text = ((not self._is_untouched) * self.text + letter)[: self._most]
        else:
            return
        self._is_untouched, self._trouble = False, ""
        self.refresh()
