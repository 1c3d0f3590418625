"""The program behind a `Camera`. It draws what comes in on its standard input, until that ends."""

import contextlib
import json
import os
import sys
from typing import BinaryIO

import numpy as np
from direct.showbase.ShowBase import ShowBase

from latebrake.env.camera import Setting, Shot
from latebrake.errors import BadInput
from latebrake.replay.channels import view_between
from latebrake.scene.race_scene import RaceScene
from latebrake.scene.render.window import open_window
from latebrake.storage.typed_files import converter

LONGEST_GAP_S = 0.5  # between two frames, across which the camera swings and skid marks join


def serve(questions: BinaryIO, answers: BinaryIO) -> None:
    def answer(data: bytes) -> None:
        answers.write(data)
        answers.flush()

    setting = converter.structure(json.loads(questions.readline()), Setting)
    try:
        base = open_window(setting.size, offscreen=True, vsync=False)
    except BadInput as error:
        answer(json.dumps(str(error)).encode() + b"\n")
        return
    circuit, plan = setting.race.load_circuit(), setting.race.plan
    scene = RaceScene(base, circuit, plan.entries, setting.quality, conditions=plan.conditions)
    answer(b"null\n")
    for line in questions:
        answer(_paint(base, scene, converter.structure(json.loads(line), Shot)))


def _paint(base: ShowBase, scene: RaceScene, shot: Shot) -> bytes:
    dt = shot.dt
    if dt is None or not 0 <= dt <= LONGEST_GAP_S:
        scene.reset()
        dt = 0.0
    cars = [view_between(sample, sample, 0.0) for sample in shot.cars]
    scene.update(cars, dt, shot.events if dt else (), shot.next_gate)
    base.graphicsEngine.render_frame()
    picture = base.win.get_screenshot()
    rows = np.frombuffer(picture.get_ram_image_as("RGB").get_data(), np.uint8)
    return rows.reshape(picture.y_size, -1)[::-1].tobytes()


if __name__ == "__main__":
    with contextlib.suppress(BrokenPipeError), os.fdopen(os.dup(1), "wb") as private:
        os.dup2(2, 1)  # whatever a driver prints must not get among the answers
        serve(sys.stdin.buffer, private)
