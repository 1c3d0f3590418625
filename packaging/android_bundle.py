"""The Android bundle's configuration, for the `build_apps` of Panda3D 1.11. Standard library only."""

import shutil
import sys
import xml.etree.ElementTree as ET
from pathlib import Path

APPLICATION_ID = "org.latebrake.game"
VERSION_CODE = 1  # a store wants a higher one for each upload
PYTHON = (3, 13)
WHEEL_TAGS = {"arm64-v8a": "android_arm64", "x86_64": "android_x86_64"}  # by ABI
NAMESPACE = "http://schemas.android.com/apk/res/android"
OPENGL_ES_3 = "0x00030000"
# Any other change restarts the activity, and so ends the race. Early builds of 1.11 keep only the last flag.
SURVIVED_CHANGES = "keyboard|keyboardHidden|navigation|screenLayout|screenSize|smallestScreenSize|uiMode|orientation"

OPTIONS = {
    "application_id": APPLICATION_ID,
    "android_version_code": VERSION_CODE,
    "android_abis": list(WHEEL_TAGS),
    "android_min_sdk_version": 24,
    "android_target_sdk_version": 35,
    "gui_apps": {"latebrake": "packaging/launch_android.py"},
    "plugins": ["pandagles2", "p3openal_audio"],
    "include_modules": {},  # setup.cfg's are for the desktop's numpy
    "extra_prc_files": ["packaging/android.prc"],
}


def what_to_fetch(wheels: Path | None) -> list[str]:
    """Whatever a build needs that is not here, one line each."""
    python = "cp{}{}".format(*PYTHON)
    present = [path.name for path in wheels.glob("*.whl")] if wheels else []
    names = ("panda3d-1.11*", "numpy-*")
    patterns = [f"{name}-{python}-{python}-{tag}.whl" for name in names for tag in WHEEL_TAGS.values()]
    missing = [pattern for pattern in patterns if not any(Path(name).match(pattern) for name in present)]
    if not any(Path(name).match(f"panda3d-1.11*-{python}-*") and "android" not in name for name in present):
        missing.append(f"panda3d-1.11*-{python}-{python}-<this machine's platform>.whl")
    if sys.version_info[:2] != PYTHON:
        missing.append("Python {}.{}, to run this script".format(*PYTHON))
    return missing


def finish(folder: Path) -> None:
    """Complete what `build_apps` has laid out, before `bdist_apps` compiles it."""
    pack_data(folder / "assets")
    complete_manifest(folder / "AndroidManifest.xml")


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
