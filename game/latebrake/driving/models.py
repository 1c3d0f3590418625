"""Which handling model each mode has."""

from functools import lru_cache

from latebrake.driving import yaw
from latebrake.driving.assisted import AssistedHandling, AssistedLimits
from latebrake.driving.assisted_spec import assisted_spec
from latebrake.driving.assists import ALL_ASSISTS, Assists
from latebrake.driving.gearbox import Gearbox
from latebrake.driving.handling import Body, Handling
from latebrake.driving.limits import Limits
from latebrake.driving.pro_hands import ProHandling
from latebrake.driving.pro_spec import ProSpec
from latebrake.driving.setup import CarSetup
from latebrake.driving.specs import Mode
from latebrake.driving.springs import Springs
from latebrake.driving.weather import Weather, in_weather

ASSISTED_LEVER = 0.2  # m: enough to roll and dive, never to tip
PRO_CRASH_INERTIA = 6.0  # with its true inertia, the edge of a barrier would spin it into the air


def handling_of(
    car: CarSetup, mode: Mode, by_hand: bool, assists: Assists = ALL_ASSISTS, weather: Weather = Weather.DRY
) -> Handling:
    design = in_weather(car.tuned(), weather)
    mass, gears = design.mass, design.engine.gears
    springs = Springs(mass, design.front_axle, design.rear_axle, design.track / 2)
    pitching = 1.05 * design.front_axle * design.rear_axle * mass  # the least at which four bump stops are stable
    if mode is Mode.PRO:
        tyres = ProSpec(design)
        body = Body(
            (0.25 * design.track**2 * mass, max(pitching, 0.9 * design.yaw_inertia), design.yaw_inertia),
            0.0,
            design.centre_height,
            PRO_CRASH_INERTIA,
        )
        return ProHandling(design, tyres, body, springs, True, Gearbox(gears), spec=tyres, assists=assists)
    spec = assisted_spec(design, mode, weather.grip)
    # Slow to roll and pitch, so that a crash stays flat.
    body = Body((1.8 * mass, max(pitching, 3.0 * mass), yaw.INERTIA_PER_KG * mass), yaw.DAMPING, ASSISTED_LEVER)
    gearbox = Gearbox(tuple(top * spec.speed_cap / gears[-1] for top in gears))
    return AssistedHandling(design, AssistedLimits(spec), body, springs, by_hand, gearbox, spec=spec, by_hand=by_hand)


@lru_cache(maxsize=64)
def limits_of(car: CarSetup, mode: Mode) -> Limits:
    return handling_of(car, mode, False).limits
