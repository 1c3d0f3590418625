"""Cameras for a race's big moments: at the start, in the pits, at the flag, and circling a car."""

import math

import numpy as np
from panda3d.core import LPoint3f, LVector3f

from latebrake.arithmetic import eased
from latebrake.race.view import CarView
from latebrake.scene.cameras import WIDEST_ZOOM, Shot, keep_inside, zoomed
from latebrake.scene.occasion.flag import rostrum_pose
from latebrake.scene.occasion.pit_crew import garage_side
from latebrake.scene.occasion.start_lights import gantry_pose
from latebrake.track.circuit import Circuit
from latebrake.track.geometry import Patch, Pose
from latebrake.track.road import Road

PAST_THE_LINE, OFF_THE_ROAD = 13.0, 2.2  # m: short of the start lights' legs, and clear of the cars
FLAG_SHARE = 0.4  # how far the camera aims from the car to the flag
LEAST_FLAG_VIEW = 30.0  # degrees
CAMERA_CAR = (13.0, 3.6)  # m ahead and up
ORBIT_RADIUS, ORBIT_HEIGHT, ORBIT_VIEW = 7.5, 1.5, 38.0  # m, m and degrees
ORBIT_FROM, ORBIT_RATE = 0.55, 0.3  # rad from the nose, and a second


def over(pose: Pose, height: float) -> LPoint3f:
    return LPoint3f(pose.x, pose.y, pose.z + height)


def on_middle(road: Road, distance: float) -> LPoint3f:
    """It glides from station to station, with no corner at each."""
    before, share = divmod(distance / road.spacing, 1.0)
    stations = (int(before) + np.arange(-1, 3)) % road.count
    middles = road.beside((road.left_edge[stations] + road.right_edge[stations]) / 2, stations)
    rest = 1 - share
    spline = np.array([rest**3, 4 - 6 * share**2 + 3 * share**3, 4 - 6 * rest**2 + 3 * rest**3, share**3]) / 6
    return LPoint3f(*(spline @ middles))


def over_the_start(circuit: Circuit) -> Shot:
    """From under the start lights, as the field comes through."""
    pose = gantry_pose(circuit)
    return Shot(over(pose.shifted(-0.6), 4.3), over(pose.shifted(-22), 0.0), 42.0)


def pit_stand(circuit: Circuit, box: Patch) -> LPoint3f:
    """Ahead of the box, and across from its crew."""
    return over(box.centre.shifted(7.5, -5.0 * garage_side(circuit.road, box)), 3.2)


def flag_stand(circuit: Circuit) -> LPoint3f:
    """Low, just past the line, on the flag's side."""
    road = circuit.road
    distance = road.find(*circuit.scenery.starts[0].line.centre[:3])[1] + PAST_THE_LINE
    station = road.station_at(distance)
    offset = max(road.right_edge.item(station) - OFF_THE_ROAD, road.right_barrier.item(station) + 0.3)
    return over(road.pose_at(distance, offset), 2.3)


def at_the_flag(circuit: Circuit, eye: LPoint3f, car: CarView) -> Shot:
    """It holds the flag and the car together until the car is over the line, and then turns with the car."""
    start = circuit.scenery.starts[0]
    line, flag = start.line.centre, over(rostrum_pose(start).shifted(1.5), 1.2)
    past = (car.position.x - line.x) * math.cos(line.heading) + (car.position.y - line.y) * math.sin(line.heading)
    share = FLAG_SHARE * (1 - eased(past / PAST_THE_LINE))
    to_car, to_flag = ((subject - eye).normalized() for subject in (car.position, flag))
    for_both = LEAST_FLAG_VIEW + 0.5 * max(to_car.angle_deg(to_flag) - 12, 0.0)
    field_of_view = min(max(for_both, zoomed(eye, car.position, 4.0).field_of_view), WIDEST_ZOOM)
    return Shot(eye, eye + (to_car * (1 - share) + to_flag * share) * PAST_THE_LINE, field_of_view)


def from_ahead(circuit: Circuit, car: CarView) -> Shot:
    """As from a camera car that drives in front of it, high enough to see whoever is behind."""
    distance = circuit.road.find(*car.position)[1]
    eye = on_middle(circuit.road, distance + CAMERA_CAR[0]) + LVector3f(0, 0, CAMERA_CAR[1])
    return zoomed(eye, car.position - LVector3f(0, 0, 0.4), 5.0)


def orbit(circuit: Circuit, car: CarView, seconds: float) -> Shot:
    """It starts from ahead. It turns with the road and not with the car, so a spin does not whirl it."""
    road, position = circuit.road, car.position
    station, distance, _ = road.find(*position)
    along = on_middle(road, distance + 4) - on_middle(road, distance - 4)
    angle = math.atan2(along.y, along.x) + ORBIT_FROM + ORBIT_RATE * seconds
    eye = position + LVector3f(ORBIT_RADIUS * math.cos(angle), ORBIT_RADIUS * math.sin(angle), ORBIT_HEIGHT)
    keep_inside(circuit, eye, station)
    shortfall = max(ORBIT_RADIUS - (eye - position).length(), 0.0)
    eye.z += 0.5 * shortfall  # against a barrier, it climbs
    return Shot(eye, position + LVector3f(0, 0, 0.3), ORBIT_VIEW + 4 * shortfall)
