"""The motor's force, and the factors that take part in it."""

MAX_BOOST = 0.40  # nitro and draft together
TAPER_START = 0.82  # of the gear's speed cap


def taper(speed: float, speed_cap: float, start: float = TAPER_START) -> float:
    """Falls smoothly from 1 to 0 at the gear's cap."""
    share = speed / speed_cap
    if share <= start:
        return 1.0
    into = (share - start) / (1.0 - start)
    return 1.0 - into * into * (3.0 - 2.0 * into) if into < 1.0 else 0.0


def share_boost(nitro: float, draft: float) -> tuple[float, float]:
    """Nitro is served first; the draft gets what the cap leaves."""
    if nitro + draft <= MAX_BOOST:
        return nitro, draft
    nitro = nitro if nitro < MAX_BOOST else MAX_BOOST
    return nitro, MAX_BOOST - nitro


def motor_force(
    base_force: float, throttle: float, surface: float, damage: float, heat: float, taper: float, boost: float
) -> float:
    return base_force * throttle * surface * damage * heat * taper * (1.0 + boost)
