"""The sounds that run on: a loop, the followed car, the rain, and a rival heard from where it is."""

from panda3d.core import LVecBase3f

from latebrake.arithmetic import clamp
from latebrake.race.plan import Entry
from latebrake.race.view import CarView
from latebrake.sound.engine import EngineNote
from latebrake.sound.mixer import Cue, Mixer

RECORDED_RPM = 4800.0  # of the engine loops
KERB_SPEED = 25.0  # m/s at which the kerb's loop plays as it was made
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


def tyre_noise(view: CarView) -> tuple[float, float, float]:
    """The squeal on the road and the roar off it, each from 0 to 1; and the squeal's pitch, around 1.

    Wheels add as powers do, and two at their worst are full volume. A locked tyre groans and a spinning one screams.
    """
    squeal = roar = spinning = 0.0
    for wheel, (scrub, spin) in enumerate(zip(view.wheel_scrubs, view.wheel_spins, strict=True)):
        power = scrub * scrub / 2
        if view.is_off_road(wheel):
            roar += power
        else:
            squeal += power
            spinning += power * clamp(spin if view.forward_speed >= 0 else -spin, -1.0, 1.0)
    loudness = min(squeal**0.5, 1.0)
    return loudness, min(roar**0.5, 1.0), 0.85 + 0.25 * loudness + 0.3 * spinning / (squeal or 1.0)


class OwnCar:
    """The followed car: its engine on and off the throttle, its tyres, the wind and the nitro."""

    def __init__(self, mixer: Mixer, entry: Entry, share: float = 1.0) -> None:
        self._mixer, self._volume = mixer, share**0.5  # loudness adds as power does
        self._note = EngineNote(entry.car.design.engine.red_line)
        names = f"{entry.body}_load", f"{entry.body}_coast", "skid", "dirt", "kerb", "wind", "nitro"
        self.loops = [Loop(mixer, name) for name in names]

    def update(self, view: CarView, dt: float) -> None:
        mixer, note = self._mixer, self._note
        on_load, coasting, skid, dirt, kerb, wind, nitro = self.loops
        if step := note.update(view, dt):
            mixer.play(Cue.SHIFT, 1.0 if step > 0 else 0.5)
        engine = self._volume * mixer.engine_volume * (0.6 + 0.4 * note.revs)
        rate = note.rpm / RECORDED_RPM
        # Neither layer ever stops, so that the two stay in step.
        on_load.set(engine * (0.05 + 0.33 * note.load), rate)
        coasting.set(engine * (0.23 - 0.19 * note.load), rate)

        effects, speed = self._volume * mixer.effects_volume, abs(view.forward_speed)
        pace = min(speed / 50, 1.0)
        squeal, roar, pitch = tyre_noise(view)
        skid.set(effects * 0.26 * squeal, pitch)
        dirt.set(effects * 0.55 * roar, 0.8 + 0.6 * pace)
        ribs = speed / KERB_SPEED
        kerb.set(effects * 0.25 * min(2 * ribs, 1.0) * (view.on_kerb and view.on_ground), clamp(ribs, 0.3, 2.0))
        wind.set(effects * 0.2 * pace * pace, 0.7 + 0.6 * pace)
        nitro.set(effects * 0.3 * view.nitro, 0.9 + 0.3 * pace)


class Rain:
    """Its patter, and the hiss of the followed car's tyres on the wet road."""

    def __init__(self, mixer: Mixer) -> None:
        self._mixer = mixer
        self.loops = [Loop(mixer, "rain"), Loop(mixer, "spray")]

    def update(self, view: CarView) -> None:
        (patter, hiss), effects = self.loops, self._mixer.effects_volume
        pace = min(abs(view.forward_speed) / 40, 1.0)
        patter.set(effects * 0.3)
        hiss.set(effects * 0.16 * pace * view.on_ground, 0.75 + 0.45 * pace)


class RivalCar:
    """One engine loop, placed round the listener, with the Doppler shift of its approach."""

    def __init__(self, mixer: Mixer, entry: Entry) -> None:
        self._mixer = mixer
        self._note = EngineNote(entry.car.design.engine.red_line)
        self._distance = RIVAL_RANGE
        self.loop = Loop(mixer, f"{entry.body}_load", positional=True)

    def update(self, view: CarView, offset: LVecBase3f, dt: float) -> None:
        """`offset` is from the listener to the car, in metres to the right, ahead and up."""
        note, distance = self._note, offset.length()
        note.update(view, dt)
        closing, self._distance = (self._distance - distance) / dt, distance
        doppler = SPEED_OF_SOUND / (SPEED_OF_SOUND - closing) if abs(closing) < MAX_CLOSING_SPEED else 1.0
        nearness = RIVAL_NEAR / max(distance, RIVAL_NEAR) * (1 - distance / RIVAL_RANGE)
        # OpenAL gets only the direction, so that it adds no fall-off of its own.
        right, ahead, up = offset.normalized()
        self.loop.sound.set_3d_attributes(right, ahead, up, 0, 0, 0)
        volume = self._mixer.engine_volume * nearness * (0.07 + 0.09 * note.load)
        self.loop.set(volume, doppler * note.rpm / RECORDED_RPM)
