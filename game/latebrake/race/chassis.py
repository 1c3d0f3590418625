"""A car's Bullet body. Its nose is its +X, its left side its +Y."""

import math
from functools import cache
from typing import Any

from panda3d.bullet import BulletConvexHullShape, BulletRigidBodyNode, BulletWorld
from panda3d.core import LQuaternionf, Point3, TransformState, Vec3

from latebrake.driving.motion import Motion
from latebrake.driving.specs import LENGTH, WIDTH
from latebrake.driving.springs import RIDE_HEIGHT
from latebrake.race.car import Car
from latebrake.race.world import CARS_AND_BARRIERS, GROUND, NOTHING
from latebrake.track.geometry import Pose
from latebrake.track.ground import LEVEL

HULL_HALF_HEIGHT = 0.3
HULL_BULGE = 0.02  # widest at its waist, so that a wall pushes level with the centre of mass
HULL_CHAMFER = 0.35  # cut corners glance off walls and other cars, where square ones would hook
TOUCHING = 0.02  # m

BodyState = tuple[float, ...]  # position, rotation, velocity and angular velocity


def standing_on(pose: Pose, speed: float = 0.0) -> BodyState:
    rotation = LQuaternionf()
    rotation.set_hpr(Vec3(math.degrees(pose.heading), 0, -math.degrees(pose.pitch)))
    rotation = LQuaternionf(math.cos(pose.roll / 2), -math.sin(pose.roll / 2), 0, 0) * rotation
    height = RIDE_HEIGHT / max(abs(rotation.get_up().z), 0.5)
    return pose.x, pose.y, pose.z + height, *rotation, *rotation.get_right() * speed, 0.0, 0.0, 0.0


