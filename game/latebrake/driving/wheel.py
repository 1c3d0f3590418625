"""One wheel in Pro: how fast it spins against the road, and the force that its tyre makes of that."""

from dataclasses import field
from math import atan, sin, sqrt

from latebrake.driving.tyres import Tyres
from latebrake.state import FIXED, Stateful, record


@record
class Wheel(Stateful):
    left: float = field(metadata=FIXED)  # m from the centre of mass
    friction: float = field(metadata=FIXED)  # its peak force over load, as the load nears nothing
    fade: float = field(metadata=FIXED)  # the share of that lost for each N of load
    slip_scale: float = field(metadata=FIXED)  # Pacejka's B
    shape: float = field(metadata=FIXED)  # and C
    inertia: float = field(metadata=FIXED)  # as a mass at its rim, over a tick: N for each m/s
    crawl: float = field(metadata=FIXED)  # m/s; slip is measured against no less, or it would chatter at rest
    tyre: Tyres = field(default_factory=Tyres)
    grip: float = 1.0  # from the ground, the tyre's condition and damage
    spin: float = 0.0  # m/s by which its rim outruns the road
    slip: float = 0.0  # its speed of sliding over its speed of travel
    travel: float = 1.0
    ahead: float = 0.0  # N
    aside: float = 0.0

    def roll(
        self, along: float, across: float, load: float, drive: float, brake: float, lock: float, most: float
    ) -> float:
        """Set its forces, from its hub's speeds and the drive and brake at its rim. Returns the drive that was shed.

        The brake may slow it by the share `lock` of its speed, and the drive may spin it up to a slip of `most`.
        """
        crawl, spin, fade = self.crawl, self.spin, self.fade * load
        self.travel = travel = along if along > crawl else -along if along < -crawl else crawl
        sliding = sqrt(spin * spin + across * across) + 1e-9
        self.slip = slip = sliding / travel
        peak = self.friction * self.grip * load * (1.0 - fade if fade < 0.5 else 0.5)
        bite = peak * sin(self.shape * atan(self.slip_scale * slip)) / sliding  # N for each m/s of sliding
        # The tyre's pull is taken at the end of the tick, which is stable however stiff the tyre or light the wheel.
        resisting = self.inertia + bite
        spin = (self.inertia * spin + drive) / resisting
        shed = 0.0
        if brake:
            slowed, slowest = brake / resisting, -lock * along
            spin = spin - slowed if spin - slowed > slowest else spin + slowed if spin + slowed < slowest else slowest
        elif spin > most * travel:
            shed, spin = (spin - most * travel) * resisting, most * travel
        self.spin = spin
        self.ahead = bite * spin
        self.aside = -bite * across
        return shed
