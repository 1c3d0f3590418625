"""Everything that is drawn of a race. It reads only views and events, so a replay looks like the race did."""

from collections.abc import Sequence

from direct.showbase.ShowBase import ShowBase
from panda3d.bullet import BulletWorld

from latebrake.driving.damage import DAMAGING_HIT
from latebrake.driving.springs import RIDE_HEIGHT
from latebrake.race.conditions import DRY_DAY, Conditions
from latebrake.race.events import Event, EventKind
from latebrake.race.plan import Entry
from latebrake.race.view import CarView
from latebrake.rival.driving_line import DrivingLine
from latebrake.scene import palette
from latebrake.scene.cameras import CameraRig, CameraView, Shot
from latebrake.scene.cars.debris import Debris
from latebrake.scene.cars.effects import Effects
from latebrake.scene.cars.figure import CarFigure, GhostFigure
from latebrake.scene.cars.finish import warm_up_halos
from latebrake.scene.cars.livery import liveries_of
from latebrake.scene.cars.tunnel_light import TunnelLight
from latebrake.scene.line_marks import LineMarks, LineShown
from latebrake.scene.night_and_rain import NightAndRain
from latebrake.scene.render.ambience import Ambience
from latebrake.scene.render.pane import WHOLE, Pane
from latebrake.scene.render.quality import Quality
from latebrake.scene.render.stage import Stage
from latebrake.scene.streaks import Streaks
from latebrake.scene.world import World
from latebrake.track.circuit import Circuit
from latebrake.track.geometry import Patch

DETAIL_RANGE = 900.0  # m times degrees of view, within which a car has its arches, trim and turning wheels
FINE_SCENERY = 4.5  # times that range, within which crowds, tyre walls and pylons have all of their faces
STREAKED_VIEWS = (CameraView.CHASE, CameraView.FAR, CameraView.BONNET)
FUME_RANGE = 70.0  # m
LOOK_AHEAD = 50.0  # m from the car to the middle of the shadow map


