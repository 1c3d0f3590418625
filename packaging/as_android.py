"""Runs the Android launcher on Linux, in the surroundings that Panda3D's activity gives it. For Android's check.

ANDROID_ASSETS names the folder that stands in for the APK's assets, and ANDROID_PRC may hold settings for the engine.
"""

import builtins
import os
import platform
import sys

from panda3d.core import Filename, VirtualFileSystem, load_prc_file_data

machine = platform.machine()  # Python keeps the answer, and would otherwise ask Android's C library
load_prc_file_data("", os.environ.get("ANDROID_PRC", ""))
VirtualFileSystem.get_global_ptr().mount(Filename.from_os_specific(os.environ["ANDROID_ASSETS"]), "/android_asset", 0)
vars(sys).update(platform="android", getandroidapilevel=lambda: 24, frozen=True)
try:
    import launch_android  # noqa: F401
finally:
    if base := getattr(builtins, "base", None):
        print(f"Drawn on {machine}, {base.win.gsg.driver_version}")
