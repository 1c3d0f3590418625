"""How a tyre's heat and wear cost it grip."""

from dataclasses import dataclass, field

from latebrake.driving.heat import Heat, tyre_heat
from latebrake.state import Stateful

MIN_CONDITION = 0.68
WEAR_LOSS = 0.25  # of grip, on a worn-out set
SCORCHING_WORK = 50.0  # W/kg of sliding at full heat load; a clean corner is about a third of it
LIFE = 7000.0  # J/kg of sliding that wears out the Kestrel's: about eight minutes of hard cornering


@dataclass(slots=True)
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
        condition = self.heat.factor * (1.0 - WEAR_LOSS * wear)
        self.condition = condition if condition > MIN_CONDITION else MIN_CONDITION
