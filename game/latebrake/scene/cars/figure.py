"""A car in the scene: body, wheels, lights, flame and shadow."""

import math
from typing import cast

import numpy as np
from panda3d.core import LPoint3f, SwitchNode

from latebrake.arithmetic import clamp
from latebrake.driving.design import Paint
from latebrake.driving.specs import HALF_TRACK, WHEEL_PLACES, WHEEL_RADIUS, WHEELBASE
from latebrake.driving.springs import RIDE_HEIGHT
from latebrake.race.view import CarView
from latebrake.scene import palette
from latebrake.scene.cars.finish import brake_halos, flame_halos, soft_shadow
from latebrake.scene.cars.livery import Livery
from latebrake.scene.cars.model import attach_part, blurred_wheel, car_part, liveried
from latebrake.scene.cars.wreck import made_of, shown_depths, torn_off, wrecked
from latebrake.scene.render.geoms import Node, Rows, attach, baked, geom_node, never_cull
from latebrake.scene.render.mesh import lathe, quads, triangles
from latebrake.scene.render.shading import Shading
from latebrake.scene.render.stage import FAR, Stage

HUB_HEIGHT = WHEEL_RADIUS - RIDE_HEIGHT
EXHAUST = (-1.96, 0.44, 0.32 - RIDE_HEIGHT)
FOOTPRINT = (
    [(1.45, 0.92, 0), (-1.45, 0.92, 0), (-1.75, 0.55, 0), (1.75, 0.55, 0)],
    [(1.75, 0.55, 0), (-1.75, 0.55, 0), (-1.75, 0, 0), (1.75, 0, 0)],
)
STEER_SHOWN = 1.8  # at speed the true angle is too small to see
MAX_STEER = 38.0  # degrees, so that Pro's full lock stays inside the arches
MAX_SPIN = 31.5  # degrees a frame; any more and the spokes seem to turn backwards
BLURS_FROM = 20.0  # m/s at the tyre's tread
LEAN_SHOWN = 1.6  # of the springs' roll and pitch, added to the body
MOST_ROLL, MOST_DIVE = 3.5, 2.0  # degrees added, so that the tyres stay under the wings
LOCKED = 0.1  # of the road's speed, below which a braked wheel is shown still
CRAWL = 3.5  # m/s; a wheel's spin is a share of about this, when the car is any slower
BENT = (0.0, 0.0, 6.0, 11.0)  # degrees that a wheel leans in, by the depth of its corner's dent
GHOST_OPACITY, FADING_OPACITY = 0.4, 0.7
GHOST_FADES_M = (3.5, 8.0)  # from the camera, which it would otherwise blind


