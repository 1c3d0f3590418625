"""Where the game keeps what it ships and what its user stores."""

import os
from pathlib import Path

import platformdirs


def user_folder() -> Path:
    """The folder of the profile, settings, ghosts, imported circuits and logs. It may not exist yet."""
    return Path(os.environ.get("LATEBRAKE_HOME") or platformdirs.user_data_path("LateBrake", appauthor=False))


def shipped(name: str) -> Path:
    """A data file or folder of the game, by its path in the repository: `models/kestrel.glb`."""
    package = Path(__file__).resolve().parent
    # A wheel holds models/ and shaders/ inside the package; a checkout holds them beside it.
    installed = package / name.removeprefix("game/")
    return installed if installed.exists() else package.parent / name
