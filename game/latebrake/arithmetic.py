"""Arithmetic that the standard library lacks."""


def clamp(value: float, least: float, most: float) -> float:
    """Four times as quick as `min(max(...))`, which matters in the tick."""
    return least if value < least else most if value > most else value


def eased(share: float) -> float:
    """From 0 to 1 as `share` is, but starting and stopping gently."""
    share = clamp(share, 0.0, 1.0)
    return share * share * (3.0 - 2.0 * share)


def require_within(**ranges: tuple[float, float, float]) -> None:
    """Each is a value, its least and its most."""
    for name, (value, least, most) in ranges.items():
        if not least <= value <= most:
            raise ValueError(f"{name} must be from {least:g} to {most:g}")
