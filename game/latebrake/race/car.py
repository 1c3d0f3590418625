"""One entrant in a race: its chassis, its condition and its progress."""

from panda3d.bullet import BulletWorld

from latebrake.driving.controls import RELEASED
from latebrake.driving.dynamics import Dynamics
from latebrake.driving.specs import CarSpec
from latebrake.race.chassis import Chassis
from latebrake.race.timing import Timing
from latebrake.rival.roster import Entrant
from latebrake.rival.route import Route
from latebrake.rival.stuck import StuckWatch
from latebrake.rival.whereabouts import Whereabouts
from latebrake.track.circuit import Circuit
from latebrake.track.geometry import Pose


class Car:
    def __init__(
        self, index: int, entrant: Entrant, spec: CarSpec, world: BulletWorld, circuit: Circuit, slot: Pose, laps: int
    ) -> None:
        self.index = index  # 0 is the player
        self.entrant = entrant
        self.grid_slot = slot
        self.chassis = Chassis(world, spec.mass, slot)
        self.motion = self.chassis.motion
        self.dynamics = Dynamics(spec)
        self.whereabouts = Whereabouts(circuit.road, self.motion)
        self.whereabouts.find()
        self.route = Route(circuit.gates, laps)
        self.timing = Timing()
        self.stuck_watch = StuckWatch()
        self.controls = RELEASED  # held until someone sets others
        self.self_driving = True  # its driver sets the controls
        self.to_gate = 0.0  # m along the course to the next gate; negative once past it
        self.missed_gate = False
        self.wrong_way_s = 0.0
        self.pit_s = 0.0  # how long it has stood in the pit box

    def rebaseline(self) -> None:
        """Start the gate trace and impact watch afresh from where the car is now."""
        self.route.suspend()
        self.route.observe(self.motion, self.chassis.teleports)
        self.dynamics.damage.suspend()
        self.dynamics.damage.observe(self.motion.vx, self.motion.vy)
