"""Chooses and fetches the wheels that a package is frozen from. Standard library only."""

import configparser
import re
import sys
import zipfile
from importlib.resources.abc import Traversable
from pathlib import Path

from toolbox import ROOT, run

DESKTOP_NUMPY = "numpy==1.26.4"  # later ones call functions that Wine 8 lacks; it has no wheels after Python 3.12
ANDROID_NUMPY = "numpy==2.6.0"  # the first with wheels for Android
STABLE_PANDA3D = "panda3d>=1.10.15,<1.11"
ANDROID_PANDA3D = "panda3d>=1.11.0.dev0,<1.12"
COMPILED = ("panda3d", "numpy", "pysdl2_dll")
DESKTOP_ONLY = ("pysdl2", "pysdl2_dll")  # an environment marker would be judged by the building machine
UNUSED = ("fontpkg",)  # the font's wheel asks for it, and never imports it
EXTRAS = ["latebrake.env", "gymnasium"]
NOT_THE_GAME = [*EXTRAS, "latebrake.models", "latebrake.__main__"]
SDL_LIBRARY = re.compile(r"sdl2dll/dll/(libSDL2-2\.0\.so|SDL2\.dll|SDL2\.framework/Versions/A/SDL2)")
ANDROID_SUFFIX = re.compile(r"\.cpython-\d+-\w+-linux-android\.so$")


def project(requirement: str) -> str:
    """`PySDL2-dll>=2` is `pysdl2_dll`."""
    return re.split(r"[^\w.-]", requirement)[0].lower().replace("-", "_")


def project_of(wheel: Path) -> str:
    return project(wheel.name.split("-")[0])


def dependencies(*, android: bool) -> list[str]:
    """The game's own, with no extras."""
    config = configparser.ConfigParser(interpolation=None)
    config.read(ROOT / "setup.cfg", encoding="utf-8")
    lines = config["options"]["install_requires"].strip().splitlines()
    return [line for line in lines if not (android and project(line) in DESKTOP_ONLY)]


def pinned(requirements: list[str], *pins: str) -> list[str]:
    """Each pin replaces its project's line: pip would judge that line alone, and so refuse a development build."""
    return [line for line in requirements if project(line) not in map(project, pins)] + list(pins)


def fetch(requirements: list[str], platforms: list[str], folder: Path) -> list[Path]:
    """Wheels for this Python. All but `COMPILED` are pure: the freezer cannot see what compiled code imports."""
    _download(folder, platforms, *requirements)
    for wheel in list(folder.glob("*.whl")):
        if project_of(wheel) in UNUSED:
            wheel.unlink()
        elif project_of(wheel) not in COMPILED and not wheel.name.endswith("-none-any.whl"):
            wheel.unlink()
            _download(folder, ["any"], "--no-deps", "==".join(wheel.name.split("-")[:2]))
        elif "-android_" in wheel.name:
            shorten_suffixes(wheel)
    return sorted(folder.glob("*.whl"))


def _download(folder: Path, platforms: list[str], *arguments: str) -> None:
    options = ["--quiet", "--only-binary=:all:", f"--dest={folder}", *(f"--platform={tag}" for tag in platforms)]
    run(sys.executable, "-m", "pip", "download", *options, *arguments)


def shorten_suffixes(wheel: Path) -> None:
    """Panda3D's freezer does not know Android's suffix for a compiled module, and would leave the module out."""
    shortened = wheel.with_suffix(".zip")
    with zipfile.ZipFile(wheel) as source, zipfile.ZipFile(shortened, "w") as target:
        for name in source.namelist():
            target.writestr(ANDROID_SUFFIX.sub(".so", name), source.read(name))
    shortened.replace(wheel)


def extract_sdl(wheel: Path, folder: Path) -> None:
    """SDL alone, without the libraries for pictures, fonts and music that come with it."""
    with zipfile.ZipFile(wheel) as archive:
        (match,) = filter(None, map(SDL_LIBRARY.fullmatch, archive.namelist()))
        (folder / match[1]).parent.mkdir(parents=True)
        (folder / match[1]).write_bytes(archive.read(match[0]))


def game_modules(wheel: Path) -> list[str]:
    """Every module of the game, since the freezer misses one that is imported by its name in a string."""
    with zipfile.ZipFile(wheel) as archive:
        files = [name for name in archive.namelist() if name.endswith(".py")]
    names = [name.removesuffix(".py").removesuffix("/__init__").replace("/", ".") for name in files]
    return [name for name in names if ".".join(name.split(".")[:2]) not in NOT_THE_GAME]


def data_lacking(wheel: Path, data: Traversable) -> list[str]:
    """The data files of the game's wheel that a package's `data` does not hold as they are."""
    with zipfile.ZipFile(wheel) as archive:
        names = [name for name in archive.namelist() if name.startswith("latebrake/") and not name.endswith(".py")]
        return [
            name for name in names if not (data / name).is_file() or (data / name).read_bytes() != archive.read(name)
        ]