class CarFigure:
    def __init__(self, stage: Stage, model: str, livery: Livery) -> None:
        self._stage, self._model, self._livery, paint = stage, model, livery, livery.paint
        self._damage, self._depths = (0, 0.0), [0] * len(WHEEL_PLACES)
        self._outdated: set[str] = set()  # each of its two bodies is rebuilt only once it is seen
        self.node = stage.layer("car", Shading.CAR)
        self._near = self.node.attach_new_node("near")
        self._far = attach_part(self.node, "far", liveried(model, livery, "far"))
        self._sprung = self.node.attach_new_node("sprung")  # all that leans with the body
        self._body = attach_part(self._sprung, "body", liveried(model, livery, "body"))
        wheel = Node(SwitchNode("wheel"))
        attach_part(wheel, "sharp", car_part(model, paint, "wheel"))
        attach_part(wheel, "blurred", blurred_wheel(model, paint))
        self._wheels = [wheel.copy_to(self._near) for _ in WHEEL_PLACES]
        self._blurred = [False] * len(WHEEL_PLACES)

        self._brake_lights = stage.layer("brake lights", Shading.GLOWING, self._sprung)
        self._fit_lamps(*(car_part(model, paint, "body", surface) for surface in ("headlight", "taillight")))
        self._flame = stage.layer("flame", Shading.GLOWING, self._sprung)
        self._flame.set_x(EXHAUST[0])
        jet = lathe([(0.05, 0), (0.15, 0.16), (0.1, 0.45), (0, 0.95)], 7, palette.FLAME).turned(-1.45, 1)
        attach(self._flame, "jets", baked(jet.moved(0, *EXHAUST[1:]).mirrored(), 0))

        if stage.lit:
            flame_halos(stage, self._flame, *EXHAUST[1:])
            self._shadow = soft_shadow(stage, stage.lit, self.node, car_part(model, paint, "far"))
        else:
            self._shadow = stage.layer("shadow", Shading.CAR_SHADOW, self.node)
            underneath = baked(quads(FOOTPRINT, palette.SHADOW).mirrored(), 0.6)
            outline = triangles(car_part(model, paint, "shadow")["vertex"], palette.SHADOW)
            attach(self._shadow, "shadow", np.concatenate([underneath, baked(outline, palette.SHADOW_OPACITY)]))
        self._turned = [0.0] * len(WHEEL_PLACES)  # degrees
        self._flicker = 0.0
        self._is_visible = True
        self._shown: tuple[bool, ...] = ()

    def _fit_lamps(self, headlights: Rows, lamps: Rows) -> None:
        self.lamp_glass = headlights["vertex"], lamps["vertex"]  # at the nose and the tail, as much as is left
        self._brake_lights.get_children().detach()
        attach(self._brake_lights, "lamps", baked(triangles(lamps["vertex"], palette.BRAKE_LIGHT).moved(x=-0.012), 0))
        if self._stage.lit:
            brake_halos(self._stage, self._brake_lights, lamps)

    @property
    def is_damaged(self) -> bool:
        return any(self._depths)

    def take_damage(self, view: CarView) -> list[Rows]:
        """Call it before `show`. Returns the parts that have just come off."""
        if (damage := (view.dents, view.damage)) == self._damage:
            return []
        before, self._damage, self._depths = self._depths, damage, shown_depths(*damage)
        if self._depths == before:
            return []
        self._outdated = {"body", "far"}
        return torn_off(self._model, self._livery.paint, before, self._depths)

    def _rebuild(self, part: str) -> None:
        self._outdated.remove(part)
        rows, old = wrecked(self._model, self._livery, part, self._depths), self._body if part == "body" else self._far
        new = attach_part(old.get_parent(), part, rows)
        old.remove_node()
        self._body, self._far = (new, self._far) if part == "body" else (self._body, new)
        self._fit_lamps(*(rows[made_of(rows, glass)] for glass in (palette.HEADLIGHT, palette.TAILLIGHT)))

    def set_visible(self, visible: bool) -> None:
        if visible != self._is_visible:
            self._is_visible = visible
            self.node.unstash() if visible else self.node.stash()

    def show(self, view: CarView, dt: float, is_near: bool, altitude: float = 0.0) -> None:
        """`altitude` is how far the wheels are off the ground."""
        self.node.set_pos_quat(view.position, view.rotation)
        if self._outdated and (part := "body" if is_near else "far") in self._outdated:
            self._rebuild(part)
        shown = (is_near, is_near, not is_near, view.brake > 0.1, view.nitro)
        if shown != self._shown:
            self._shown = shown
            self._sprung.set_hpr(0, 0, 0)
            nodes = (self._near, self._body, self._far, self._brake_lights, self._flame)
            for node, is_shown in zip(nodes, shown, strict=True):
                node.show() if is_shown else node.hide()
        if view.nitro:
            self._flicker += dt
            self._flame.set_sx(0.95 + 0.3 * math.sin(70 * self._flicker))
        # The body rolls and dives; the shadow stays on the plane under the wheels.
        a, b, c, d = view.wheel_lifts
        roll, dive = math.degrees(a - b + c - d) / (4 * HALF_TRACK), math.degrees(c + d - a - b) / (2 * WHEELBASE)
        self._shadow.set_pos_hpr(0, 0, (a + b + c + d) / 4 - RIDE_HEIGHT - altitude, 0, roll, dive)
        if is_near:
            self._sprung.set_hpr(0, _lean(roll, MOST_ROLL), _lean(dive, MOST_DIVE))
            self._turn_wheels(view, dt)

    def _turn_wheels(self, view: CarView, dt: float) -> None:
        steer = clamp(-math.degrees(view.wheel_angle) * STEER_SHOWN, -MAX_STEER, MAX_STEER)
        speed, turned, degrees_a_metre = view.forward_speed, self._turned, math.degrees(dt / WHEEL_RADIUS)
        travel = max(abs(speed), CRAWL)
        for number, (x, y) in enumerate(WHEEL_PLACES):
            rim = speed + view.wheel_spins[number] * travel
            is_locked = (view.handbrake and x < 0) or (view.brake > 0 and rim * speed < LOCKED * speed * speed)
            if not is_locked:
                turned[number] = (turned[number] + clamp(rim * degrees_a_metre, -MAX_SPIN, MAX_SPIN)) % 360
            wheel, lift, spin = self._wheels[number], view.wheel_lifts[number], turned[number]
            if (is_blurred := abs(rim) > BLURS_FROM and not is_locked) != self._blurred[number]:
                self._blurred[number] = is_blurred
                cast(SwitchNode, wheel.node()).set_visible_child(int(is_blurred))
            heading, bent = steer if x > 0 else 0.0, BENT[self._depths[number]]
            if y > 0:
                wheel.set_pos_hpr(x, y, HUB_HEIGHT + lift, heading, bent, spin)
            else:
                wheel.set_pos_hpr(x, y, HUB_HEIGHT + lift, heading + 180, bent, -spin)


def _lean(degrees: float, most: float) -> float:
    """The springs' own travel is too small to see from behind, so the body is shown leaning further."""
    return -most * math.tanh(LEAN_SHOWN * degrees / most)


class GhostFigure:
    def __init__(self, stage: Stage, model: str, colour: palette.Colour) -> None:
        self.node = stage.layer("ghost", Shading.GHOST)
        self.node.set_shader_inputs(skylight=(1.1, 1.1, 1.1), sunlight=(0.2, 0.2, 0.2))  # it glows
        rows = car_part(model, Paint.WHITE, "far")
        brightness = rows["color"][..., :3].mean(axis=-1, keepdims=True)
        rows["color"][..., :3] = np.multiply(colour, 0.55 + 0.5 * brightness)
        # Drawn even while there is no ghost, out of sight, so that its shader is ready.
        never_cull(self.node.attach_new_node(geom_node("ghost", rows, shared=True)))
        self.show(None, LPoint3f())

    def show(self, view: CarView | None, eye: LPoint3f) -> None:
        if view is None:
            self.node.set_z(eye.z - 2 * FAR)
            return
        nearest, furthest = GHOST_FADES_M
        solid = FADING_OPACITY * (1 - view.faded) if view.is_out else GHOST_OPACITY
        share = ((view.position - eye).length() - nearest) / (furthest - nearest)
        self.node.set_pos_quat(view.position, view.rotation)
        self.node.set_shader_input("opacity", solid * clamp(share, 0.0, 1.0))
