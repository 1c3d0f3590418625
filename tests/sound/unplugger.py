"""Takes OpenAL's output file, argv[1], away and gives it back during a race, and prints what is heard each time."""

import json
import logging
import resource
import shutil
import sys
import time
from pathlib import Path

import numpy as np
from panda3d.core import LPoint3f, LQuaternionf, NodePath

from latebrake.driving.setup import CarSetup
from latebrake.race.plan import DriverKind, Entry
from latebrake.race.view import CarView
from latebrake.sound.mixer import Cue, Mixer
from latebrake.sound.music import Music, Piece
from latebrake.sound.race_mix import RaceMix

TAKE_BYTES = 40_000
FRAME_S = 0.25  # of the game's time
NO_LIMIT = resource.getrlimit(resource.RLIMIT_FSIZE)

logging.basicConfig(format="%(message)s", level=logging.INFO)
capture = Path(sys.argv[1])
mixer = Mixer()
mix = RaceMix(mixer, [Entry("You", CarSetup(), "kestrel", DriverKind.PERSON, 0)], NodePath("camera"))
music, piece = Music(mixer), Piece.RACE
car = CarView(LPoint3f(), LQuaternionf(), forward_speed=10, throttle=1, revs=0.75)


def play(until):
    while not until():
        mixer.keep_device(FRAME_S)
        mix.update([car], [], FRAME_S)
        music.update(piece, FRAME_S)
        time.sleep(0.005)


def loudness():
    start = capture.stat().st_size
    play(until=lambda: capture.stat().st_size > start + 2 * TAKE_BYTES)
    return float(np.frombuffer(capture.read_bytes()[-TAKE_BYTES:], "<i2").std() / 32768)


def plug_in():
    resource.setrlimit(resource.RLIMIT_FSIZE, NO_LIMIT)
    capture.parent.mkdir()
    play(until=lambda: mixer.is_audible)


def unplug():
    """A write that fails is, to OpenAL, a device that has gone."""
    shutil.rmtree(capture.parent)
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, NO_LIMIT[1]))
    play(until=lambda: not mixer.is_audible)
    mixer.play(Cue.CRASH)


heard = {"audible at first": mixer.is_audible}
plug_in()
manager = mixer.manager
heard["found"] = loudness()
heard["kept"] = mixer.manager is manager
unplug()
plug_in()
heard["found again"] = loudness()
mix.stop()
mix.update = lambda *_: None
loudness()
heard["music"] = loudness()
piece = None
music.stop()
mixer.play(Cue.FINISH)
heard["cue"] = loudness()
print(json.dumps(heard))
