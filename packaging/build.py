"""Builds a package that needs no Python, and leaves it in dist/ with its SHA-256."""

import argparse
import os
import shutil
import subprocess
import sys
from pathlib import Path

import android_bundle
from toolbox import DIST, MESA, ROOT, XVFB, build_wheel, environment, require, run, say, sha256, stop
from wheels import ANDROID_PANDA3D, DESKTOP_NUMPY, STABLE_PANDA3D

SETUPTOOLS = "setuptools>=70.1"
CHECKABLE = {  # the machines that can check a target
    "windows": ("linux", "win32"),
    "linux": ("linux",),
    "macos": ("darwin",),
    "android": ("linux",),
}


def desktop(target: str, with_check: bool) -> int:
    if sys.version_info[:2] not in ((3, 11), (3, 12)):
        stop(f"Desktop packages freeze the Python that builds them, with {DESKTOP_NUMPY}: use Python 3.11 or 3.12.")
    if target == "windows":
        require({"makensis": "nsis"})
    tools = environment(ROOT / "build/tools", STABLE_PANDA3D, SETUPTOOLS, DESKTOP_NUMPY)
    packages = [publish(package) for package in freeze(target, tools)]
    return check(target, tools, packages) if with_check else 0


def android(wheels: Path | None) -> None:
    missing = android_bundle.what_to_fetch(wheels)
    if missing or not wheels:
        stop(
            "An Android bundle needs Panda3D's development wheels. Put them in a folder and pass --wheels FOLDER.\n"
            + "".join(f"  missing: {line}\n" for line in missing)
            + "docs/making/packaging.md says where to find them. `--check` alone needs none."
        )
    python = android_bundle.find_python()
    os.environ["PIP_FIND_LINKS"] = wheels.resolve().as_uri()
    tools = environment(ROOT / "build/android-tools", ANDROID_PANDA3D, SETUPTOOLS, "protobuf", python=python)
    for package in freeze("android", tools, *android_bundle.abis_in(wheels)):
        publish(package)


def check_android() -> int:
    """What it freezes runs only on Linux and is of no use to a player, so it stays in build/."""
    if not shutil.which("dpkg"):
        stop("Android's check needs Debian, for its arm64 packages.")
    python = android_bundle.find_python()
    tools = environment(ROOT / "build/android-check-tools", STABLE_PANDA3D, SETUPTOOLS, "numpy", python=python)
    return check("android", tools, freeze(android_bundle.ON_LINUX, tools))


def freeze(target: str, tools: Path, *abis: str) -> list[Path]:
    """Freeze the game's own wheel, so that setup.cfg's lists of files and dependencies serve the packages too."""
    work = ROOT / "build" / target
    shutil.rmtree(work, ignore_errors=True)
    build_wheel(tools, work)
    run(tools / "python", ROOT / "packaging/freeze.py", target, work, *abis)
    packages = sorted((work / "packages").iterdir())
    if not packages:
        stop("bdist_apps made no package; its output above says why.", 1)
    return packages


def publish(built: Path) -> Path:
    DIST.mkdir(exist_ok=True)
    package = built.replace(DIST / built.name)
    package.with_name(f"{package.name}.sha256").write_bytes(f"{sha256(package)}  {package.name}\n".encode())
    say(f"{package}: {package.stat().st_size / 1e6:.1f} MB")
    return package


def check(target: str, tools: Path, packages: list[Path]) -> int:
    display: list[str] = []
    if sys.platform == "linux":
        require(MESA | XVFB | ({"wine": "wine wine64"} if target == "windows" else {}))
        display = ["xvfb-run", "--auto-servernum", "--server-args=-screen 0 1920x1080x24 -noreset"]
    script = ROOT / "packaging/qualify.py"
    return subprocess.call([*display, tools / "python", script, target, sys.executable, *packages])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("target", choices=CHECKABLE)
    parser.add_argument("--check", action="store_true", help="then unpack the package, run QA with it and draw frames")
    parser.add_argument("--wheels", type=Path, metavar="FOLDER", help="for android: Panda3D's development wheels")
    arguments = parser.parse_args()
    target = arguments.target
    if arguments.check and sys.platform not in CHECKABLE[target]:
        stop(f"This machine cannot check the {target} package. Leave out --check.")
    if target != "android":
        sys.exit(desktop(target, arguments.check))
    if arguments.wheels or not arguments.check:
        android(arguments.wheels)
    if arguments.check:
        sys.exit(check_android())


if __name__ == "__main__":
    main()
