"""A sprung Bullet body. Its nose is its +X, its left side its +Y."""

import math

from panda3d.bullet import BulletConvexHullShape, BulletRigidBodyNode, BulletVehicle, BulletWorld, ZUp
from panda3d.core import Point3, TransformState, Vec3

from latebrake.driving import yaw
from latebrake.driving.motion import GRAVITY, Motion
from latebrake.driving.specs import LENGTH, WHEELBASE, WIDTH
from latebrake.track.geometry import Pose

RIDE_HEIGHT = 0.55  # m from the ground up to the body's origin, at rest
WHEEL_RADIUS = 0.34
HALF_TRACK = 0.78
# Front left, front right, rear left, rear right.
WHEEL_PLACES = tuple((x * WHEELBASE / 2, y * HALF_TRACK) for x in (1, -1) for y in (1, -1))
STIFFNESS = 32.0  # N/m for each kg of the car, at each wheel
SPRING_LENGTH = 0.4 - GRAVITY / (4 * STIFFNESS)  # m under the car's weight; Panda3D fixes the free length at 0.4
GRIP_LEVER = 0.2  # m below the origin where tyre forces act: enough to roll and dive, never to tip
HULL_HALF_HEIGHT = 0.3
HULL_BULGE = 0.02  # widest at its waist, so that a wall pushes level with the centre of mass
HULL_CHAMFER = 0.35  # cut corners glance off walls and other cars, where square ones would hook


class Chassis:
    def __init__(self, world: BulletWorld, mass: float, pose: Pose) -> None:
        self.body = body = BulletRigidBodyNode("car")
        body.add_shape(_hull())
        body.mass = mass
        body.inertia = Vec3(1.8, 3.0, yaw.INERTIA_PER_KG) * mass  # slow to roll and pitch, so that a crash stays flat
        body.angular_damping = 1 - math.exp(-yaw.DAMPING)  # Bullet takes the share lost in a second
        body.friction = 0.5
        body.restitution = 0.3
        body.deactivation_enabled = False
        world.attach(body)
        self._vehicle = _suspension(world, body)
        self._wheels = list(self._vehicle.wheels)
        self._spring_forces = [wheel.get_wheels_suspension_force for wheel in self._wheels]
        self.motion = Motion()
        self.teleports = -1  # the teleport revision; taking the grid makes it 0
        self.teleport(pose)

    def teleport(self, pose: Pose, speed: float = 0.0) -> None:
        """Stand the car on `pose`. Nothing else sets its pose or velocity."""
        position = Point3(pose.x, pose.y, pose.z + RIDE_HEIGHT)
        angles = Vec3(math.degrees(pose.heading), 0, -math.degrees(pose.pitch))
        transform = TransformState.make_pos_hpr(position, angles)
        self.body.set_transform(transform)
        self.body.clear_forces()
        self.body.set_linear_velocity(Vec3(transform.get_mat().get_row3(0) * speed))
        self.body.set_angular_velocity(Vec3())
        self.teleports += 1
        self.transform = transform
        self.measure()
        self.motion.wheels_down = 0  # unknown until the springs have been cast here

    def measure(self) -> None:
        """Read the body into `motion`."""
        body, motion = self.body, self.motion
        self.previous_transform, self.transform = self.transform, body.get_transform()
        matrix, velocity = self.transform.get_mat(), body.get_linear_velocity()
        self._nose = nose = matrix.get_row3(0)
        self._left = left = matrix.get_row3(1)
        position = self.transform.get_pos()
        motion.x, motion.y, motion.z = position.x, position.y, position.z
        motion.vx, motion.vy = velocity.x, velocity.y
        motion.nose_x, motion.nose_y, motion.nose_z = nose.x, nose.y, nose.z
        motion.left_z = left.z
        motion.speed = math.hypot(motion.vx, motion.vy)
        motion.forward_speed, motion.side_speed = velocity.dot(nose), velocity.dot(left)
        motion.yaw_rate = body.get_angular_velocity().z
        a, b, c, d = self._spring_forces
        motion.wheels_down = 4 if a() and b() and c() and d() else bool(a()) + bool(b()) + bool(c()) + bool(d())

    def push(self, forward: float, left: float, yaw_torque: float) -> None:
        """Apply the tyres' forces for the coming step."""
        force = self._nose * forward + self._left * left
        self.body.apply_central_force(force)
        self.body.apply_torque((GRIP_LEVER * force.y, -GRIP_LEVER * force.x, yaw_torque))

    def wheel_lifts(self) -> tuple[float, ...]:
        """How far each wheel has risen into its arch, in the order of WHEEL_PLACES."""
        if not self.motion.wheels_down and self.transform == self.previous_transform:
            return (0.0,) * len(self._wheels)  # just put here: Bullet's lengths are stale, or were never set
        return tuple([SPRING_LENGTH - wheel.raycast_info.suspension_length for wheel in self._wheels])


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


def _suspension(world: BulletWorld, body: BulletRigidBodyNode) -> BulletVehicle:
    """Four ray-cast springs with no friction of their own: drive, grip and yaw are our forces."""
    vehicle = BulletVehicle(world, body)
    vehicle.set_coordinate_system(ZUp)
    vehicle.tuning.friction_slip = 0.0
    world.attach(vehicle)
    for x, y in WHEEL_PLACES:
        wheel = vehicle.create_wheel()
        wheel.chassis_connection_point_cs = Point3(x, y, SPRING_LENGTH + WHEEL_RADIUS - RIDE_HEIGHT)
        wheel.wheel_direction_cs = Vec3(0, 0, -1)
        wheel.wheel_axle_cs = Vec3(0, -1, 0)
        wheel.wheel_radius = WHEEL_RADIUS
        wheel.suspension_stiffness = STIFFNESS
        wheel.wheels_damping_compression = 3.0
        wheel.wheels_damping_relaxation = 3.0
        wheel.max_suspension_force = 20 * body.mass
        wheel.friction_slip = 0.0
    return vehicle
