"""Which handling model each mode has."""

from latebrake.driving.assisted import AssistedHandling, AssistedLimits
from latebrake.driving.cars import CarSetup
from latebrake.driving.handling import Handling
from latebrake.driving.limits import Limits
from latebrake.driving.specs import HALF_TRACK, WHEELBASE, Mode
from latebrake.driving.springs import Springs


def limits_of(car: CarSetup, mode: Mode) -> Limits:
    return AssistedLimits(car.spec(mode))


def handling_of(car: CarSetup, mode: Mode, by_hand: bool) -> Handling:
    spec = car.spec(mode)
    return AssistedHandling(
        spec, limits_of(car, mode), Springs(spec.mass, WHEELBASE / 2, WHEELBASE / 2, HALF_TRACK), by_hand
    )
