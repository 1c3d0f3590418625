"""What the stewards remember of one car."""

import math
from dataclasses import dataclass

from latebrake.state import Stateful

NOBODY = -1


@dataclass(slots=True)
class Conduct(Stateful):
    upset_at: float = -math.inf  # when it was last struck, or put back on the road
    upset_by: int = NOBODY  # the other car's number
    shoved_by: int = NOBODY  # a car that will be to blame if this one now goes off
