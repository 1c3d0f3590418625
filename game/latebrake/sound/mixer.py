"""The audio device, the volumes and the sounds that play once."""

import atexit
import logging
import os
from collections.abc import Iterator
from contextlib import contextmanager
from enum import Enum

from panda3d.core import AudioManager, AudioSound, ConfigVariableString, Filename

from latebrake.storage.paths import shipped

log = logging.getLogger(__name__)

STDERR = 2
HEADROOM = 0.7  # a crash at full speed, in a pack and over a fanfare, still fits
CHECK_EVERY_S, SEARCH_EVERY_S = 1.0, 3.0  # a search takes milliseconds of its frame, and a check nothing
SILENT = "No audio device, so the game is silent."


class Cue(Enum):
    """A sound that plays once: its file in models/sounds, and its level in the mix."""

    MOVE = "move", 0.2
    CONFIRM = "confirm", 0.3
    BACK = "back", 0.3
    COUNT = "count", 0.3
    GO = "go", 0.35
    GATE = "gate", 0.1
    SECTOR = "sector", 0.25
    LAP = "lap", 0.4
    FINISH = "finish", 0.45
    MISSED_GATE = "missed_gate", 0.4
    RECOVERY = "recovery", 0.35
    PIT = "pit", 0.35
    SHIFT = "shift", 0.2
    BUMP = "bump", 0.45
    CRASH = "crash", 0.6


@contextmanager
def _muted_stderr() -> Iterator[None]:
    """With no device, ALSA, OpenAL and Panda3D write some thirty lines straight to the descriptor."""
    kept, nowhere = os.dup(STDERR), os.open(os.devnull, os.O_WRONLY)
    os.dup2(nowhere, STDERR)
    try:
        yield
    finally:
        os.dup2(kept, STDERR)
        os.close(kept)
        os.close(nowhere)


class Mixer:
    """One for the whole game. With no audio device, everything still works, in silence.

    A new device brings a new `manager`, and sounds that the old one loaded never play again.
    """

    def __init__(self) -> None:
        self.engine_volume = self.effects_volume = self.music_volume = HEADROOM
        self._wants_device = ConfigVariableString("audio-library-name").value != "null"
        self._unchecked_s = 0.0
        self._open()
        atexit.register(lambda: self.manager.shutdown())  # or OpenAL complains of an open device
        if self._wants_device and not self.is_audible:
            log.info(SILENT)

    def _open(self) -> None:
        with _muted_stderr():
            self.manager = AudioManager.create_AudioManager()
        self.is_audible = self.manager.is_valid()
        self._cues = {cue: self.load(cue.value[0]) for cue in Cue}
        self._probe = self.load(Cue.FINISH.value[0])
        self._probe.set_volume(0)

    def keep_device(self, dt: float) -> None:
        """Call it every frame. It replaces a device that has gone, and looks for one while there is none."""
        self._unchecked_s += dt
        if self._unchecked_s < (CHECK_EVERY_S if self.is_audible else SEARCH_EVERY_S) or not self._wants_device:
            return
        self._unchecked_s = 0.0
        if not self.device_plays():
            was_audible = self.is_audible
            self.manager.shutdown()
            self._open()
            if self.is_audible != was_audible:
                log.info("Found an audio device." if self.is_audible else SILENT)

    def device_plays(self) -> bool:
        """Panda3D never asks OpenAL whether the device has gone. But on one that has, a sound ends as it starts."""
        self._probe.play()
        self.manager.update()
        is_playing = self._probe.status() == AudioSound.PLAYING
        self._probe.stop()
        return is_playing

    def set_volumes(self, master: float, engines: float, effects: float, music: float) -> None:
        """Each is a slider's position, from 0 to 1. Squaring it makes equal steps sound about equal."""
        self.engine_volume = HEADROOM * (master * engines) ** 2
        self.effects_volume = HEADROOM * (master * effects) ** 2
        self.music_volume = HEADROOM * (master * music) ** 2

    def load(self, name: str, positional: bool = False) -> AudioSound:
        path = Filename.from_os_specific(str(shipped(f"models/sounds/{name}.wav")))
        return self.manager.get_sound(path, positional, AudioManager.SM_sample)

    def stream(self, name: str) -> AudioSound:
        path = Filename.from_os_specific(str(shipped(f"models/music/{name}.ogg")))
        return self.manager.get_sound(path, False, AudioManager.SM_stream)

    def play(self, cue: Cue, strength: float = 1.0) -> None:
        self.manager.update()  # frees the sources of finished sounds
        sound = self._cues[cue]
        sound.set_volume(cue.value[1] * strength * self.effects_volume)
        sound.play()
