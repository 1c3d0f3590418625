"""The parts into which split screen divides the window."""

from typing import NamedTuple


class Pane(NamedTuple):
    """In shares of the window, from its top left."""

    left: float = 0.0
    top: float = 0.0
    width: float = 1.0
    height: float = 1.0


WHOLE = Pane()
HALVES = Pane(0.0, 0.0, 1.0, 0.5), Pane(0.0, 0.5, 1.0, 0.5)
QUARTERS = tuple(Pane(left, top, 0.5, 0.5) for top in (0.0, 0.5) for left in (0.0, 0.5))


def panes_for(players: int) -> tuple[Pane, ...]:
    """Three players leave one over."""
    return (WHOLE,) if players == 1 else HALVES if players == 2 else QUARTERS
