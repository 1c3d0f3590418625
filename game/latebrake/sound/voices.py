"""The sounds that run on: a loop, the followed car, and a rival heard from where it is."""

from panda3d.core import LVecBase3f

from latebrake.race.view import CarView
from latebrake.sound.gearbox import RED_LINE_RPM, Gearbox
from latebrake.sound.mixer import Cue, Mixer

RECORDED_RPM = 4800.0  # of the engine loops
SILENT = 0.002
SPEED_OF_SOUND = 343.0  # m/s
RIVAL_RANGE = 70.0  # m, where a rival has faded to nothing
RIVAL_NEAR = 6.0  # m, inside which it gets no louder
MAX_CLOSING_SPEED = 70.0  # m/s; anything faster is a teleport


class Loop:
    """Plays only while it can be heard. It starts and stops at zero volume, because OpenAL would click otherwise."""

    __slots__ = ("_playing", "_volume", "sound")

    def __init__(self, mixer: Mixer, name: str, positional: bool = False) -> None:
        self.sound = mixer.load(f"loop_{name}", positional)
        self.sound.set_loop(True)
        self.sound.set_volume(0)
        self._volume = 0.0
        self._playing = False

    def set(self, volume: float, rate: float = 1.0) -> None:
        if volume < SILENT:
            self.fade()
            return
        self.sound.set_play_rate(rate)
        if self._playing:
            self._volume = volume
            self.sound.set_volume(volume)
        else:
            self._playing = True
            self.sound.play()

    def fade(self) -> None:
        """Halve the volume, and stop once it has been zero for an update."""
        if self._volume:
            self._volume = self._volume / 2 if self._volume > 8 * SILENT else 0.0
            self.sound.set_volume(self._volume)
        elif self._playing:
            self.stop()

    def stop(self) -> None:
        self._volume, self._playing = 0.0, False
        self.sound.stop()
        self.sound.set_volume(0)


class OwnCar:
    """The followed car: its engine on and off the throttle, its tyres, the wind and the nitro."""

    def __init__(self, mixer: Mixer, model: str) -> None:
        self._mixer = mixer
        self.gearbox = Gearbox()
        self.loops = [
            Loop(mixer, name) for name in (f"{model}_load", f"{model}_coast", "skid", "dirt", "wind", "nitro")
        ]

    def update(self, view: CarView, dt: float) -> None:
        mixer, gearbox = self._mixer, self.gearbox
        on_load, coasting, skid, dirt, wind, nitro = self.loops
        if gearbox.update(view, dt):
            mixer.play(Cue.SHIFT)
        engine = mixer.engine_volume * (0.6 + 0.4 * gearbox.rpm / RED_LINE_RPM)
        rate = gearbox.rpm / RECORDED_RPM
        # Neither layer ever stops, so that the two stay in step.
        on_load.set(engine * (0.05 + 0.33 * gearbox.load), rate)
        coasting.set(engine * (0.23 - 0.19 * gearbox.load), rate)

        effects, speed = mixer.effects_volume, abs(view.forward_speed)
        pace = min(speed / 50, 1.0)
        scrub = max(view.wheel_scrubs)
        skid.set(0.0 if view.on_dirt else effects * 0.26 * scrub, 0.85 + 0.25 * scrub)
        dirt.set(effects * 0.55 * scrub if view.on_dirt else 0.0, 0.8 + 0.6 * pace)
        wind.set(effects * 0.2 * pace * pace, 0.7 + 0.6 * pace)
        nitro.set(effects * 0.3 * view.nitro, 0.9 + 0.3 * pace)


class RivalCar:
    """One engine loop, placed round the listener, with the Doppler shift of its approach."""

    def __init__(self, mixer: Mixer, model: str) -> None:
        self._mixer = mixer
        self._gearbox = Gearbox()
        self._distance = RIVAL_RANGE
        self.loop = Loop(mixer, f"{model}_load", positional=True)

    def update(self, view: CarView, offset: LVecBase3f, dt: float) -> None:
        """`offset` is from the listener to the car, in metres to the right, ahead and up."""
        gearbox, distance = self._gearbox, offset.length()
        gearbox.update(view, dt)
        closing, self._distance = (self._distance - distance) / dt, distance
        doppler = SPEED_OF_SOUND / (SPEED_OF_SOUND - closing) if abs(closing) < MAX_CLOSING_SPEED else 1.0
        nearness = RIVAL_NEAR / max(distance, RIVAL_NEAR) * (1 - distance / RIVAL_RANGE)
        # OpenAL gets only the direction, so that it adds no fall-off of its own.
        right, ahead, up = offset.normalized()
        self.loop.sound.set_3d_attributes(right, ahead, up, 0, 0, 0)
        volume = self._mixer.engine_volume * nearness * (0.07 + 0.09 * gearbox.load)
        self.loop.set(volume, doppler * gearbox.rpm / RECORDED_RPM)
