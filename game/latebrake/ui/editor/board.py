"""The drawing board: a work, the view of it, and what a pointer does there. It knows no window."""

import math
from dataclasses import dataclass, field, replace
from enum import Enum, auto

import numpy as np

from latebrake.arithmetic import clamp
from latebrake.track.centre_line import MIN_POINTS
from latebrake.ui.editor.bridge import bridged
from latebrake.ui.editor.layout import Layout
from latebrake.ui.editor.sketch import FIRST_POINT, Place, point_at
from latebrake.ui.editor.tracing import trace_stroke
from latebrake.ui.editor.viewport import Viewport
from latebrake.ui.editor.work import Work

MOUSE_REACH, FINGER_REACH = 12.0, 24.0  # units from a point within which it is picked up
SLIP = 0.35  # of that reach: a press that moves less is a tap
LEAST_STROKE = 160.0  # units
STROKE_TOLERANCE = 3.5  # units
NUDGE = 4.0  # units
METRES_A_SECOND = 100_000.0  # of road that a drag lays out again: a 3 km lap thirty times
LONGEST_FRAME_S = 1 / 60  # that counts towards that, or one slow frame would bring on the next


class Hold(Enum):
    POINT = auto()
    ROAD = auto()
    GROUND = auto()
    PEN = auto()


@dataclass(eq=False)
class Gesture:
    hold: Hold
    start: Place  # on the screen
    place: Place  # the same, on the ground
    index: int = 0  # of the point or the station
    grip: Place = (0.0, 0.0)  # from the pointer to the point, which must not jump when it is taken by its edge
    has_moved: bool = False
    stroke: list[Place] = field(default_factory=list)


