"""Plays the game in a real window with real keys and clicks. It steps the frames itself, so load changes nothing."""

import math
import os
import subprocess
import time
from functools import cache
from unittest import mock

import numpy as np
from panda3d.core import Texture, WindowProperties

from latebrake import start_up
from latebrake.input.touch import FULL_LOCK
from latebrake.loop import RaceLoop
from latebrake.race.options import RaceOptions
from latebrake.rival.computer import driver_for
from latebrake.scene.render.window import capture, open_window
from latebrake.track.catalogue import load_circuit
from latebrake.ui.home.title import Title
from latebrake.ui.kit.canvas import Canvas
from latebrake.ui.kit.theme import BODY
from latebrake.ui.screens.race import RaceScreen
from latebrake.ui.settings import Preferences
from latebrake.ui.shell import Launch, Shell

SIZE = (320, 180)
ALONE = RaceOptions(rivals=0, countdown=0)
ON_THE_PAD = RaceOptions("pad", rivals=0, countdown=0)
FRAME_S = 0.05
PATIENCE_S = 20  # of real time, for the X server


def start_as_the_game_does(cache_folder):
    """All the tests share one cache, so each circuit's scenery is built once."""
    mock.patch("latebrake.storage.cache.cache_folder", return_value=cache_folder).start()
    start_up.begin()
    start_up.settle()


def run_test(test, arguments, home):
    os.environ["LATEBRAKE_HOME"] = str(home)
    player = Player()
    try:
        test(game=player, **arguments)
    finally:
        player.stop()


def xdotool(*words):
    return subprocess.run(["xdotool", *map(str, words)], check=True, capture_output=True, text=True).stdout


@cache
def _window():
    """The window, with every canvas made to remember where it wrote what."""
    painting, text, plate = Canvas.painting, Canvas.text, Canvas.box

    def painting_afresh(canvas):
        canvas.written, canvas.plates, canvas.cut_short = [], [], []
        canvas.node.set_python_tag("drawn", (canvas.written, canvas.plates))
        return painting(canvas)

    def remembered_text(canvas, words, *others, **named):
        box = text(canvas, words, *others, **named)
        if words:
            canvas.written.append((words, box))
        if named.get("fit", math.inf) + 1 < canvas.width_of(words, others[2] if others[2:] else BODY):
            canvas.cut_short.append(words)
        return box

    def remembered_plate(canvas, box, colour, slant=0.0, radius=0.0, **named):
        plate(canvas, box, colour, slant, radius, **named)
        if radius:
            canvas.plates.append(box)

    Canvas.painting, Canvas.text, Canvas.box = painting_afresh, remembered_text, remembered_plate
    base = open_window(SIZE, vsync=False)
    base.win.request_properties(WindowProperties(origin=(0, 0)))
    while base.task_mgr.step() or base.win.get_properties().origin != (0, 0):
        pass
    return base