class Chassis:
    def __init__(self, world: BulletWorld, car: Car, state: BodyState) -> None:
        self._world, self._car = world, car
        self.body = body = BulletRigidBodyNode("car")
        body.add_shape(_hull())
        body.mass = car.springs.mass
        body.inertia = Vec3(*car.handling.body.inertia)
        body.angular_damping = 1 - math.exp(-car.handling.body.damping)  # Bullet takes the share lost in a second
        self._lever = car.handling.body.lever
        self._crash_inertia = crash = car.handling.body.crash_inertia
        body.angular_factor = Vec3(1 / crash, 1 / crash, 1)  # it scales our own torques too, which `push` undoes
        body.friction = 0.5
        body.restitution = 0.3
        body.deactivation_enabled = False
        body.into_collide_mask = NOTHING if car.is_out else CARS_AND_BARRIERS
        self._meets_ground = False
        self.put(state)
        if not car.is_gone:
            world.attach(body)

    def state(self) -> BodyState:
        body, transform = self.body, self.transform
        return *transform.get_pos(), *transform.get_quat(), *body.linear_velocity, *body.angular_velocity

    def put(self, state: BodyState) -> None:
        """Nothing else sets the body's pose or velocity."""
        transform = TransformState.make_pos_quat_scale(Point3(*state[:3]), LQuaternionf(*state[3:7]), Vec3(1))
        self.body.set_transform(transform)
        self.body.set_linear_velocity(Vec3(*state[7:10]))
        self.body.set_angular_velocity(Vec3(*state[10:]))
        self.previous_transform = self.transform = transform

    def measure(self, motion: Motion) -> None:
        body = self.body
        self.previous_transform = self.transform
        self.transform = transform = body.get_transform()
        # One call for all sixteen cells, where each row and each of its members would be a call.
        cells: Any = transform.get_mat().__reduce__()
        nose_x, nose_y, nose_z, _, left_x, left_y, left_z, _, _, _, _, _, motion.x, motion.y, motion.z, _ = cells[1]
        motion.nose_x, motion.nose_y, motion.nose_z = nose_x, nose_y, nose_z
        motion.left_x, motion.left_y, motion.left_z = left_x, left_y, left_z
        velocity, spin = body.get_linear_velocity(), body.get_angular_velocity()
        motion.vx = vx = velocity[0]
        motion.vy = vy = velocity[1]
        motion.vz = vz = velocity[2]
        spin_x, spin_y, spin_z = spin[0], spin[1], spin[2]
        motion.speed = math.hypot(vx, vy)
        motion.forward_speed = vx * nose_x + vy * nose_y + vz * nose_z
        motion.side_speed = vx * left_x + vy * left_y + vz * left_z
        motion.yaw_rate = spin_z
        motion.pitch_rate = -(spin_x * left_x + spin_y * left_y + spin_z * left_z)
        motion.roll_rate = spin_x * nose_x + spin_y * nose_y + spin_z * nose_z

    def is_touching(self) -> bool:
        """A barrier or another car."""
        contacts = self._world.contact_test(self.body, use_filter=True).contacts
        return any(contact.manifold_point.distance < TOUCHING for contact in contacts)

    def push(self) -> None:
        """Apply the springs' and the tyres' forces for the coming step."""
        car, body = self._car, self.body
        motion, springs, handling = car.motion, car.springs, car.handling
        if springs.is_tumbling is not self._meets_ground and not car.is_out:
            self._meet_ground(springs.is_tumbling)
        if not motion.wheels_down and not any(springs.loads):
            return
        front_left, front_right, rear_left, rear_right = springs.loads
        front, rear = front_left + front_right, rear_left + rear_right
        forward, side, lever = handling.forward_force, handling.side_force, self._lever
        # The tyres push along the ground, however the body leans on its springs.
        lift = front + rear - handling.downforce - forward * springs.pitch - side * springs.roll
        nose_up = front * springs.front - rear * springs.rear + lever * forward
        left_up = (front_left + rear_left - front_right - rear_right) * springs.half_track + lever * side
        if self._crash_inertia != 1.0:
            nose_up *= self._crash_inertia
            left_up *= self._crash_inertia
        nose_x, nose_y = motion.nose_x, motion.nose_y
        left_x, left_y = motion.left_x, motion.left_y
        _, east, north, up = springs.plane or LEVEL
        body.apply_central_force(
            (
                nose_x * forward + left_x * side + east * lift,
                nose_y * forward + left_y * side + north * lift,
                motion.nose_z * forward + motion.left_z * side + up * lift,
            )
        )
        body.apply_torque(
            (nose_x * left_up - left_x * nose_up, nose_y * left_up - left_y * nose_up, handling.turning_torque)
        )

    def knock(self, lift: float, roll: float, pitch: float, yaw: float) -> None:
        """An impulse that adds so many m/s upwards and rad/s, with the signs of `Motion`'s rates."""
        body, turn, crash = self.body, self.transform.get_norm_quat(), self._crash_inertia
        body.apply_central_impulse(Vec3(0, 0, lift * body.mass))
        inertia = body.inertia
        twist = turn.xform(Vec3(roll * inertia.x, -pitch * inertia.y, yaw * inertia.z))
        body.apply_torque_impulse(Vec3(twist.x * crash, twist.y * crash, twist.z))

    def _meet_ground(self, meets: bool) -> None:
        """Only a tumbling body collides with the ground. On its wheels, a triangle's edge would catapult it."""
        self._meets_ground = meets
        self._world.remove(self.body)  # Bullet looks at a mask only as a pair is made
        self.body.into_collide_mask = CARS_AND_BARRIERS | GROUND if meets else CARS_AND_BARRIERS
        self._world.attach(self.body)


@cache
def _hull() -> BulletConvexHullShape:
    hull = BulletConvexHullShape()
    x, y = LENGTH / 2 - hull.margin, WIDTH / 2 - hull.margin
    for along, across in ((x, y - HULL_CHAMFER), (x - HULL_CHAMFER, y)):
        for ahead, left in ((1, 1), (1, -1), (-1, 1), (-1, -1)):
            for up in (1, 0, -1):
                inset = 1 - HULL_BULGE * abs(up)
                height = up * (HULL_HALF_HEIGHT - hull.margin)
                hull.add_point(Point3(ahead * along * inset, left * across * inset, height))
    return hull
