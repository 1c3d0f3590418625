"""Asks for a name, an address, a code or a port."""

from collections.abc import Callable

from latebrake.errors import BadInput
from latebrake.ui.kit import theme, wording
from latebrake.ui.shell import Shell
from latebrake.ui.typing_page import TypingPage


class Prompt(TypingPage):
    """`accept` may raise BadInput, which is shown."""

    key_rows = ("1234567890", "QWERTYUIOP", "ASDFGHJKL:", "ZXCVBNM.")
    corner_key = "-"

    def __init__(self, shell: Shell, title: str, text: str, most: int, accept: Callable[[str], None]) -> None:
        super().__init__(shell, title, text, most)
        self._accept, self._trouble = accept, ""

    def on_edit(self) -> None:
        self._trouble = ""

    def advice(self) -> tuple[str, theme.Colour]:
        return self._trouble, theme.LOSS

    def confirm(self) -> None:
        try:
            self._accept(self.text.strip())
        except BadInput as error:
            self._trouble = wording.sentence(str(error))
        else:
            self.shell.pop()
