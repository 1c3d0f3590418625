"""The entry point of the desktop packages. Opened as a game, it keeps a log, because nobody is watching a console."""

import ctypes
import faulthandler
import io
import os
import platform
import sys
import tempfile
import time
import traceback
from pathlib import Path
from typing import TextIO

from latebrake import VERSION, cli
from latebrake.storage.paths import frozen_data, user_folder

MAX_LOG_BYTES = 1_000_000  # past this, the next launch begins the log afresh
STDOUT, STDERR = 1, 2
ERROR_ICON = 0x10


def open_log(path: Path) -> TextIO:
    path.parent.mkdir(parents=True, exist_ok=True)
    is_full = path.exists() and path.stat().st_size > MAX_LOG_BYTES
    log = path.open("w" if is_full else "a", encoding="utf-8", errors="backslashreplace", buffering=1)
    print(f"== LateBrake {VERSION} on {platform.platform()}, {time.strftime('%Y-%m-%d %H:%M:%S')}", file=log)
    return log


def run_with_log() -> None:
    """Send all output to the log, the engine's too. After a failure, show its last lines and say where it is."""
    path = user_folder() / "latebrake.log"
    try:
        log = open_log(path)
    except OSError:  # a game that cannot write to the user's folder can still be played
        path = Path(tempfile.mkdtemp(), path.name)
        log = open_log(path)
    terminal = None if sys.platform == "win32" else os.fdopen(os.dup(STDERR), "w")
    for descriptor in (STDOUT, STDERR):
        os.dup2(log.fileno(), descriptor)
    sys.stdout = sys.stderr = log
    faulthandler.enable(log)
    try:
        cli.main()
    except BaseException as failure:
        if not isinstance(failure, SystemExit):
            traceback.print_exc()
        elif not failure.code:
            raise
        last_lines = path.read_text(encoding="utf-8", errors="replace").splitlines()[-2:]
        tell("\n".join([*last_lines, f"The log is {path}"]), terminal)
        sys.exit(failure.code if isinstance(failure, SystemExit) else 1)


def tell(message: str, terminal: TextIO | None) -> None:
    if sys.platform == "win32":
        ctypes.windll.user32.MessageBoxW(None, message, "LateBrake", ERROR_ICON)
    else:
        print(message, file=terminal, flush=True)


def speak_utf8() -> None:
    """A frozen Python ignores its UTF-8 settings, and then fails on a folder with non-Latin letters."""
    if sys.getfilesystemencoding() == "ascii" and os.environ.get("LC_ALL") != "C.UTF-8":
        os.execve(sys.executable, sys.argv, os.environ | {"LC_ALL": "C.UTF-8"})
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")


speak_utf8()
if hasattr(sys, "frozen"):
    os.environ.setdefault("PYSDL2_DLL_PATH", str(frozen_data() / "sdl"))
if sys.argv[1:] and sys.stdout:
    cli.main()
else:
    run_with_log()
