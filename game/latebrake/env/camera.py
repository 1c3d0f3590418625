"""Frames for one environment, drawn by a process of its own: see `painter.py`.

A process has room for only one Panda3D window, and a graphics driver does not survive a fork. So the user's has none.
"""

import contextlib
import json
import os
import subprocess
import sys
import weakref
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from latebrake.errors import BadInput
from latebrake.race.events import Event
from latebrake.race.race import Race
from latebrake.race.view import view_of
from latebrake.replay.channels import sample_of
from latebrake.replay.recording import Summary
from latebrake.scene.render.quality import Quality
from latebrake.scene.render.size import parse_size
from latebrake.storage.typed_files import converter, structure

Frame = NDArray[np.uint8]


@dataclass(frozen=True)
class Setting:
    """The painter's first line of JSON. It answers with one too: null when it is ready, or else why it cannot draw."""

    race: Summary
    size: tuple[int, int]
    quality: Quality


@dataclass(frozen=True)
class Shot:
    """Each further line. The painter answers with the bytes of a Frame."""

    cars: list[list[float]]  # as a replay samples them
    events: list[Event]
    next_gate: int | None
    dt: float | None  # s since the last; None for a cut


class Camera:
    def __init__(self, race: Race, size: str, quality: str) -> None:
        try:
            sides = parse_size(str(size))
        except ValueError as error:
            raise BadInput(f"size: {error}") from None
        self._setting = Setting(Summary.of(race), sides, structure(quality, Quality, "quality"))
        self._painter: _Painter | None = None
        self._time: float | None = None

    def cut(self) -> None:
        """The next frame does not follow from the last."""
        self._time = None

    def shoot(self, race: Race, events: list[Event]) -> Frame:
        cars = view_of(race).cars
        try:
            if not (self._painter and self._painter.is_running()):
                self.close()
                self._painter = _Painter()
                self._painter.prepare(self._setting)
            dt = None if self._time is None else race.time - self._time
            self._time = race.time
            next_gate = None if cars[0].finished else cars[0].next_gate
            samples = [list(map(float, sample_of(car))) for car in cars]
            return self._painter.paint(Shot(samples, events, next_gate, dt), self._setting.size)
        except BaseException:
            self.close()  # even after Ctrl+C, or the next call would get this one's answer
            raise

    def close(self) -> None:
        if self._painter:
            self._painter.stop()
        self._painter = self._time = None


class _Painter:
    ENDED = "the process that draws the frames has ended; see what it printed"

    def __init__(self) -> None:
        self._process = process = subprocess.Popen(
            [sys.executable, "-P", "-m", "latebrake.env.painter"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(map(str, sys.path))},
            start_new_session=True,  # out of Ctrl+C's way
        )
        assert process.stdin
        assert process.stdout
        self._questions, self._answers = process.stdin, process.stdout
        self.stop = weakref.finalize(self, _stop, process)

    def is_running(self) -> bool:
        """False after a fork, too: the child cannot see its parent's process, and so starts its own."""
        return self._process.poll() is None

    def prepare(self, setting: Setting) -> None:
        self._send(setting)
        if not (answer := self._answers.readline()):
            raise RuntimeError(self.ENDED)
        if refusal := json.loads(answer):
            raise BadInput(refusal)

    def paint(self, shot: Shot, size: tuple[int, int]) -> Frame:
        self._send(shot)
        width, height = size
        pixels = bytearray(self._answers.read(height * width * 3))
        if len(pixels) < height * width * 3:
            raise RuntimeError(self.ENDED)
        return np.frombuffer(pixels, np.uint8).reshape(height, width, 3)

    def _send(self, message: Setting | Shot) -> None:
        try:
            self._questions.write(json.dumps(converter.unstructure(message)).encode() + b"\n")
            self._questions.flush()
        except OSError as error:
            raise RuntimeError(self.ENDED) from error


def _stop(process: subprocess.Popen[bytes]) -> None:
    with contextlib.suppress(OSError), process:  # which closes its pipes, and waits for it
        process.kill()
