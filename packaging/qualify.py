"""`build.py --check`: uses a built package as a player and a tester would, and writes the receipt.

qualify.py TARGET PACKAGE...    needs a display, Panda3D and numpy, which build.py supplies
"""

import json
import os
import platform
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import frames
from toolbox import AWKWARD_NAME, DIST, ROOT, SCENERY_READY, say, sha256, stop

MAX_BYTES = 70_000_000
PATIENCE_S = 900
PROGRAMS = {  # the game and its command line, inside a package
    "linux": ("latebrake", "latebrake"),
    "windows": ("latebrake.exe", "latebrake-cli.exe"),
    "macos": ("LateBrake.app/Contents/MacOS/LateBrake",) * 2,
}


class Qualification:
    def __init__(self, target: str, folder: Path) -> None:
        self.game, self.command_line = PROGRAMS[target]
        self.folder = folder
        self.out = DIST / f"check-{target}"
        self.checks: dict[str, bool] = {}
        self.under_wine = target == "windows" and sys.platform != "win32"
        self.prefix = [str(shutil.which("wine"))] if self.under_wine else []
        inherited = {name: value for name, value in os.environ.items() if not name.startswith(("PYTHON", "VIRTUAL"))}
        self.env = inherited | {"ALSOFT_DRIVERS": "null"}
        if self.under_wine:
            self.env |= {"WINEPREFIX": str(ROOT / "build/wine"), "WINEDEBUG": "-all", "LC_ALL": "C.UTF-8"}
            # Or Wine would offer to download Mono and Gecko, and put the installed game in this user's own menus.
            self.env["WINEDLLOVERRIDES"] = "mscoree,mshtml,winemenubuilder.exe="
        else:
            self.env["PATH"] = ""  # so there is no Python to find
        self.env["LATEBRAKE_HOME"] = self.native(folder / "home")
        shutil.rmtree(self.out, ignore_errors=True)
        self.out.mkdir()

    def native(self, path: Path) -> str:
        return "Z:" + str(path).replace("/", "\\") if self.under_wine else str(path)

    def note(self, check: str, passed: object, detail: str = "") -> None:
        self.checks[check] = bool(passed)
        say(f"ok      {check}" if passed else f"FAILED  {check}\n{detail}")

    def start(self, program: Path, *arguments: str) -> subprocess.Popen[str]:
        # A frozen Python under Wine crashes if its output is a file, so it is always a pipe.
        return subprocess.Popen(
            [*self.prefix, program, *arguments],
            cwd=self.folder,
            env=self.env,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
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
        with (self.out / "output.txt").open("a", encoding="utf-8") as transcript:
            transcript.write(f"== {check}\n{output}\n")
        self.note(check, process.returncode == 0 and expect in output and "Traceback" not in output, output[-2000:])

    def use(self, installed: Path) -> None:
        cli, report = installed / self.command_line, self.out / "qa"
        self.note("has third-party notices", any(installed.rglob("THIRD-PARTY-NOTICES.txt")))
        self.run("explains itself", cli, "--help", expect="racing game")
        self.run("passes the QA suite", cli, "qa", "--out", self.native(report))
        replay = f"{AWKWARD_NAME}.replay"
        self.run("records a race", cli, "race", "--headless", "--circuit", "harbour", "--laps", "1", "--record", replay)
        self.run("verifies the recording", cli, "replay", replay, "--verify")
        for tier in ("low", "high"):
            frame = self.out / f"{tier}.png"
            options = ["--quality", tier, "--screenshot", self.native(frame), "--at", "0"]
            self.run(f"draws the scenery on {tier}", cli, "race", *options, expect=SCENERY_READY)
            faults = frames.faults(frames.read(frame)) if frame.exists() else ["there is no frame"]
            self.note(f"has the right pixels on {tier}", not faults, "; ".join(faults))
        self.open_game("opens the game and keeps a log", installed)

    def open_game(self, check: str, installed: Path) -> None:
        log = self.folder / "home/latebrake.log"
        log.unlink(missing_ok=True)
        text, deadline = "", time.monotonic() + PATIENCE_S
        with self.start(installed / self.game) as game:
            while (
                game.poll() is None
                and "SCENERY_" not in text
                and "Traceback" not in text
                and time.monotonic() < deadline
            ):
                time.sleep(3)
                text = log.read_text(encoding="utf-8") if log.exists() else ""
            time.sleep(3)  # it must go on drawing, too
            text = log.read_text(encoding="utf-8") if log.exists() else ""
            self.note(check, game.poll() is None and "SCENERY_READY" in text and "Traceback" not in text, text)
            game.kill()

    def install(self, installer: Path) -> None:
        installed = self.folder.with_name("installed")  # NSIS takes its folder unquoted, so this one has no space
        self.run("installs", installer, "/S", f"/D={self.native(installed)}")
        self.open_game("opens the installed game", installed)
        keepsake = installed / "mine.txt"
        keepsake.touch()
        self.run("uninstalls", installed / "uninstall.exe", "/S", f"_?={self.native(installed)}")
        left = {path.name for path in installed.iterdir()} - {"uninstall.exe"}  # run in place, it cannot delete itself
        self.note("removes its own files and no others", left == {keepsake.name}, f"left: {left}")


def unpack(archive: Path, folder: Path) -> Path:
    if sys.platform == "darwin":
        subprocess.run(["ditto", "-xk", archive, folder], check=True)  # Python's unzip drops the executable bit
    else:
        shutil.unpack_archive(archive, folder)
    return folder / "latebrake"


def main(target: str, packages: list[Path]) -> None:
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
    receipt = {
        "passed": all(trial.checks.values()),
        "host": platform.platform() + (" with Wine" if trial.under_wine else ""),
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
    main(sys.argv[1], [Path(name) for name in sys.argv[2:]])
