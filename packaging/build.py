"""Builds a package that needs no Python, and leaves it in dist/ with its SHA-256."""

import argparse
import os
import shutil
import subprocess
import sys
from pathlib import Path

import android_bundle
from toolbox import DIST, MESA, ROOT, XVFB, build_wheel, environment, require, run, say, sha256, stop

PLATFORM_TAGS = {
    "windows": "win_amd64",
    "linux": "manylinux2014_x86_64",
    "macos": "macosx_10_9_x86_64",
    "android": "android",
}
DESKTOP_NUMPY = "numpy==1.26.4"  # the last that Panda3D 1.10 freezes without help; it has no wheels after Python 3.12
CHECKABLE = {("linux", "linux"), ("windows", "linux"), ("windows", "win32"), ("macos", "darwin")}  # target, host


def desktop_tools() -> Path:
    if sys.version_info[:2] not in ((3, 11), (3, 12)):
        stop(f"Desktop packages freeze the Python that builds them, with {DESKTOP_NUMPY}: use Python 3.11 or 3.12.")
    return environment(ROOT / "build/tools", "panda3d>=1.10.15,<1.11", "setuptools>=70.1", DESKTOP_NUMPY)


def android_tools(wheels: Path | None) -> Path:
    missing = android_bundle.what_to_fetch(wheels)
    if missing or not wheels:
        stop(
            "An Android bundle needs wheels that PyPI does not have. Put them in a folder and pass --wheels FOLDER.\n"
            + "".join(f"  missing: {line}\n" for line in missing)
            + "Panda3D's are among its development builds, at https://buildbot.panda3d.org/downloads/.\n"
            "numpy's must be built for Android, and named with the tag above. See docs/packaging.md."
        )
    os.environ["PIP_FIND_LINKS"] = wheels.resolve().as_uri()
    return environment(ROOT / "build/android-tools", "panda3d>=1.11.0.dev0", "setuptools>=70.1", "protobuf")


def build(target: str, tools: Path) -> list[Path]:
    """Freeze the game's own wheel, so that setup.cfg's lists of files and dependencies serve the packages too."""
    work = ROOT / "build" / target
    shutil.rmtree(work, ignore_errors=True)
    wheel = build_wheel(tools, work)
    pins = ["panda3d>=1.11.0.dev0"] if target == "android" else ["panda3d<1.11", DESKTOP_NUMPY]
    (work / "requirements.txt").write_text("\n".join([wheel.as_uri(), *pins]), encoding="utf-8")
    run(
        tools / "python", ROOT / "packaging/freeze.py", PLATFORM_TAGS[target], work, env=os.environ | {"PIP_QUIET": "1"}
    )
    packages = [publish(package) for package in sorted((work / "packages").iterdir())]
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
    display = []
    if sys.platform == "linux":
        require(MESA | XVFB | ({"wine": "wine wine64"} if target == "windows" else {}))
        display = ["xvfb-run", "--auto-servernum", "--server-args=-screen 0 1920x1080x24 -noreset"]
    return subprocess.call([*display, tools / "python", ROOT / "packaging/qualify.py", target, *packages])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("target", choices=PLATFORM_TAGS)
    parser.add_argument("--check", action="store_true", help="then unpack the package, run QA with it and draw frames")
    parser.add_argument("--wheels", type=Path, metavar="FOLDER", help="for android: Panda3D's and numpy's wheels")
    arguments = parser.parse_args()
    target = arguments.target
    if arguments.check and (target, sys.platform) not in CHECKABLE:
        instead = "Run packaging/check_gles.py instead." if target == "android" else "Leave out --check."
        stop(f"This machine cannot run the {target} package. {instead}")
    if target == "windows":
        require({"makensis": "nsis"})
    tools = android_tools(arguments.wheels) if target == "android" else desktop_tools()
    packages = build(target, tools)
    if arguments.check:
        sys.exit(check(target, tools, packages))


if __name__ == "__main__":
    main()
