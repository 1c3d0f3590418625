"""Skid marks, tyre smoke, dust and sparks. Each kind is one ring of triangles, written over from its oldest."""

import math
import random
import struct
from dataclasses import dataclass, field

import numpy as np
from panda3d.core import GeomVertexArrayDataHandle, LVecBase3f, LVector3f, PTA_float

from latebrake.driving.specs import WHEEL_PLACES
from latebrake.driving.springs import RIDE_HEIGHT
from latebrake.race.view import CarView
from latebrake.scene import palette
from latebrake.scene.palette import Landscape
from latebrake.scene.render.geoms import BAKED, Node, Rows, attach, never_cull
from latebrake.scene.render.shading import Shading
from latebrake.scene.render.stage import Stage

MARKS, PUFFS = 400, 48  # the most that there are at once
MARK_LENGTH, MARK_HALF_WIDTH = 0.9, 0.13  # m
MARK_FADE_IN = 22  # of 255 for each length, so that a dab of the brakes leaves no stub
MARKS_FROM, SMOKES_FROM = 0.25, 0.55  # of a wheel's scrub; below the first, a tyre only sings
PUFF_EVERY_S = 0.05
FUMES_FROM, FUME_EVERY_S = 0.25, 0.05  # of the damage gauge
VENT = (1.0, 0.55, 0.3)  # m from the car's origin to where the smoke comes out, on either side
PUFF = np.dtype([("vertex", "f4", 3), ("color", "f4", 4), ("flight", "f4", 4), ("growth", "f4", 3), ("rim", "f4", 3)])
PUFF_SIDES = 7
MARK_CORNER = struct.Struct("3f4B")


class Ring:
    """Geometry in slots of equal size. Even empty it is drawn, so its shader is ready before it is needed."""

    def __init__(self, parent: Node, slot: Rows, slots: int) -> None:
        self._blank = np.zeros(slot.size * slots, slot.dtype)
        self._node = attach(parent, "ring", self._blank)
        never_cull(self._node)
        self._size, self._slots, self._next = slot.nbytes, slots, 0

    def write(self, slot: bytes) -> None:
        self._handle().set_subdata(self._next * self._size, self._size, slot)
        self._next = (self._next + 1) % self._slots

    def clear(self) -> None:
        self._handle().set_data(self._blank.tobytes())

    def _handle(self) -> GeomVertexArrayDataHandle:
        handle: GeomVertexArrayDataHandle = self._node.node().modify_geom(0).modify_vertex_data().modify_array_handle(0)
        return handle


@dataclass(slots=True)
class Mark:
    """Where one tyre's mark has got to."""

    middle: LVecBase3f
    across: LVector3f | None = None  # to its edge; not known until it has a direction
    opacity: int = 0


@dataclass(slots=True)
class Trail:
    """What one car is leaving behind."""

    teleports: int
    marks: list[Mark | None] = field(default_factory=lambda: [None] * len(WHEEL_PLACES))
    puffed_at: float = -1.0
    puffs: int = 0  # the tyres take turns


