"""Plays one piece of music at a time, round and round. It is read from its file as it plays."""

from enum import Enum

from panda3d.core import AudioManager, AudioSound

from latebrake.sound.mixer import Mixer

FADE_S = 0.5
FEED_EVERY_S = 0.1


class Piece(Enum):
    """Its file in models/music, and its level in the mix."""

    MENU = "menu", 0.55
    RACE = "race", 0.3
    PODIUM = "podium", 0.55


class Music:
    def __init__(self, mixer: Mixer) -> None:
        self._mixer = mixer
        self.piece: Piece | None = None
        self._sound: AudioSound | None = None
        self._manager: AudioManager | None = None  # that loaded it
        self._faded_in = 1.0  # so silence fades out first, and the first picture does not wait for a file
        self._unfed_s = 0.0

    def update(self, wanted: Piece | None, dt: float) -> None:
        """Call it every frame. What is playing fades out before the next begins."""
        mixer = self._mixer
        if not mixer.music_volume:
            wanted = None
        is_staying = wanted is self.piece and mixer.manager is self._manager
        self._faded_in = min(self._faded_in + dt / FADE_S * (1 if is_staying else -1), 1.0)
        self._unfed_s += dt
        if not is_staying and self._faded_in < 0:
            self._start(wanted)
        elif self._sound and self.piece and (self._faded_in < 1 or self._unfed_s > FEED_EVERY_S):
            self._unfed_s = 0.0
            self._sound.set_volume(self.piece.value[1] * mixer.music_volume * self._faded_in)
            mixer.manager.update()

    def stop(self) -> None:
        self._start(None)

    def _start(self, piece: Piece | None) -> None:
        if self._sound:
            self._sound.stop()
        self.piece, self._manager, self._faded_in = piece, self._mixer.manager, 0.0
        # The engine raises if a stream starts on a device that has just gone. A new device starts it again.
        self._sound = self._mixer.stream(piece.value[0]) if piece and self._mixer.device_plays() else None
        if self._sound:
            self._sound.set_loop(True)
            self._sound.set_volume(0)
            self._sound.play()
