"""Where the game keeps what it ships and what its user stores."""

import os
import sys
from pathlib import Path
from types import ModuleType

import platformdirs

import latebrake


def user_folder() -> Path:
    """The folder of the profile, settings, ghosts, imported circuits and logs. It may not exist yet."""
    return Path(os.environ.get("LATEBRAKE_HOME") or platformdirs.user_data_path("LateBrake", appauthor=False))


def cache_folder() -> Path:
    """For what can be worked out again. It may not exist yet."""
    if os.environ.get("LATEBRAKE_HOME"):
        return user_folder() / "cache"
    return platformdirs.user_cache_path("LateBrake", appauthor=False)


def shipped(name: str) -> Path:
    """A data file or folder of the game, by its path in the package: `models/kestrel.glb`."""
    package = folder_of(latebrake)
    # A wheel holds models/ and shaders/ inside the package; a checkout holds them beside game/.
    installed = package / name
    return installed if installed.exists() else package.parents[1] / name


def folder_of(package: ModuleType) -> Path:
    """Where a top-level package's files are. A frozen program has the code inside it, and the files apart."""
    return frozen_data() / package.__name__ if hasattr(sys, "frozen") else Path(package.__path__[0]).resolve()


def frozen_data() -> Path:
    if sys.platform == "android":
        return user_folder() / "data"  # unpacked there at launch, because Python cannot open files inside an APK
    beside = Path(sys.executable).resolve().parent
    return (beside.parent / "Resources" if sys.platform == "darwin" else beside) / "data"
