"""A driver's luck."""

import random
from dataclasses import field

from latebrake.state import FIXED, Stateful, record


@record
class Dice(Stateful):
    """Its whole state is a count, so that a saved race is small and rolls the same again."""

    _key: str = field(metadata=FIXED)
    _rolls: int = 0

    def roll(self, least: float = 0.0, most: float = 1.0) -> float:
        self._rolls += 1
        return random.Random(f"{self._key}/{self._rolls}").uniform(least, most)
