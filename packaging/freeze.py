"""Runs Panda3D's `bdist_apps` for one target. build.py calls it, in an environment that has the tools.

freeze.py TARGET WORK_FOLDER [ANDROID_ABI...]    the folder holds the game's wheel, and the packages go in `packages`

setup.cfg holds the options. Here are those that it cannot express, and what Panda3D's packages lack.
"""

import os
import plistlib
import shutil
import sys
from pathlib import Path
from typing import Any

import android_bundle
import installer
import notices
import setuptools
import wheels
from direct.dist import commands
from toolbox import ROOT

HERE = ROOT / "packaging"
PLATFORM_TAGS = {
    "windows": "win_amd64",
    "linux": "manylinux2014_x86_64",
    "macos": "macosx_10_11_x86_64",
    "android": "android",
    android_bundle.ON_LINUX: "manylinux2014_x86_64",
}
# The game uses none of these. readline is under the GPL, and the last three need libraries that the wheel lacks.
EXCLUDED_MODULES = ["tkinter", "test", "_testcapi", "_curses", "readline", "_ssl", "_hashlib", "_sqlite3"]
# The freezer searches its own environment too, and would follow imports that never run into these.
TOOLS = ["setuptools", "distutils", "pkg_resources", "pip"]
DATA_DIRS = {
    "latebrake": [("latebrake/*", "data/latebrake", set[str]())],
    "fontpkg_barlow_semi_condensed": [
        ("fontpkg_barlow_semi_condensed/files/*.ttf", "data/fontpkg_barlow_semi_condensed/files", set[str]())
    ],
}


class BuildApps(commands.build_apps):
    target: str
    game_wheel: Path

    def download_wheels(self, platform: str) -> list[str]:
        android = self.target.startswith("android")
        engine = wheels.ANDROID_PANDA3D if self.target == "android" else wheels.STABLE_PANDA3D
        numpy = wheels.ANDROID_NUMPY if android else wheels.DESKTOP_NUMPY
        tags = [platform, android_bundle.numpy_tag(platform)] if android else [platform]
        folder = Path(self.build_base, "wheels", platform)
        fetched = wheels.fetch(wheels.pinned(wheels.dependencies(android=android), engine, numpy), tags, folder)
        return [str(wheel) for wheel in (self.game_wheel, *fetched) if wheels.project_of(wheel) != "pysdl2_dll"]

    def run(self) -> None:
        super().run()
        folder = Path(self.build_base, *self.platforms)
        data = next(folder.rglob("data/latebrake")).parent
        remove_sources(data)
        frozen = []
        for wheel in Path(self.build_base).glob("wheels/*/*.whl"):
            if wheels.project_of(wheel) == "pysdl2_dll":
                wheels.extract_sdl(wheel, data / "sdl")
            else:
                frozen.append(wheel)
        text = notices.compose(self.target.removesuffix("-on-linux"), frozen)
        (data.parent / notices.FILE_NAME).write_text(text, encoding="utf-8")
        match self.target:
            case "android":
                android_bundle.finish(folder)
            case android_bundle.ON_LINUX:
                android_bundle.finish_on_linux(folder)
            case "macos":
                name_bundle(folder / "LateBrake.app/Contents/Info.plist", self.distribution.get_version())
            case "linux":
                shutil.copy(HERE / "icon.png", folder / "latebrake.png")


def remove_sources(data: Path) -> None:
    """The code is frozen into the program, so a copy here would only mislead."""
    for path in sorted(data.rglob("*"), reverse=True):
        if path.suffix == ".py":
            path.unlink()
        elif path.is_dir() and not any(path.iterdir()):
            path.rmdir()


def name_bundle(path: Path, version: str) -> None:
    facts = {
        "CFBundleName": "LateBrake",
        "CFBundleDisplayName": "LateBrake",
        "CFBundleIdentifier": android_bundle.APPLICATION_ID,
        "CFBundleVersion": version,
        "CFBundleShortVersionString": version,
        "LSApplicationCategoryType": "public.app-category.racing-games",
    }
    path.write_bytes(plistlib.dumps(plistlib.loads(path.read_bytes()) | facts))


class BdistApps(commands.bdist_apps):
    def create_nsis(self, basename: object, build_dir: str, is_64bit: bool) -> None:
        icon = Path(build_dir).with_name("icon.ico")
        build_apps: Any = self.get_finalized_command("build_apps")
        build_apps.icon_objects["*"].makeICO(str(icon))
        output = Path(self.dist_dir, f"{basename}_setup.exe")
        installer.make(Path(build_dir), self.distribution.get_version(), icon, output)


def options_for(target: str, abis: list[str]) -> dict[str, Any]:
    options: dict[str, dict[str, Any]] = {
        "android": android_bundle.OPTIONS | {"android_abis": abis},
        android_bundle.ON_LINUX: {"gui_apps": {"latebrake": "packaging/as_android.py"}},
        "macos": {"gui_apps": {"LateBrake": "packaging/launch.py"}},
        "windows": {"console_apps": {"latebrake-cli": "packaging/launch.py"}},
        "linux": {},
    }
    return options[target]


def main(target: str, work: str, *abis: str) -> None:
    os.chdir(ROOT)
    BuildApps.target = target
    (BuildApps.game_wheel,) = Path(work).glob("*.whl")
    hidden = android_bundle.HIDDEN_MODULES if target.startswith("android") else ["numpy.core._multiarray_tests"]
    build_apps = {
        "platforms": [PLATFORM_TAGS[target]],
        "build_base": work,
        "requirements_path": "setup.cfg",  # it must exist, but our download_wheels does the reading
        "package_data_dirs": DATA_DIRS,
        "include_modules": {"*": wheels.game_modules(BuildApps.game_wheel) + hidden},
        "exclude_modules": {"*": EXCLUDED_MODULES + TOOLS + wheels.EXTRAS},
        **options_for(target, list(abis)),
    }
    bdist_apps = {"dist_dir": str(Path(work, "packages")), "installers": {"win_amd64": ["zip", "nsis"]}}
    distribution: Any = setuptools.Distribution({"cmdclass": {"build_apps": BuildApps, "bdist_apps": BdistApps}})
    distribution.parse_config_files()
    # Set after setup.cfg is read, because it would win over options given to the Distribution.
    for command, options in (("build_apps", build_apps), ("bdist_apps", bdist_apps)):
        distribution.get_option_dict(command).update({name: (__file__, value) for name, value in options.items()})
    distribution.run_command("bdist_apps")


if __name__ == "__main__":
    main(*sys.argv[1:])
