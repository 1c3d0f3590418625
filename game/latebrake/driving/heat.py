"""Heat in the engine, the brakes and the tyres: free until half way, then a growing loss."""

from latebrake.state import Stateful, record

BITES_AT = 0.5


@record
class Heat(Stateful):
    floor: float  # the factor when fully hot
    heating_s: float  # from cold to fully hot at full load
    cooling_s: float  # and back with none
    level: float = 0.0
    factor: float = 1.0

    def update(self, load: float, dt: float) -> None:
        """`load` is 0 to 1. An invalid load or time step changes nothing."""
        if not (0.0 <= load <= 1.0 and 0.0 < dt <= 1.0):
            return
        level = self.level + dt * (load / self.heating_s - (1.0 - load) / self.cooling_s)
        self.level = level = 0.0 if level < 0.0 else level if level < 1.0 else 1.0
        excess = (level - BITES_AT) / (1.0 - BITES_AT)
        self.factor = self.floor + (1.0 - self.floor) * (1.0 - excess) if excess > 0.0 else 1.0


def engine_heat() -> Heat:
    return Heat(floor=0.82, heating_s=30.0, cooling_s=12.0)


def brake_heat() -> Heat:
    return Heat(floor=0.74, heating_s=9.0, cooling_s=28.0)


def tyre_heat() -> Heat:
    return Heat(floor=0.88, heating_s=7.0, cooling_s=9.0)
