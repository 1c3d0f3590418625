"""Showing the shared folder in the system's file manager."""

from pathlib import Path

import click

from latebrake.storage.files import printable
from latebrake.storage.shared_folder import shared_folder
from latebrake.ui.kit.rows import Button, Row
from latebrake.ui.shell import Shell


def folder_row(shell: Shell) -> Row:
    about = "Android keeps it private to the game." if shell.launch.android else "Drop what people send you there."
    return Button(
        "Open the folder", lambda: open_folder(shell, shared_folder()), about=about, enabled=not shell.launch.android
    )


def make_folder(shell: Shell, folder: Path) -> bool:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        shell.tell(printable(f"{folder} could not be made: {error.strerror}."))
        return False
    return True


def open_folder(shell: Shell, folder: Path) -> None:
    if make_folder(shell, folder) and click.launch(str(folder.absolute())):
        shell.tell(printable(f"There is no file manager to open {folder}"))
