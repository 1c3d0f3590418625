"""How much of a race's action the director gets on screen. Run it as `python -m tests.scene.replay_survey`."""

from collections import Counter

import numpy as np
from panda3d.core import Camera, LPoint3f, NodePath, PerspectiveLens

from latebrake.driving.controls import Controls
from latebrake.loop import RaceLoop
from latebrake.race.options import Difficulty, RaceOptions
from latebrake.race.plan import Contest
from latebrake.replay import Playback, Recorder
from latebrake.replay.director import Director
from latebrake.replay.highlights import BEAT_S, Highlights, Story
from latebrake.scene.cameras import CameraRig, CameraView
from latebrake.scene.occasion.camera_crew import Angle, CameraCrew
from latebrake.track.catalogue import load_circuit

LEAST_SIZE = 0.04  # of the picture's height, for a car's length
RACES = (
    RaceOptions("harbour", laps=3, difficulty=Difficulty.ROOKIE),
    RaceOptions("midtown", laps=2, rivals=11, seed=3),
    RaceOptions("summit", laps=2, difficulty=Difficulty.ROOKIE, seed=2),
    RaceOptions("sakura", laps=2, rivals=19, difficulty=Difficulty.ROOKIE),
    RaceOptions("maple", event=Contest.ELIMINATION, rivals=5),
)


def record(options, meddle=lambda loop: None):
    loop = RaceLoop.of(load_circuit(options.circuit), options)
    recorder = Recorder(loop)
    while not loop.race.is_over:
        meddle(loop)
        loop.tick()
    return recorder.replay()


def watch(replay, is_directed=True):
    """Returns the takes, and for each beat the cars that are in the picture at a size to be seen."""
    playback, director, lens = Playback(replay), Director(replay), PerspectiveLens()
    world = NodePath("world")
    camera = world.attach_new_node(Camera("eye", lens))
    crew, rig, takes, seen = CameraCrew(playback, False), CameraRig(camera, playback.circuit), {}, []
    for seconds in np.arange(0, playback.duration + BEAT_S, BEAT_S).tolist():
        race, take = playback.view_at(seconds), director.take_at(seconds)
        (view, shot), car = (crew.angle_for(take), take.car) if is_directed else (Angle(CameraView.TRACKSIDE), 0)
        car = race.to_follow(car)
        degrees = (
            rig.take(shot(race.cars[car], seconds)) if shot else rig.follow(race.cars[car], car, view, False, BEAT_S)
        )
        lens.set_film_size(16 / 9, 1)
        lens.focal_length = 0.5 / np.tan(np.radians(degrees) / 2)
        places = [camera.get_relative_point(world, each.position) for each in race.cars]
        seen.append({
            number for number, place in enumerate(places)
            if lens.project(place, LPoint3f()) and 3.8 * lens.focal_length / place.y > LEAST_SIZE
        })  # fmt: skip
        takes[take] = None
    return list(takes), seen


def shown(replay, seen):
    """For each story, how many were in the picture, and how many there were."""
    highlights, hits, totals = Highlights(replay), Counter(), Counter()
    for story, beat, car, _ in highlights.between(0, highlights.beats).highlights:
        totals[story] += 1
        hits[story] += car in seen[beat]
    return hits, totals


def cause_trouble(loop):
    """The second car swerves off the road three times, and two others need a stop, a lap apart."""
    race = loop.race
    if race.ticks in (1200, 4200):
        handling = race.cars[2 + (race.ticks > 1200)].handling
        handling.tyres.wear, handling.damage.amount = 0.9, 0.6
    loop.sources.clear()
    if race.ticks < 9000 and 800 < race.ticks % 3000 < 1000:
        loop.sources[1] = lambda _car: Controls(steer=0.5, throttle=1.0)


def main():
    replays = [record(options) for options in RACES] + [
        record(RaceOptions(name, laps=6, players=2), cause_trouble) for name in ("harbour", "midtown")
    ]
    for is_directed in (False, True):
        hits, totals, lengths = Counter(), Counter(), []
        for replay in replays:
            takes, seen = watch(replay, is_directed)
            some, of = shown(replay, seen)
            hits, totals = hits + some, totals + of
            lengths += [take.end - take.start for take in takes[:-1]]
            if is_directed:
                print(f"  {replay.summary.circuit}: {some[Story.PASS]} of {of[Story.PASS]} passes")
        print(
            "Directed:" if is_directed else "On the first car:",
            *(f"{each} {hits[each]}/{totals[each]};" for each in totals),
        )
    print("Takes, in seconds: shortest, median and longest", np.percentile(lengths, (0, 50, 100)))


if __name__ == "__main__":
    main()
