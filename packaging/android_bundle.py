"""The Android bundle's configuration, for the `build_apps` of Panda3D 1.11. Standard library only."""

import os
import shutil
import subprocess
import sys
import xml.etree.ElementTree as ET
from pathlib import Path

from toolbox import stop

APPLICATION_ID = "org.latebrake.game"
VERSION_CODE = 1  # a store wants a higher one for each upload
PYTHON = "3.13"
MIN_API_LEVEL = 24
ON_LINUX = "android-on-linux"  # the target that stands in for the bundle in `--check`
ENGINE_WHEELS = {  # by ABI. Phones need the first; the second is for emulators, and is built if its wheel is there.
    "arm64-v8a": "panda3d-1.11*-cp313-cp313-android_arm64.whl",
    "x86_64": "panda3d-1.11*-cp313-cp313-android_x86_64.whl",
}
# numpy's compiled core imports these, where the freezer cannot see it.
HIDDEN_MODULES = [
    f"numpy._core.{name}" for name in ("_dtype_ctypes", "_exceptions", "_internal", "_methods", "_multiarray_tests")
]
# When the wheels lack a library, the freezer only warns, and may take the building machine's own.
VITAL_LIBRARIES = (
    f"libpython{PYTHON}.so",
    "libpandagles2.so",
    "libpy.panda3d.bullet.so",
    "libpy.numpy._core._multiarray_umath.so",
)
ELF_MACHINES = {"arm64-v8a": 183, "x86_64": 62}
NAMESPACE = "http://schemas.android.com/apk/res/android"
OPENGL_ES_3 = "0x00030000"
# Any other change restarts the activity, and so ends the race. Early builds of 1.11 keep only the last flag.
SURVIVED_CHANGES = "keyboard|keyboardHidden|navigation|screenLayout|screenSize|smallestScreenSize|uiMode|orientation"

OPTIONS: dict[str, object] = {
    "application_id": APPLICATION_ID,
    "android_version_code": VERSION_CODE,
    "android_min_sdk_version": MIN_API_LEVEL,
    "android_target_sdk_version": 35,
    "gui_apps": {"latebrake": "packaging/launch_android.py"},
    "plugins": ["pandagles2", "p3openal_audio"],
    "extra_prc_files": ["packaging/android.prc"],
}


def find_python() -> Path:
    """A package gets the standard library and the bytecode of the Python that freezes it."""
    where = f"import sys; assert sys.version.startswith('{PYTHON}.'); print(sys.executable)"
    env = os.environ | {"PYENV_VERSION": PYTHON, "PYTHONUTF8": "1"}  # pyenv's shim runs only a chosen version
    commands = ([sys.executable], [f"python{PYTHON}"], ["py", f"-{PYTHON}"])
    answers = (
        subprocess.run([*command, "-c", where], env=env, capture_output=True, encoding="utf-8").stdout.strip()
        for command in commands
        if shutil.which(command[0])
    )
    path = next(filter(None, answers), None)
    if not path:
        stop(
            f"Android needs Python {PYTHON}, and there is no python{PYTHON} on the PATH. Install it from python.org,\n"
            f"or with `uv python install {PYTHON}`, `pyenv install {PYTHON}` or `conda install python={PYTHON}`."
        )
    return Path(path)


def abis_in(wheels: Path) -> list[str]:
    return [abi for abi, pattern in ENGINE_WHEELS.items() if any(wheels.glob(pattern))]


def what_to_fetch(wheels: Path | None) -> list[str]:
    """The wheels of Panda3D that a build needs and this folder lacks."""
    for_this_machine = "panda3d-1.11*-cp313-cp313-[!a]*.whl"
    names = {
        ENGINE_WHEELS["arm64-v8a"]: ENGINE_WHEELS["arm64-v8a"],
        for_this_machine: for_this_machine.replace("[!a]*", "<this machine's platform>"),
    }
    return [name for pattern, name in names.items() if not (wheels and any(wheels.glob(pattern)))]


def numpy_tag(platform: str) -> str:
    """numpy's name for a platform of Panda3D's."""
    if platform.startswith("android"):
        return f"android_{MIN_API_LEVEL}_{'arm64_v8a' if 'arm64' in platform else 'x86_64'}"
    return "manylinux_2_28_x86_64"


def finish(folder: Path) -> None:
    """Complete what `build_apps` has laid out, before `bdist_apps` compiles it."""
    vital = [abi / name for abi in folder.glob("lib/*") for name in VITAL_LIBRARIES]
    missing = [path for path in vital if not is_built_for(path.parent.name, path)]
    if missing:
        lines = "".join(f"\n  {path}" for path in missing)
        stop(f"The bundle could not start, because these are missing or for another processor:{lines}", 1)
    pack_data(folder / "assets")
    complete_manifest(folder / "AndroidManifest.xml")


def is_built_for(abi: str, library: Path) -> bool:
    return library.exists() and int.from_bytes(library.read_bytes()[18:20], "little") == ELF_MACHINES[abi]


def finish_on_linux(folder: Path) -> None:
    pack_data(folder)
    # On Android `ctypes` opens this library. Here Python is inside the program, so any library will do.
    shutil.copy(next(folder.glob("libp3dtool.so*")), folder / f"libpython{PYTHON}.so")


def pack_data(assets: Path) -> None:
    """Make the game's files one asset, which launch_android.py unpacks."""
    shutil.make_archive(str(assets / "data"), "zip", assets / "data")
    shutil.rmtree(assets / "data")


def complete_manifest(path: Path) -> None:
    """`build_apps` has no options for these."""
    ET.register_namespace("android", NAMESPACE)
    manifest = ET.parse(path)
    attributes = {
        "application": {"label": "LateBrake"},
        "application/activity": {
            "label": "LateBrake",
            "exported": "true",
            "theme": "@android:style/Theme.NoTitleBar.Fullscreen",
            "screenOrientation": "sensorLandscape",
            "configChanges": SURVIVED_CHANGES,
        },
        f"uses-feature[@{{{NAMESPACE}}}glEsVersion]": {"glEsVersion": OPENGL_ES_3},
    }
    for place, values in attributes.items():
        (element,) = manifest.findall(place)
        element.attrib |= {f"{{{NAMESPACE}}}{name}": value for name, value in values.items()}
    manifest.write(path, encoding="utf-8", xml_declaration=True)
