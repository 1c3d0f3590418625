"""Recording a race, its file, playing it back and proving it."""

from game.race.replay.file import load_replay, save_replay
from game.race.replay.playback import Playback
from game.race.replay.recorder import Recorder
from game.race.replay.recording import Replay
from game.race.replay.verification import verify

__all__ = ["Playback", "Recorder", "Replay", "load_replay", "save_replay", "verify"]
