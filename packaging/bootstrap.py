"""Sets up a checkout of LateBrake in .venv, once, then plays or tests it.

python packaging/bootstrap.py play [ARGS]   open the game, or run `latebrake ARGS`
python packaging/bootstrap.py test [ARGS]   run the linters and every test, or only `pytest ARGS`
"""

import sys

if sys.version_info < (3, 11):  # noqa: UP036 - this is the first file that an old Python meets
    sys.exit("LateBrake needs Python 3.11 or later, and this is " + sys.version.split()[0])

import os
import subprocess

from toolbox import MESA, ROOT, XVFB, game_environment, require, say, stop

CHECKS = (
    ("ruff", "check", "."),
    ("ruff", "format", "--check", "."),
    ("mypy",),
    ("lint-imports",),
    ("pytest", "--numprocesses=auto", "--dist=loadfile"),
)


def play(arguments: list[str]) -> int:
    programs = game_environment()
    return subprocess.call([programs / "python", "-P", "-m", "latebrake", *arguments])


def test(arguments: list[str]) -> int:
    if sys.platform == "linux":
        require(MESA | XVFB)
    programs = game_environment("[dev]")
    # Many tests start the game, and where Python is told to keep no bytecode, each would compile it again.
    subprocess.call([programs / "python", "-m", "compileall", "-q", ROOT / "game"])
    activated = {**os.environ, "PATH": f"{programs}{os.pathsep}{os.environ['PATH']}"}
    failed = []
    for tool, *options in [("pytest", *arguments)] if arguments else CHECKS:
        line = " ".join([tool, *options])
        say(f"== {line}")
        if subprocess.call([programs / tool, *options], cwd=ROOT, env=activated):
            failed.append(line)
    if failed:
        say(f"Failed: {'; '.join(failed)}")
    return 1 if failed else 0


def main() -> int:
    command, *arguments = sys.argv[1:] or [""]
    if command in ("-h", "--help"):
        print(__doc__)
        return 0
    if command not in ("play", "test"):
        stop(__doc__)
    return play(arguments) if command == "play" else test(arguments)


if __name__ == "__main__":
    try:
        sys.exit(main())
    except KeyboardInterrupt:
        sys.exit(130)
