"""Times, gaps and places as players read them."""

from latebrake.race.options import Difficulty, Level, level_of

NO_TIME = "–"
QUARTERS = ("", " +¼", " +½", " +¾")  # of the way to the next level


def clock(seconds: float | None, decimals: int = 3) -> str:
    """`1:02.345`"""
    if seconds is None:
        return NO_TIME
    minutes, rest = divmod(round(max(seconds, 0.0), decimals), 60)
    return f"{minutes:.0f}:{rest:0{decimals + 2 + bool(decimals)}.{decimals}f}"


def gap(seconds: float, decimals: int = 3) -> str:
    """`+0.250` or `−1.500`"""
    return f"{seconds:+z.{decimals}f}".replace("-", "−")


def points(score: float | None) -> str:
    return NO_TIME if score is None else f"{score:,.0f}"


def ordinal(place: int) -> str:
    """For the places of one grid."""
    return f"{place}{ {1: 'st', 2: 'nd', 3: 'rd'}.get(place, 'th') }"


def level(skill: Level) -> str:
    """`Standard +½`"""
    whole, part = divmod(round(level_of(skill) * len(QUARTERS)), len(QUARTERS))
    return list(Difficulty)[whole].title() + QUARTERS[part]


def distance(metres: float) -> str:
    return f"{metres:.0f} m" if metres < 999.5 else f"{metres / 1000:.1f} km"


def sentence(message: str) -> str:
    """An error's message, for the screen."""
    return f"{message[:1].upper()}{message[1:].removesuffix('.')}."
