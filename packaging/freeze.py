"""Runs Panda3D's `bdist_apps` for one platform tag. build.py calls it, in an environment that has the tools.

setup.cfg holds the options. Here are those that it cannot express, and what Panda3D's packages lack.
"""

import os
import plistlib
import shutil
import subprocess
import sys
import sysconfig
import zipfile
from pathlib import Path, PureWindowsPath
from typing import Any

import android_bundle
import setuptools
from direct.dist import commands
from toolbox import ROOT

HERE = ROOT / "packaging"
# The game uses none of these. readline is under the GPL, and the last three need libraries that the wheel lacks.
EXCLUDED_MODULES = ["tkinter", "test", "_testcapi", "_curses", "readline", "_ssl", "_hashlib", "_sqlite3"]
DATA_DIRS = {
    "latebrake": [("latebrake/*", "data/latebrake", set[str]())],
    "fontpkg_barlow_semi_condensed": [
        ("fontpkg_barlow_semi_condensed/files/*.ttf", "data/fontpkg_barlow_semi_condensed/files", set[str]())
    ],
}


def notices(wheels: list[Path]) -> str:
    """Our summary, then Python's licence and each one that a frozen wheel carries."""
    python = [Path(sysconfig.get_path("stdlib"), "LICENSE.txt"), Path(sys.base_prefix, "LICENSE.txt")]
    texts = {"Python": next(filter(Path.exists, python)).read_text(encoding="utf-8")}
    for wheel in wheels:
        with zipfile.ZipFile(wheel) as archive:
            for name in archive.namelist():
                if ".dist-info/" in name and any(word in Path(name).name.upper() for word in ("LICEN", "COPYING")):
                    texts[name.replace(".dist-info", "")] = archive.read(name).decode(errors="replace")
    parts = [f"{'=' * 79}\n{title}\n\n{text}" for title, text in texts.items()]
    return "\n".join([(HERE / "notices.txt").read_text(encoding="utf-8"), *parts])


class BuildApps(commands.build_apps):
    def run(self) -> None:
        super().run()
        (platform,) = self.platforms
        folder = Path(self.build_base, platform)
        wheels = sorted(Path(self.build_base, "__whl_cache__").glob("*/*.whl"))
        data = next(folder.rglob("data/latebrake")).parent
        remove_sources(data)
        (data.parent / "THIRD-PARTY-NOTICES.txt").write_text(notices(wheels), encoding="utf-8")
        if platform == "android":
            android_bundle.finish(folder)
        elif platform.startswith("macosx"):
            name_bundle(folder / "LateBrake.app/Contents/Info.plist", self.distribution.get_version())
        elif platform.startswith("manylinux"):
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
        """Panda3D's own installer is 32-bit, links the console program, and uninstalls by deleting the whole folder."""
        source = Path(build_dir)
        icon, removals = source.with_name("icon.ico"), source.with_name("removals.nsh")
        build_apps: Any = self.get_finalized_command("build_apps")
        build_apps.icon_objects["*"].makeICO(str(icon))
        lines = [
            f'{"RMDir" if path.is_dir() else "Delete"} "$INSTDIR\\{PureWindowsPath(path.relative_to(source))}"\n'
            for path in sorted(source.rglob("*"), reverse=True)
        ]
        removals.write_text("".join(lines), encoding="utf-8")
        values = {
            "VERSION": self.distribution.get_version(),
            "SOURCE": source / "*",
            "ICON": icon,
            "REMOVALS": removals,
            "OUTPUT": Path(self.dist_dir, f"{basename}_setup.exe"),
        }
        defines = [f"-D{name}={value}" for name, value in values.items()]
        subprocess.run(["makensis", "-V2", *defines, HERE / "installer.nsi"], check=True)


def options_for(platform: str) -> dict[str, Any]:
    if platform == "android":
        return android_bundle.OPTIONS
    if platform.startswith("macosx"):
        return {"gui_apps": {"LateBrake": "packaging/launch.py"}}
    if platform.startswith("win"):
        return {"console_apps": {"latebrake-cli": "packaging/launch.py"}}
    return {}


def main(platform: str, work: str) -> None:
    os.chdir(ROOT)
    build_apps = {
        "platforms": [platform],
        "build_base": work,
        "requirements_path": str(Path(work, "requirements.txt")),
        "package_data_dirs": DATA_DIRS,
        "exclude_modules": {"*": EXCLUDED_MODULES},
        **options_for(platform),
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