class RaceScene:
    """Set `view`, `look_back`, `is_calm`, `line_shown` and `focus` (the number of the car to follow) at any time.

    `scale` is the share of the window's resolution to draw at; `msaa` is 0, 2, 4 or 8 samples.
    `physics` is read once, to check that the scenery is not solid. A replay has none.
    """

    def __init__(
        self,
        base: ShowBase,
        circuit: Circuit,
        entries: Sequence[Entry],
        quality: Quality,
        *,
        scale: float = 1.0,
        msaa: int = 0,
        physics: BulletWorld | None = None,
        line: DrivingLine | None = None,
        pane: Pane = WHOLE,
        conditions: Conditions = DRY_DAY,
    ) -> None:
        self.view, self.look_back, self.focus = CameraView.CHASE, False, 0
        landscape = palette.LANDSCAPES[circuit.theme]
        self.stage = stage = Stage(base, quality, Ambience(landscape, conditions), scale, msaa, pane)
        self._detail_range = DETAIL_RANGE * (3 if stage.lit else 1) * pane.height  # it is a matter of pixels
        self.quality, self.root, self.camera = stage.quality, stage.root, stage.camera
        self._rig = CameraRig(stage.camera, circuit)
        self._road, self._entries, self._pit_box = circuit.road, entries, circuit.pit_box
        self._last_out: int | None = None
        self._cars = [CarFigure(stage, entries[car].body, livery) for car, livery in enumerate(liveries_of(entries))]
        self._world = World(stage, circuit, [palette.PAINTS[entry.car.paint] for entry in entries], physics)
        self._tunnel_light = TunnelLight(circuit.road)
        self._effects = Effects(stage, landscape)
        self._night_and_rain = None if conditions == DRY_DAY else NightAndRain(stage, self._cars)
        self._line, self.line_shown = line and LineMarks(stage, line), LineShown.OFF
        self._ghost: GhostFigure | None = None
        self._debris, self._is_cut = Debris(stage), True
        self._streaks, self.is_calm = Streaks(stage), False
        if stage.lit:
            warm_up_halos(stage)

    def set_ghost(self, model: str | None, colour: palette.Colour = palette.GHOST) -> None:
        """Choose the shape of the see-through car that `update` places, or have none."""
        if self._ghost:
            self._ghost.node.remove_node()
        self._ghost = GhostFigure(self.stage, model, colour) if model else None

    def update(
        self,
        views: Sequence[CarView],
        dt: float,
        events: Sequence[Event] = (),
        next_gate: int | None = None,
        ghost: CarView | None = None,
        shot: Shot | None = None,
    ) -> None:
        """Show the entries' cars, `dt` seconds of race time on: 0 while paused. A `shot` replaces the view."""
        self._effects.advance(dt)
        self._debris.advance(dt)
        for event in events:
            if event.kind is EventKind.IMPACT:
                self._show_hit(event.car, views[event.car], event.value)
        self._rig.is_calm = self.is_calm
        self._streaks.show(views[self.focus], dt, self.view in STREAKED_VIEWS and not (self.is_calm or shot))
        if shot:
            field_of_view, subject = self._rig.take(shot), shot.target
        else:
            field_of_view = self._rig.follow(views[self.focus], self.focus, self.view, self.look_back, dt)
            subject = views[self.focus].position + self.camera.get_quat().get_forward() * LOOK_AHEAD
        eye = self.camera.get_pos()
        detail_range = self._detail_range / field_of_view
        for number, (car, view) in enumerate(zip(self._cars, views, strict=True)):
            car.set_visible(not view.is_out)
            if view.is_out:
                ghost = self._fading(number, view) or ghost
                continue
            is_near = number == self.focus or (view.position - eye).length() < detail_range
            if view.damage or car.is_damaged:
                self._show_damage(number, view, (view.position - eye).length())
            car.show(view, dt, is_near, 0.0 if view.on_ground else self._altitude(view))
            self._effects.follow(number, view, is_near)
        self._tunnel_light.show(self._cars, views, dt)
        if self._night_and_rain:
            self._night_and_rain.show(views, self.focus, dt)
        self._is_cut = False
        if self._ghost:
            self._ghost.show(ghost, eye)
        if self._line:
            self._line.show(views[self.focus], self.line_shown)
        self._world.show(eye, FINE_SCENERY * detail_range, next_gate)
        self._world.box_light.show(self._box_ahead(views[self.focus]))
        self.stage.frame(field_of_view, subject)

    def _show_hit(self, number: int, view: CarView, speed: float) -> None:
        self._effects.sparks(view, speed)
        if speed >= DAMAGING_HIT:
            self._debris.shatter(view, speed, palette.PAINTS[self._entries[number].car.paint])
        if number == self.focus:
            self._rig.jolt(speed)

    def _show_damage(self, number: int, view: CarView, distance: float) -> None:
        for part in self._cars[number].take_damage(view):
            if not self._is_cut:  # after a seek, it came off some time ago
                self._debris.shed(view, part)
        if distance < FUME_RANGE:
            self._effects.fume(number, view, number == self.focus)

    def _fading(self, number: int, view: CarView) -> CarView | None:
        """A car that is out of an elimination takes the ghost's place until it is gone."""
        if view.faded >= 1:
            return None
        if number != self._last_out:
            entry, self._last_out = self._entries[number], number
            self.set_ghost(entry.body, palette.PAINTS[entry.car.paint])
        return view

    def _box_ahead(self, car: CarView) -> Patch | None:
        box = self._pit_box(self.focus) if car.seeks_box else None
        return None if box and box.contains(car.position.x, car.position.y) else box

    def _altitude(self, car: CarView) -> float:
        _, distance, offset = self._road.find(*car.position)
        return max(car.position.z - RIDE_HEIGHT - self._road.pose_at(distance, offset).z, 0.0)

    def reset(self) -> None:
        """After a restart or a seek: wipe the skid marks, smoke and debris, and cut the camera."""
        self._effects.clear()
        self._debris.clear()
        self._is_cut = True
        self._rig.cut()
        if self._line:
            self._line.hide()

    def destroy(self) -> None:
        self.stage.destroy()
