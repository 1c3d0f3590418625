"""`build.py --check`: uses a built package as a player and a tester would, and writes the receipt.

qualify.py TARGET PYTHON PACKAGE...    needs a display, Panda3D and numpy, which build.py supplies, with its own PYTHON
"""

import json
import math
import os
import platform
import re
import shutil
import subprocess
import sys
import tempfile
import time
import zipfile
from importlib.resources.abc import Traversable
from pathlib import Path
from typing import IO

import frames
import installer
import notices
import wheels
from android_bundle import ON_LINUX
from toolbox import AWKWARD_NAME, DIST, ROOT, SCENERY_READY, say, sha256, stop

MAX_BYTES = 70_000_000
PATIENCE_S = 900
PROGRAMS = {  # the game and its command line, inside a package
    "linux": ("latebrake", "latebrake"),
    "windows": ("latebrake.exe", "latebrake-cli.exe"),
    "macos": ("LateBrake.app/Contents/MacOS/LateBrake",) * 2,
    "android": ("latebrake", "latebrake"),
}
ENCODINGS = ("utf-8", "utf-16", "windows-1252")


class Qualification:
    def __init__(self, target: str, folder: Path) -> None:
        self.target = target
        self.game, self.command_line = PROGRAMS[target]
        self.folder = folder
        self.out = DIST / f"check-{target}"
        self.checks: dict[str, bool] = {}
        self.under_wine = target == "windows" and sys.platform != "win32"
        self.prefix = [str(shutil.which("wine"))] if self.under_wine else []
        ours = ("PYTHON", "VIRTUAL", "PYSDL")
        inherited = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
        self.env = inherited | {"ALSOFT_DRIVERS": "null"}
        if self.under_wine:
            self.env |= {"WINEPREFIX": str(ROOT / "build/wine"), "WINEDEBUG": "-all", "LC_ALL": "C.UTF-8"}
            # Or Wine would offer to download Mono and Gecko, and put the installed game in this user's own menus.
            self.env["WINEDLLOVERRIDES"] = "mscoree,mshtml,winemenubuilder.exe="
        else:
            self.env["PATH"] = ""  # so there is no Python to find
        self.env["LATEBRAKE_HOME"] = self.native(folder / "home")
        if target == "android":  # what the activity supplies
            self.env |= {"XDG_DATA_HOME": str(folder / "home"), "LC_ALL": "C.UTF-8"}
            self.env["ANDROID_ASSETS"] = str(folder / "latebrake")
        (folder / "home").mkdir()
        shutil.rmtree(self.out, ignore_errors=True)
        self.out.mkdir(parents=True)

    def native(self, path: Path) -> str:
        return "Z:" + str(path).replace("/", "\\") if self.under_wine else str(path)

    def note(self, check: str, passed: object, detail: str = "") -> None:
        self.checks[check] = bool(passed)
        say(f"ok      {check}" if passed else f"FAILED  {check}\n{detail}")

    def start(self, program: Path, *arguments: str, output: IO[str] | None = None) -> subprocess.Popen[str]:
        # A frozen Python under Wine crashes if its output is a file, so there it is always a pipe.
        return subprocess.Popen(
            [*self.prefix, program, *arguments],
            cwd=self.folder,
            env=self.env,
            stdin=subprocess.PIPE,
            stdout=output or subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
        )

    def run(self, check: str, program: Path, *arguments: str, expect: str = "") -> None:
        with self.start(program, *arguments) as process:
            try:
                output = process.communicate(timeout=PATIENCE_S)[0]
            except subprocess.TimeoutExpired:
                process.kill()
                process.wait()
                output = f"It had not ended after {PATIENCE_S} s."
        self.record(check, output)
        self.note(check, process.returncode == 0 and expect in output and "Traceback" not in output, output[-2000:])

    def record(self, check: str, output: str) -> None:
        with (self.out / "output.txt").open("a", encoding="utf-8") as transcript:
            transcript.write(f"== {check}\n{output}\n")

    def use(self, installed: Path) -> None:
        cli, report = installed / self.command_line, self.out / "qa"
        self.read_notices(installed)
        self.find_data(installed)
        self.run("explains itself", cli, "--help", expect="racing game")
        self.run("passes the QA suite", cli, "qa", "--out", self.native(report))
        replay = f"{AWKWARD_NAME}.replay"
        self.run("records a race", cli, "race", "--headless", "--circuit", "harbour", "--laps", "1", "--record", replay)
        self.run("verifies the recording", cli, "replay", replay, "--verify")
        self.run("measures itself, through ctypes", cli, "bench", "--headless", "--seconds", "1")
        self.read_circuits(cli)
        self.find_sdl(installed)
        for tier in ("low",) if self.target == "android" else ("low", "high"):
            frame = self.out / f"{tier}.png"
            options = ["--quality", tier, "--screenshot", self.native(frame), "--at", "0"]
            self.run(f"draws the scenery on {tier}", cli, "race", *options, expect=SCENERY_READY)
            faults = frames.faults(frames.read(frame)) if frame.exists() else ["there is no frame"]
            self.note(f"has the right pixels on {tier}", not faults, "; ".join(faults))
        self.open_game("opens the game and keeps a log", installed)

    def read_notices(self, installed: Path) -> None:
        shipped = "".join(path.read_text(encoding="utf-8") for path in installed.rglob(notices.FILE_NAME))
        lacking = [name for name, text in notices.kept_texts(self.target).items() if text not in shipped]
        self.note("has the licence texts", not lacking, f"it lacks those of {lacking}")

    def find_data(self, installed: Path) -> None:
        if self.target == "android":
            data: Traversable = zipfile.Path(installed / "data.zip")
        else:
            data = next(installed.rglob("data/latebrake")).parent
        (wheel,) = work_folder(self.target).glob("*.whl")
        lacking = wheels.data_lacking(wheel, data)
        self.note("has every data file of the game", not lacking, f"it lacks {lacking}")

    def read_circuits(self, cli: Path) -> None:
        """A ring of 1,257 m, under a title that is not ASCII."""
        angles = [math.tau * step / 100 for step in range(100)]
        rows = [f"{200 * math.cos(angle):.2f},{200 * math.sin(angle):.2f}" for angle in angles]
        for encoding in ENCODINGS:
            path = self.folder / f"{encoding}.csv"
            path.write_text("\n".join(["# Übungsstrecke Süd", "x_m,y_m", *rows]), encoding=encoding)
            self.run(f"reads a circuit in {encoding}", cli, "circuit", "check", path.name, "--json", expect=": 1256.")
        ring = [(0.0018087 * math.sin(angle), 9 + 0.0017966 * math.cos(angle)) for angle in angles]
        points = "".join(f'<rtept lat="{latitude:.8f}" lon="{longitude:.8f}"/>' for latitude, longitude in ring)
        (self.folder / "map.gpx").write_text(f'<gpx version="1.1"><rte>{points}</rte></gpx>', encoding="utf-8")
        self.run("reads a map", cli, "circuit", "check", "map.gpx", "--json", expect=": 1256.")

    def find_sdl(self, installed: Path) -> None:
        libraries = [path for path in installed.rglob("*SDL*") if path.is_file()]
        if self.target == "android":
            is_frozen = b"sdl2.gamecontroller" in (installed / self.game).read_bytes()
            self.note("has no SDL", not libraries and not is_frozen, f"it has pysdl2, or one of {libraries}")
            return
        self.note("has SDL and none of its add-ons", len(libraries) == 1, f"it has {libraries}")
        # By its version, because pysdl2 would fall back on a copy that this machine has.
        (wheel,) = (wheel for wheel in wheels_of(self.target) if wheel.name.startswith("pysdl2_dll"))
        (version,) = re.findall(r"-(\d+\.\d+\.\d+)", wheel.name)
        self.run("loads its own SDL", installed / self.command_line, "pads", "--json", expect=f'"sdl": "{version}"')

    def draw_through_gles(self, python: str) -> None:
        check = "draws through OpenGL ES on Arm"
        command = [python, str(ROOT / "packaging/check_gles.py")]
        result = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
        self.record(check, result.stdout)
        self.note(check, result.returncode == 0, result.stdout[-2000:])

    def open_game(self, check: str, installed: Path) -> None:
        log = self.folder / "home/latebrake.log"
        text, deadline = "", time.monotonic() + PATIENCE_S
        with (
            log.open("w") as logcat,  # which empties it; the desktop's launcher then writes to it by itself
            self.start(installed / self.game, output=logcat if self.target == "android" else None) as game,
        ):
            while (
                game.poll() is None
                and "SCENERY_" not in text
                and "Traceback" not in text
                and time.monotonic() < deadline
            ):
                time.sleep(3)
                text = log.read_text(encoding="utf-8")
            time.sleep(3)  # it must go on drawing, too
            text = log.read_text(encoding="utf-8")
            self.note(check, game.poll() is None and "SCENERY_READY" in text and "Traceback" not in text, text)
            game.kill()

    def older_installer(self) -> Path:
        """One with a file that this version does not have."""
        source = self.folder.with_name("older") / "files"
        (source / "data/game").mkdir(parents=True)
        (source / "data/game/cups.toml").touch()
        installer.make(source, "0.1.0", ROOT / "build/windows/icon.ico", source.with_name("older.exe"))
        return source.with_name("older.exe")

    def install(self, setup: Path) -> None:
        installed = self.folder.with_name("installed")  # NSIS takes its folder unquoted, so this one has no space
        self.run("installs an older version", self.older_installer(), "/S", f"/D={self.native(installed)}")
        keepsake = installed / "mine.txt"
        keepsake.touch()
        self.run("installs over it", setup, "/S", f"/D={self.native(installed)}")
        self.note("leaves nothing of the older version", not (installed / "data/game").exists())
        self.open_game("opens the installed game", installed)
        self.run("uninstalls", installed / "uninstall.exe", "/S", f"_?={self.native(installed)}")
        left = {path.name for path in installed.iterdir()} - {"uninstall.exe"}  # run in place, it cannot delete itself
        self.note("removes its own files and no others", left == {keepsake.name}, f"left: {left}")


