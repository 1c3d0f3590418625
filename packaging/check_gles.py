"""Draws the game as an Android phone would: Arm code, OpenGL ES, the bundle's launcher and the touch HUD.

It needs Debian. The frame must match the one that desktop OpenGL draws; both are left in dist/check-gles.
"""

import argparse
import os
import shutil
import subprocess
from pathlib import Path

from android_bundle import pack_data
from toolbox import (
    AWKWARD_NAME,
    DIST,
    MESA,
    ROOT,
    SCENERY_READY,
    XVFB,
    build_wheel,
    game_environment,
    require,
    run,
    say,
    stop,
)
from wheels import dependencies

WORK = ROOT / "build/gles"
SYSTEM = ROOT / "build/arm64"
ARM_PACKAGES = ("python3", "libegl1", "libgles2", "libgl1-mesa-dri", "libx11-6")
SHOT = ("race", "--size", "960x540", "--at", "0", "--screenshot")


def arm_system() -> Path:
    """Debian's arm64 Python and Mesa, unpacked into a folder. Nothing is installed on this machine."""
    root, finished = SYSTEM / "root", SYSTEM / "finished"
    if not finished.exists():
        say(f"Fetching an arm64 system into {SYSTEM}")
        for name in ("lists/partial", "archives/partial", "root"):
            (SYSTEM / name).mkdir(parents=True, exist_ok=True)
        (SYSTEM / "status").touch()
        settings = {
            "APT::Architecture": "arm64",
            "APT::Architectures": "arm64",
            "Dir::State": SYSTEM,
            "Dir::State::status": SYSTEM / "status",
            "Dir::Cache": SYSTEM,
        }
        apt = ["apt-get", "-qq", *(f"--option={name}={value}" for name, value in settings.items())]
        subprocess.call([*apt, "update"])  # a third-party source may have no arm64, and need not stop us
        run(*apt, "install", "--yes", "--download-only", "--no-install-recommends", *ARM_PACKAGES)
        for package in (SYSTEM / "archives").glob("*.deb"):
            run("dpkg", "--extract", package, root)
        finished.touch()
    return root


def install_for_arm(programs: Path, root: Path) -> Path:
    site, version = WORK / "site", (root / "usr/bin/python3").readlink().name.removeprefix("python")
    wanted = ["--platform=manylinux2014_aarch64", f"--python-version={version}", "--only-binary=:all:"]
    install: list[str | Path] = [programs / "python", "-m", "pip", "install", "--quiet", "--no-compile", *wanted]
    run(*install, "--target", site, *dependencies(android=True))
    run(*install, "--target", site, "--no-deps", build_wheel(programs, WORK))
    return site


def pack_assets(site: Path) -> Path:
    """The game's files as the bundle holds them."""
    for package in ("latebrake", "fontpkg_barlow_semi_condensed"):
        shutil.copytree(site / package, WORK / "assets/data" / package)
    pack_data(WORK / "assets")
    return WORK / "assets"


def main() -> None:
    argparse.ArgumentParser(description=__doc__).parse_args()
    if not shutil.which("dpkg"):
        stop("This check needs Debian, for its arm64 packages.")
    require(MESA | XVFB | {"qemu-aarch64": "qemu-user"})
    out = DIST / "check-gles"
    for folder in (WORK, out):
        shutil.rmtree(folder, ignore_errors=True)
    files = WORK / AWKWARD_NAME
    for folder in (files, out):
        folder.mkdir(parents=True)
    programs, root = game_environment(), arm_system()
    site = install_for_arm(programs, root)

    desktop = os.environ | {"LATEBRAKE_HOME": str(WORK / "home")}
    run(programs / "latebrake", *SHOT, out / "desktop.png", "--touch", "--quality=low", env=desktop)
    arm_python = ["xvfb-run", "-a", "qemu-aarch64", "-L", str(root), str(root / "usr/bin/python3")]
    surroundings = {
        "PYTHONPATH": str(site),
        "XDG_DATA_HOME": str(files),
        "ALSOFT_DRIVERS": "null",
        "ANDROID_ASSETS": str(pack_assets(site)),
        # OpenGL ES reads back only pixels that have an alpha channel.
        "ANDROID_PRC": (ROOT / "packaging/android.prc").read_text(encoding="utf-8") + "alpha-bits 8",
    }
    phone = subprocess.run(
        [*arm_python, ROOT / "packaging/as_android.py", *SHOT, out / "gles.png"],
        env=os.environ | surroundings,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )
    say(phone.stdout)
    lacking = [line for line in (SCENERY_READY, "aarch64, OpenGL ES 3") if line not in phone.stdout]
    if phone.returncode or lacking or "(error)" in phone.stdout:
        stop(f"FAILED: the game exited with {phone.returncode}, logged an error, or did not log {lacking}", 1)
    run(programs / "python", ROOT / "packaging/frames.py", out / "gles.png", out / "desktop.png")
    say(f"Passed. The frames are in {out}")


if __name__ == "__main__":
    main()
