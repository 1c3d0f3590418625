"""Runs the Android launcher on Linux, in the surroundings that Panda3D's activity gives it. For check_gles.py.

as_android.py ASSETS_FOLDER [ARGS]
"""

import builtins
import platform
import runpy
import sys
from pathlib import Path

import numpy  # noqa: F401 - it must load while the platform is still Linux
from panda3d.core import Filename, VirtualFileSystem, load_prc_file, load_prc_file_data

HERE = Path(__file__).parent

load_prc_file(Filename.from_os_specific(str(HERE / "android.prc")))
load_prc_file_data("", "alpha-bits 8")  # OpenGL ES reads back only pixels that have an alpha channel
VirtualFileSystem.get_global_ptr().mount(Filename.from_os_specific(sys.argv.pop(1)), "/android_asset", 0)
vars(sys).update(platform="android", getandroidapilevel=lambda: 24, frozen=True)
try:
    runpy.run_path(str(HERE / "launch_android.py"))
finally:
    if base := getattr(builtins, "base", None):
        print(f"Drawn on {platform.machine()}, {base.win.gsg.driver_version}")