class Effects:
    def __init__(self, stage: Stage, landscape: Landscape) -> None:
        self._dust = tuple(0.45 + 0.55 * channel for channel in landscape.dirt)
        marks = stage.layer("skid marks", Shading.STAIN)
        self._marks = Ring(marks, np.zeros(6, BAKED), MARKS)
        self._disc = np.zeros((PUFF_SIDES, 3), PUFF)
        angles = (np.arange(PUFF_SIDES)[:, None] + (0, 1)) * math.tau / PUFF_SIDES
        self._disc["rim"][:, 1:] = np.dstack([np.cos(angles), np.sin(angles), 0 * angles + 0.16])
        self._disc["rim"][:, 0, 2] = 1
        self._shared = self._disc.view(np.float32).reshape(-1, PUFF.itemsize // 4)[:, :-3]
        self._clock = PTA_float.empty_array(1)
        puffs = stage.layer("puffs", Shading.PUFF)
        puffs.set_shader_input("clock", self._clock)
        self._puffs = Ring(puffs, self._disc, PUFFS)
        self._trails: dict[int, Trail] = {}
        self._fumed_at: dict[int, float] = {}
        self._random = random.Random(1)
        self._now = 0.0

    def advance(self, dt: float) -> None:
        self._now += dt
        self._clock[0] = self._now

    def clear(self) -> None:
        self._marks.clear()
        self._puffs.clear()
        self._trails.clear()

    def follow(self, number: int, car: CarView, is_near: bool) -> None:
        if max(car.wheel_scrubs) <= MARKS_FROM:
            self._trails.pop(number, None)
            return
        trail = self._trails.get(number)
        if trail is None or trail.teleports != car.teleports:
            trail = self._trails[number] = Trail(car.teleports)
        length, smoking = max(MARK_LENGTH, 0.05 * abs(car.forward_speed)), []
        for wheel, scrub in enumerate(car.wheel_scrubs):
            if scrub <= MARKS_FROM:
                trail.marks[wheel] = None
                continue
            tyre = car.position + car.rotation.xform((*WHEEL_PLACES[wheel], car.wheel_lifts[wheel] - RIDE_HEIGHT))
            mark, is_off_road = trail.marks[wheel], car.is_off_road(wheel)
            if mark is None:
                trail.marks[wheel] = Mark(tyre)
            elif (tyre - mark.middle).length() > length:
                self._extend(mark, tyre, car.rotation.get_up(), round(scrub * (60 if is_off_road else 130)))
            if is_off_road or scrub > SMOKES_FROM:
                smoking.append((tyre, scrub, is_off_road))
        if is_near and smoking and self._now - trail.puffed_at > PUFF_EVERY_S:
            trail.puffed_at, trail.puffs = self._now, trail.puffs + 1
            self._smoke(car, *smoking[trail.puffs % len(smoking)])

    def _smoke(self, car: CarView, tyre: LVecBase3f, scrub: float, is_off_road: bool) -> None:
        drift = car.rotation.xform((car.forward_speed, car.side_speed, 0)) * 0.72 + self._scatter(0.8)
        colour = self._dust if is_off_road else palette.SMOKE
        self._puff(tyre + LVector3f(0, 0, 0.25), drift, (*colour, 0.85 * scrub), (0.9, 1.05, -1.6))

    def fume(self, number: int, car: CarView, is_followed: bool) -> None:
        """A damaged engine smokes, from pale to black. On the followed car it divides at speed, to show the road."""
        if car.damage < FUMES_FROM:
            return
        fuming = sum(self._now - then < 1 for then in self._fumed_at.values())  # they share the ring
        if self._now - self._fumed_at.get(number, -1.0) < FUME_EVERY_S * max(fuming / 2, 1):
            return
        self._fumed_at[number], harm = self._now, (car.damage - FUMES_FROM) / (1 - FUMES_FROM)
        sooty = harm * self._random.random()  # all black, it would not show against the road
        colour = (pale + (dark - pale) * sooty for pale, dark in zip(palette.FUMES, palette.SOOT, strict=True))
        side, pace, (x, y, z) = self._random.choice((1, -1)), min(car.speed / 15, 1.0) * is_followed, VENT
        flight = (0.97 * car.forward_speed, car.side_speed + side * (0.5 + 2.8 * pace), 2.2 - 1.5 * pace)
        place, drift = car.position + car.rotation.xform((x, side * y, z)), car.rotation.xform(flight)
        size = 1.0 if is_followed else 1.35
        growth = (size * 0.9 / (1 + car.speed / 60), size * (0.8 + 0.25 * harm), -2.5)
        self._puff(place, drift + self._scatter(0.4), (*colour, 0.8 + 0.2 * harm), growth)

    def sparks(self, car: CarView, speed: float) -> None:
        nose = car.rotation.get_right()
        for _ in range(min(round(speed), 12)):
            flight = nose * (0.8 * car.forward_speed) + self._scatter(5.0) + LVector3f(0, 0, 3)
            self._puff(car.position + nose + self._scatter(0.8), flight, (*palette.SPARK, 3.0), (0.55, 0.1, 14.0))

    def _scatter(self, size: float) -> LVector3f:
        uniform = self._random.uniform
        return LVector3f(uniform(-size, size), uniform(-size, size), uniform(0, size / 2))

    def _puff(
        self, place: LVecBase3f, velocity: LVecBase3f, colour: tuple[float, ...], growth: tuple[float, float, float]
    ) -> None:
        self._shared[:] = (*place, *colour, *velocity, self._now, *growth)
        self._puffs.write(self._disc.tobytes())

    def _extend(self, mark: Mark, middle: LVecBase3f, up: LVector3f, opacity: int) -> None:
        across = up.cross(middle - mark.middle).normalized() * MARK_HALF_WIDTH
        opacity = min(opacity, mark.opacity + MARK_FADE_IN)
        ends = ((mark.middle, across if mark.across is None else mark.across, mark.opacity), (middle, across, opacity))
        a, b, c, d = (
            MARK_CORNER.pack(*corner, 12, 12, 16, alpha)
            for centre, half, alpha in ends
            for corner in (centre - half, centre + half)
        )
        self._marks.write(a + c + d + a + d + b)
        mark.middle, mark.across, mark.opacity = middle, across, opacity
