"""Sets up what the scripts in this folder need: virtual environments and system packages. Standard library only."""

import ctypes.util
import hashlib
import os
import shutil
import subprocess
import sys
from pathlib import Path
from typing import NoReturn

ROOT = Path(__file__).resolve().parent.parent
DIST = ROOT / "dist"
AWKWARD_NAME = "Zoë 赛车"  # for the folders that checks run in
SCENERY_READY = "LATEBRAKE_SCENERY_READY groups=7 instances=93 collision=off"

# A program or library that must be present, and the Debian package that brings it.
MESA = {
    "libEGL": "libegl1",
    "libEGL_mesa": "libegl-mesa0 libgl1-mesa-dri",
    "libGL": "libgl1",
    "libGLX_mesa": "libglx-mesa0",
}
XVFB = {"Xvfb": "xvfb", "xauth": "xauth", "xdotool": "xdotool", "setxkbmap": "x11-xkb-utils"}


def say(message: str) -> None:
    """Progress goes to standard error, so that standard output holds only the game's results."""
    print(message, file=sys.stderr, flush=True)


def stop(message: str, status: int = 2) -> NoReturn:
    say(message)
    sys.exit(status)


def run(*command: str | Path, cwd: Path = ROOT, env: dict[str, str] | None = None) -> None:
    """Run one step of a set-up or a build, and stop if it fails. The step prints its own reason."""
    status = subprocess.call(command, cwd=cwd, env=env, stdout=sys.stderr)
    if status:
        stop(f"This step failed with status {status}: {subprocess.list2cmdline(command)}", 1)


def environment(folder: Path, *requirements: str, python: Path | None = None) -> Path:
    """A virtual environment's folder of programs. pip runs again only when setup.cfg changes or the checkout moves."""
    programs = folder / ("Scripts" if sys.platform == "win32" else "bin")
    made = _stamp(folder, "made", str(ROOT), str(python or sys.version))
    if not made.exists():
        say(f"Making a virtual environment in {folder}")
        run(python or sys.executable, "-m", "venv", "--clear", folder)
        made.touch()
    filled = _stamp(folder, "filled", (ROOT / "setup.cfg").read_text(encoding="utf-8"), *requirements)
    if not filled.exists():
        say(f"Installing into {folder}")
        run(programs / "python", "-m", "pip", "install", "--quiet", "--disable-pip-version-check", *requirements)
        filled.touch()
    return programs


def game_environment(extras: str = "") -> Path:
    """The checkout itself, installed in .venv."""
    return environment(ROOT / ".venv", "--editable", f".{extras}")


def build_wheel(programs: Path, folder: Path) -> Path:
    shutil.rmtree(ROOT / "build/lib", ignore_errors=True)  # setuptools would ship files that have since been deleted
    run(programs / "python", "-m", "pip", "wheel", "--quiet", "--no-deps", "--wheel-dir", folder, ROOT)
    return next(folder.glob("*.whl"))


def sha256(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()


def _stamp(folder: Path, step: str, *inputs: str) -> Path:
    return folder / f".{step}-{hashlib.sha256(repr(inputs).encode()).hexdigest()[:16]}"


def require(needs: dict[str, str]) -> None:
    """On Linux, install the missing system packages if that needs no password; otherwise stop with the line to run."""
    missing = [name for name in needs if not _is_present(name)]
    if not missing:
        return
    packages = " ".join(needs[name] for name in missing).split()
    if not shutil.which("apt-get"):
        stop(f"Install {', '.join(missing)} and run this again. Debian's names for them are: {' '.join(packages)}")
    install = ["apt-get", "install", "-y", "-qq", "--no-install-recommends", *packages]
    as_root = [] if sys.platform == "win32" or os.getuid() == 0 else ["sudo", "-n"]
    if as_root and not (shutil.which("sudo") and subprocess.call([*as_root, "true"], stderr=subprocess.DEVNULL) == 0):
        stop(f"Run this, then try again:\n    sudo {' '.join(install)}")
    say(f"Installing {' '.join(packages)}")
    # One unreachable third-party source fails the update, and need not stop the install.
    subprocess.call([*as_root, "apt-get", "update", "-qq"], stdout=sys.stderr)
    run(*as_root, "env", "DEBIAN_FRONTEND=noninteractive", *install)


def _is_present(name: str) -> bool:
    return bool(ctypes.util.find_library(name.removeprefix("lib")) if name.startswith("lib") else shutil.which(name))