class Player:
    def __init__(self):
        self.base = _window()
        self.window_id = self.base.win.get_window_handle().get_int_handle()
        self.shell = None
        self._held = set()
        self._coach = (None, None)

    def start(self, size=SIZE, **launch):
        """As `latebrake` does, but with no screen yet."""
        self.stop()
        self.undrawn()
        xdotool("mousemove", 1279, 719)
        self.focus()
        launch = Launch(**launch)
        self.shell = Shell(self.base, launch, Preferences(**launch.settings()))
        self.shell.home = Title
        self._size = size

    def show(self, screen):
        self.shell.show(screen)
        self.resize(*self._size)

    def launch(self, **launch):
        self.start(**launch)
        self.show(Title(self.shell))

    def start_race(self, options=ALONE, **launch):
        self.start(**launch)
        self.show(
            RaceScreen(self.shell, RaceLoop.of(load_circuit(options.circuit), options), autopilot=options.autopilot)
        )

    def stop(self):
        if self.shell:
            self.hold()
            self.lift()
            self.shell.close()
            self.shell = None

    @property
    def screen(self):
        return type(self.shell.top).__name__

    @property
    def race(self):
        return self.shell.screens[0].loop.race

    @property
    def car(self):
        return self.race.cars[0]

    def _drawn(self):
        shown = [node for node in self.shell.plane.root.children if not node.is_hidden()]
        return [node.get_python_tag("drawn") for node in shown if node.has_python_tag("drawn")]

    def written(self):
        """Each piece of text that is on the screen, and its box."""
        return [piece for written, _ in self._drawn() for piece in written]

    def cut_short(self):
        """The words on the top page that end in an ellipsis."""
        return self.shell.top.canvas.cut_short

    def plates(self):
        return [box for _, plates in self._drawn() for box in plates]

    def sees(self, words):
        return any(words.lower() in text.lower() for text, _ in self.written())

    # Time

    def play(self, seconds, until=None):
        """With `until`, it must come true within the time."""
        for _ in range(round(seconds / FRAME_S)):
            self.shell.step(FRAME_S)
            if until and until():
                return
        assert until is None, f"it did not happen in {seconds} s; on {self.screen}: {[w for w, _ in self.written()]}"

    def wait(self, condition):
        """For the X server, while the game's time stands still."""
        deadline = time.monotonic() + PATIENCE_S
        while self._stand_still() or not condition():
            assert time.monotonic() < deadline, "the X server did not do it"

    def send(self, *words):
        """Have xdotool do something, and let the game take it in."""
        xdotool(*words, "getmouselocation")  # a question, so the server has dealt with all before it
        for _ in range(2):
            self._stand_still()

    def _stand_still(self):
        self.shell.step(0.0) if self.shell else self.base.task_mgr.step()

    def picture(self):
        """What the window shows, as rows of red, green and blue."""
        self.base.win.active = True
        self.shell.step(0.0)
        carrier = Texture()
        carrier.load(capture(self.base))
        self.undrawn()
        pixels = np.frombuffer(carrier.get_ram_image_as("RGB").get_data(), np.uint8)
        return pixels.reshape(carrier.get_y_size(), carrier.get_x_size(), 3)[::-1]

    def undrawn(self):
        """Stop drawing, to save time. Input still arrives."""
        self.base.win.active = False

    # Hands

    def press(self, *keys):
        for key in keys:
            self.send("key", "--delay", 0, key)

    def hold(self, *keys):
        """These keys, and no others."""
        changes = [("keyup", key) for key in self._held - {*keys}] + [("keydown", key) for key in {*keys} - self._held]
        self._held = {*keys}
        if changes:
            self.send(*(word for verb, key in changes for word in (verb, "--delay", 0, key)))

    def choose(self, label):
        """Move to a row with the keys."""
        for _ in self.shell.top.rows():
            if self.shell.top.rows()[self.shell.top.focus].label == label:
                return
            self.press("Down")
        raise AssertionError(f"{self.screen} has no row {label}")

    def select(self, *labels):
        for label in labels:
            self.choose(label)
            self.press("Return")

    def move(self, x, y):
        """To a place in interface units."""
        scale = self.shell.plane.scale
        self.send("mousemove", "--window", self.window_id, round(x * scale), round(y * scale))

    def touch(self, x, y):
        self.move(x, y)
        self.send("mousedown", 1)

    def lift(self):
        self.send("mouseup", 1)

    def place_of(self, words):
        return next(box for text, box in self.written() if text == words)

    def tap(self, words, right=0.0):
        """On some text, or so far to the right of where it begins."""
        box = self.place_of(words)
        self.touch(box.left + (right or box.width / 2), box.y)
        self.lift()

    # The window

    def resize(self, width, height):
        xdotool("windowsize", self.window_id, width, height)
        self.wait(lambda: self.shell.plane.size == (width, height))

    def focus(self):
        self.send("windowfocus", self.window_id)
        self.wait(lambda: self.base.win.get_properties().foreground)

    def blur(self):
        self.send("search", "--maxdepth", 0, "--name", "", "windowfocus")  # the root window
        self.wait(lambda: not self.base.win.get_properties().foreground)

    # Driving

    def finish_on_autopilot(self):
        """Straight to the results."""
        screen = self.shell.screens[0]
        screen.loop.sources.clear()
        while not self.car.route.complete:
            screen.loop.tick()
        self.shell.step(0.0)
        self.press("Escape")

    def _advice(self):
        if self._coach[0] is not self.race:  # a driver of its own, so that asking changes nothing in the race
            self._coach = (self.race, driver_for(self.race, 0, self.car.entry.level))
        return self._coach[1].drive(FRAME_S)

    def drive_by_keys(self):
        """For one frame, as a person who knows the way."""
        wanted = self._advice()
        turning = abs(wanted.steer) > 0.2 and abs(wanted.steer) > abs(self.car.controls.steer) - 0.15
        steering = ["d" if wanted.steer > 0 else "a"] * turning
        self.hold(*steering, *["s"] * (wanted.brake > 0.3), *["w"] * (wanted.throttle > 0.5))

    def drive_by_finger(self):
        wanted, area = self._advice(), self.shell.plane.box
        braking = wanted.brake > 0.1 or wanted.throttle < 0.3
        place = (area.x + FULL_LOCK * area.width * wanted.steer, area.height * (0.9 if braking else 0.7))
        (self.move if self.shell.devices.pointer_down else self.touch)(*place)
