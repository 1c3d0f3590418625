"""How a tyre's heat and wear cost it grip."""

from dataclasses import field

from latebrake.driving.heat import Heat, tyre_heat
from latebrake.state import Stateful, record

MIN_CONDITION = 0.68
WEAR_LOSS = 0.25  # of grip, for a whole set's wear
# Past the cliff the grip goes faster. Without it, Simulation's spare grip would hide even a worn-out set.
CLIFF, CLIFF_LOSS = 0.5, 0.3
SCORCHING_WORK = 50.0  # W/kg of sliding at full heat load; a clean corner is about a third of it
LIFE = 7000.0  # J/kg of sliding that wears out the Kestrel's: about eight minutes of hard cornering


def worn_grip(wear: float) -> float:
    """The share that is left on cool tyres."""
    grip = 1.0 - WEAR_LOSS * wear - (CLIFF_LOSS * (wear - CLIFF) if wear > CLIFF else 0.0)
    return grip if grip > MIN_CONDITION else MIN_CONDITION


@record
class Tyres(Stateful):
    """One tyre, or all four as one."""

    heat: Heat = field(default_factory=tyre_heat)
    wear: float = 0.0  # 1 is worn out
    condition: float = 1.0

    def renew(self) -> None:
        self.load(Tyres().state())

    def update(self, sliding_work: float, life: float, dt: float) -> None:
        """`sliding_work` is force times slip speed, in W for each kg carried. `life` is against the Kestrel's."""
        self.heat.update(sliding_work / SCORCHING_WORK if sliding_work < SCORCHING_WORK else 1.0, dt)
        wear = self.wear + sliding_work * dt / (LIFE * life)
        self.wear = wear = wear if wear < 1.0 else 1.0
        condition = self.heat.factor * worn_grip(wear)
        self.condition = condition if condition > MIN_CONDITION else MIN_CONDITION
