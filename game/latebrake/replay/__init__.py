"""Recording a race, its file, playing it back and proving it."""

from latebrake.replay.file import load_replay, save_replay
from latebrake.replay.playback import Playback
from latebrake.replay.recorder import Recorder
from latebrake.replay.recording import Replay
from latebrake.replay.verification import verify

__all__ = ["Playback", "Recorder", "Replay", "load_replay", "save_replay", "verify"]
