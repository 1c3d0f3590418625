"""Asks for the name to save under."""

from collections.abc import Callable

from latebrake.ui.editor import files
from latebrake.ui.editor.work import Work
from latebrake.ui.kit import theme
from latebrake.ui.shell import Shell
from latebrake.ui.typing_page import TypingPage


class NamePage(TypingPage):
    """The name that it offers is free. Replacing a file is asked twice."""

    def __init__(self, shell: Shell, work: Work, save_as: Callable[[str], None]) -> None:
        super().__init__(shell, "Save as", files.free_title(work.sketch.title), files.MOST_LETTERS)
        self._work, self._save_as = work, save_as
        self._is_asking = False

    def on_edit(self) -> None:
        self._is_asking = False

    def confirm_label(self) -> str:
        return "Replace" if self._is_asking else "Save"

    def refusal(self) -> str:
        return files.refusal_of(self.text) or ""

    def confirm(self) -> None:
        if files.would_replace(self._work, self.text) and not self._is_asking:
            self._is_asking = True
        else:
            self.shell.pop()
            self._save_as(self.text)

    def advice(self) -> tuple[str, theme.Colour]:
        if self._is_asking:
            return "Replace the circuit that has this name? It cannot be brought back.", theme.LOSS
        if files.would_replace(self._work, self.text):
            return "You have a circuit with this name already.", theme.ACCENT
        return "It will be listed with the other circuits.", theme.MUTED
