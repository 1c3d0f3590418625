"""The entry point of the Android bundle. Output goes to logcat."""

import io
import os
import shutil
import sys
import zipfile
import zlib

import android_sysconfig  # noqa: F401 - before anything imports ctypes
from panda3d.core import Filename, VirtualFileSystem

from latebrake.storage.paths import frozen_data


def unpack_data() -> None:
    """Copy the game's files out of the APK, once for each version of them."""
    packed = VirtualFileSystem.get_global_ptr().read_file(Filename("/android_asset/data.zip"), False)
    folder = frozen_data()
    finished = folder / f"{zlib.crc32(packed):08x}"
    if not finished.exists():
        shutil.rmtree(folder, ignore_errors=True)
        zipfile.ZipFile(io.BytesIO(packed)).extractall(folder)
        finished.touch()


# On Android this is the app's private `files` folder, which needs no permission.
os.environ["LATEBRAKE_HOME"] = Filename.get_user_appdata_directory().to_os_specific()
unpack_data()
sys.argv[0] = "latebrake"

from latebrake import cli  # noqa: E402 - the game reads its files as it is imported

cli.main()
