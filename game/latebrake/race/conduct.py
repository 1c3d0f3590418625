"""What the stewards remember of one car."""

import math

from latebrake.state import Stateful, record

NOBODY = -1


@record
class Conduct(Stateful):
    upset_at: float = -math.inf  # when it was last struck, or put back on the road
    upset_by: int = NOBODY  # the other car's number
    shoved_by: int = NOBODY  # a car that will be to blame if this one now goes off