def work_folder(target: str) -> Path:
    return ROOT / "build" / (ON_LINUX if target == "android" else target)


def wheels_of(target: str) -> list[Path]:
    return list(work_folder(target).glob("wheels/*/*.whl"))


def unpack(archive: Path, folder: Path) -> Path:
    if sys.platform == "darwin":
        subprocess.run(["ditto", "-xk", archive, folder], check=True)  # Python's unzip drops the executable bit
    else:
        shutil.unpack_archive(archive, folder)
    return folder / "latebrake"


def main(target: str, python: str, packages: list[Path]) -> None:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        folder = Path(scratch, AWKWARD_NAME)
        folder.mkdir()
        trial = Qualification(target, folder)
        for package in packages:
            trial.note(f"{package.name} is under {MAX_BYTES // 10**6} MB", package.stat().st_size < MAX_BYTES)
            if package.suffix == ".exe":
                trial.install(package)
            else:
                trial.use(unpack(package, folder))
    if target == "android":
        trial.draw_through_gles(python)
    receipt = {
        "passed": all(trial.checks.values()),
        "host": platform.platform() + (" with Wine" if trial.under_wine else ""),
        "python": platform.python_version(),
        "wheels": sorted(wheel.name for wheel in wheels_of(target)),
        "packages": {
            package.name: {"bytes": package.stat().st_size, "sha256": sha256(package)} for package in packages
        },
        "checks": trial.checks,
    }
    (trial.out / "receipt.json").write_text(json.dumps(receipt, indent=2), encoding="utf-8")
    stop(
        f"{'Passed' if receipt['passed'] else 'FAILED'}. The receipt and the frames are in {trial.out}",
        int(not receipt["passed"]),
    )


if __name__ == "__main__":
    main(sys.argv[1], sys.argv[2], [Path(name) for name in sys.argv[3:]])
