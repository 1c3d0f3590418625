"""Plays the parts named after argv[1] through the real mixer, which writes that file, and prints where each take lies.

Time here is the length of that file, so a loaded machine gives the same takes.
"""

import json
import sys
import time
from dataclasses import replace
from pathlib import Path

from panda3d.core import LVector3f, NodePath

from latebrake.driving.controls import RELEASED
from latebrake.driving.weather import Weather
from latebrake.loop import RaceLoop
from latebrake.race.events import Event, EventKind
from latebrake.race.options import RaceOptions
from latebrake.race.race import UPKEEP_TICKS
from latebrake.race.view import view_of
from latebrake.sound.mixer import Mixer
from latebrake.sound.music import Music, Piece
from latebrake.sound.race_mix import RaceMix
from latebrake.track.catalogue import load_circuit

BYTES_A_SECOND = 44100 * 4
FRAME_S = 1 / 29

capture = Path(sys.argv[1])
mixer = Mixer()
camera = NodePath("camera")
camera.set_h(-90)  # along +X, as the cars start
takes = {}


def now():
    return capture.stat().st_size / BYTES_A_SECOND


def play(seconds, frame):
    for _ in range(round(seconds / FRAME_S)):
        frame()
        due = now() + FRAME_S * 0.6  # the file grows by 23 ms at a time
        while now() < due:
            time.sleep(0.004)


def take(name, frame, seconds=0.4, settle=0.45):
    play(settle, frame)
    start = now()
    play(seconds, frame)
    takes[name] = (start, now())


def views_of(loop):
    return view_of(loop.race).cars


def hold(name, mix, views, paused=False):
    take(name, lambda: mix.update(views, [], FRAME_S, paused))


def accelerate():
    loop = RaceLoop.of(load_circuit("pad"), RaceOptions(circuit="pad", rivals=0, countdown=0))
    mix = RaceMix(mixer, loop.race.plan.entries, camera)
    loop.sources[0] = lambda _: RELEASED._replace(throttle=1.0)
    for speed in (10, 12, 15, 18):
        while loop.race.cars[0].motion.speed < speed or loop.race.ticks % UPKEEP_TICKS != 1:  # when revs are fresh
            loop.tick()
        hold(f"{speed} m/s", mix, views_of(loop))
    hold("paused", mix, views_of(loop), paused=True)
    mixer.set_volumes(1, 0, 1, 1)
    hold("no engines", mix, views_of(loop))
    wet = RaceMix(mixer, loop.race.plan.entries, camera, weather=Weather.RAIN)
    hold("rain", wet, views_of(loop))
    wet.stop()
    mixer.set_volumes(0, 1, 1, 1)
    hold("muted", mix, views_of(loop))
    mixer.set_volumes(1, 1, 1, 1)
    mix.stop()


def race():
    loop = RaceLoop.of(load_circuit("starter"), RaceOptions(autopilot=True, countdown=1))
    mix = RaceMix(mixer, loop.race.plan.entries, camera, weather=Weather.RAIN)

    def frame():
        events = loop.frame(FRAME_S)
        mix.update(views_of(loop), events, FRAME_S)

    take("race", frame, seconds=4, settle=0)

    own = replace(views_of(loop)[0], forward_speed=50, throttle=1, revs=0.95, nitro=True, on_kerb=True)
    own.wheel_scrubs, own.wheels_off_road = (1, 1, 1, 1), 0b0101
    for side, name in ((1, "rivals on the left"), (-1, "rivals on the right")):
        pack = [
            replace(own, throttle=0, revs=0.2),
            *[replace(own, position=own.position + LVector3f(0, 3 * side, 0))] * 7,
        ]
        hold(name, mix, pack)
    crash = [Event(EventKind.IMPACT, 0, 30), Event(EventKind.FINISH, 0), Event(EventKind.COUNTDOWN, 0, 0)]
    mix.update(pack, crash, FRAME_S)
    take("everything at once", lambda: mix.update(pack, [], FRAME_S), settle=0)
    mix.stop()
    mixer.manager.stop_all_sounds()


def music():
    player = Music(mixer)
    for name, volume in (("music", 1), ("no music", 0)):
        mixer.set_volumes(1, 1, 1, volume)
        take(name, lambda: player.update(Piece.RACE, 8 * FRAME_S), seconds=0.6)


for part in sys.argv[2:]:
    {"accelerate": accelerate, "race": race, "music": music}[part]()
print(json.dumps(takes))