class Board:
    """While `is_drawing`, a tap adds a point after the selected one. Otherwise the road takes new points."""

    def __init__(self, work: Work, by_finger: bool = False) -> None:
        self.work, self.view = work, Viewport()
        self.reach = FINGER_REACH if by_finger else MOUSE_REACH
        self._is_drawing = False
        self.gesture: Gesture | None = None
        self._layout = Layout(work.sketch)
        self._waited_s = 0.0

    @property
    def is_drawing(self) -> bool:
        return self._is_drawing or len(self.work.sketch.points) < MIN_POINTS

    def set_drawing(self, is_drawing: bool) -> None:
        self._is_drawing = is_drawing

    @property
    def layout(self) -> Layout:
        if self._layout.sketch is not self.work.sketch:
            self._layout, self._waited_s = Layout(self.work.sketch), 0.0
        return self._layout

    def layout_to_show(self, dt: float) -> Layout:
        """Under a drag it may be a few frames old, so that the point itself keeps up with the hand."""
        self._waited_s += min(dt, LONGEST_FRAME_S)
        road = self._layout.road
        is_early = self.gesture and road and self._waited_s * METRES_A_SECOND < road.length
        return self._layout if is_early else self.layout

    def fit(self) -> None:
        places, road = self.work.sketch.places, self.layout.road
        self.view.fit(np.vstack([places, road.points[:, :2]]) if road else places)

    # The pointer

    def point_under(self, x: float, y: float) -> int | None:
        distances = np.hypot(*(self.view.to_screen(self.work.sketch.places) - (x, y)).T)
        return int(distances.argmin()) if distances.min(initial=math.inf) <= self.reach else None

    def station_under(self, x: float, y: float) -> int | None:
        road = self.layout.road
        if self.is_drawing or road is None:
            return None
        station, distance = self.layout.nearest_station(self.view.to_ground(x, y))
        return station if distance < max(road.left_edge[station], 0.6 * self.reach / self.view.scale) else None

    def press(self, x: float, y: float) -> None:
        self.release()
        points, place = self.work.sketch.points, self.view.to_ground(x, y)
        if (index := self.point_under(x, y)) is not None:
            across, down = self.view.to_screen((points[index].x, points[index].y)).tolist()
            self.gesture = Gesture(Hold.POINT, (x, y), place, index, grip=(across - x, down - y))
        elif (station := self.station_under(x, y)) is not None:
            self.gesture = Gesture(Hold.ROAD, (x, y), place, station)
        else:
            self.gesture = Gesture(Hold.GROUND if points else Hold.PEN, (x, y), place, stroke=[place])

    def drag(self, x: float, y: float) -> None:
        gesture, work = self.gesture, self.work
        if not gesture or not (gesture.has_moved or math.dist(gesture.start, (x, y)) > SLIP * self.reach):
            return
        gesture.has_moved = True
        if gesture.hold is Hold.ROAD:
            gesture.hold, gesture.index = Hold.POINT, self._insert(gesture.index, gesture)
        if gesture.hold is Hold.POINT:
            room = self.view.room.inset(self.reach / 2)  # so that it is never let go under a panel
            across, down = x + gesture.grip[0], y + gesture.grip[1]
            east, north = self.view.to_ground(clamp(across, room.left, room.right), clamp(down, room.top, room.bottom))
            moved = work.sketch.with_point(gesture.index, x=round(east, 1), y=round(north, 1))
            work.change(moved, gesture.index, gesture)
        elif gesture.hold is Hold.PEN:
            gesture.stroke.append(self.view.to_ground(x, y))
        else:
            self.view.hold(gesture.place, x, y)

    def release(self) -> None:
        gesture, self.gesture = self.gesture, None
        if gesture and not gesture.has_moved:
            self._tap(gesture)
        elif gesture and gesture.hold is Hold.PEN:
            self._finish_stroke(gesture.stroke)

    def _tap(self, gesture: Gesture) -> None:
        work = self.work
        if gesture.hold is Hold.POINT:
            closes = self.is_drawing and gesture.index == 0 and len(work.sketch.points) >= MIN_POINTS
            self._is_drawing &= not closes
            work.selected = None if closes else gesture.index
        elif gesture.hold is Hold.ROAD:
            self._insert(gesture.index)
        elif self.is_drawing:
            self.draw_to(gesture.place)
        else:
            work.selected = None

    def _finish_stroke(self, stroke: list[Place]) -> None:
        scale, work = self.view.scale, self.work
        if np.hypot(*np.diff(stroke, axis=0).T).sum() * scale < LEAST_STROKE:
            self.draw_to(stroke[0])
        else:
            traced = trace_stroke(stroke, STROKE_TOLERANCE / scale)
            work.change(replace(work.sketch, points=traced), None)
            self._is_drawing = False

    def _insert(self, station: int, run: object = None) -> int:
        index, point = self.layout.point_on_road(station)
        self.work.change(self.work.sketch.inserted(index, point), index, run)
        return index

    # Edits

    def draw_to(self, place: Place) -> None:
        sketch, selected = self.work.sketch, self.work.selected
        index = len(sketch.points) if selected is None else selected + 1
        point = point_at(*place, sketch.points[index - 1] if sketch.points else FIRST_POINT)
        self.work.change(sketch.inserted(index, point), index)
        self._is_drawing = True

    def add_point(self) -> None:
        """With no pointer: halfway to the next point, or, while there is no road yet, round the middle of the view."""
        count, road, index = len(self.work.sketch.points), self.layout.road, self.work.selected or 0
        if road:
            start, end = self.layout.stations[[index, (index + 1) % count]].tolist()
            self._insert((start + (end - start) % road.count // 2) % road.count)
            self._is_drawing = False
        else:
            room, angle = self.view.room, count * math.tau / MIN_POINTS
            x, y = room.x + room.width / 3 * math.sin(angle), room.y + room.height / 4 * math.cos(angle)
            self.draw_to(self.view.to_ground(x, y))

    def delete_point(self) -> None:
        work = self.work
        if work.selected is not None:
            left = len(work.sketch.points) - 1
            work.change(work.sketch.without(work.selected), (work.selected - 1) % left if left else None)

    def start_here(self) -> None:
        if self.work.selected is not None:
            self.work.change(self.work.sketch.starting_at(self.work.selected), 0)

    def nudge(self, across: int, up: int, run: object) -> None:
        """The selected point, or else the view."""
        work, view = self.work, self.view
        if work.selected is None:
            view.hold(view.middle, view.room.x - 8 * NUDGE * across, view.room.y + 8 * NUDGE * up)
            return
        point, step = work.sketch.points[work.selected], max(NUDGE / view.scale, 0.1)
        x, y = round(point.x + across * step, 1), round(point.y + up * step, 1)
        work.change(work.sketch.with_point(work.selected, x=x, y=y), work.selected, run)
        view.reveal((x, y))

    def select_next(self, step: int) -> None:
        work, points = self.work, self.work.sketch.points
        if points:
            work.selected = 0 if work.selected is None else (work.selected + step) % len(points)
            self.view.reveal((points[work.selected].x, points[work.selected].y))

    def make_bridge(self) -> None:
        if at := next((problem.at for problem in self.layout.problems if problem.is_crossing), None):
            self.work.change(bridged(self.layout, at), None)
            self._is_drawing = False
