"""Opens corners that are a little too tight, and parts stretches that lie a little too close."""

import numpy as np

from latebrake.track.centre_line import BRIDGE_CLEARANCE
from latebrake.track.geometry import Floats, bends, pointing, smooth_loop
from latebrake.track.maps.bridges import close_pairs
from latebrake.track.maps.lines import HEIGHT, plan_of, with_plan
from latebrake.track.maps.noise import blur
from latebrake.track.waypoints import LayoutError

LEAST_RADIUS = 6.0  # m; about that of the tightest corners on real circuits
MOST_MOVE = 8.0  # m; beyond it, this would be another corner
NOTICEABLE = 0.25  # m
ROUNDS = 300


def eased(rows: Floats, spacing: float) -> tuple[Floats, list[tuple[int, float]]]:
    """The rows, and for each place that was changed, its station and how far the road moved."""
    drawn = plan = plan_of(rows)
    gap = 2 * LEAST_RADIUS
    firsts, seconds = close_pairs(rows, 2 * gap, round(np.pi * LEAST_RADIUS / spacing) + 1)
    is_level = np.abs(rows[firsts, HEIGHT] - rows[seconds, HEIGHT]) < BRIDGE_CLEARANCE
    firsts, seconds = firsts[is_level], seconds[is_level]
    for _ in range(ROUNDS):
        across = plan[seconds] - plan[firsts]
        is_close = np.abs(across) < gap
        is_tight = np.abs(bends(with_plan(rows, plan))[1]) > 1 / LEAST_RADIUS
        if not (is_close.any() or is_tight.any()):
            break
        pushes = np.zeros_like(plan)
        np.add.at(pushes, seconds[is_close], across[is_close])
        np.add.at(pushes, firsts[is_close], -across[is_close])
        share = np.minimum(4 * smooth_loop(is_tight.astype(float), 2.0), 1)
        plan = plan + 0.15 * blur(pointing(np.angle(pushes)) * (pushes != 0), 3.0)
        plan += 0.3 * share * (blur(plan, 1.0) - plan)
    moves = np.abs(plan - drawn)
    if moves.max() > MOST_MOVE or is_close.any() or is_tight.any():
        raise LayoutError(
            f"the road turns too tightly or runs into itself {moves.argmax() * spacing:,.0f} m into the lap; "
            f"making room would move it by over {MOST_MOVE:g} m"
        )
    changed = np.flatnonzero(moves > NOTICEABLE)
    places = np.split(changed, np.flatnonzero(np.diff(changed) * spacing > 40) + 1)
    worst = [int(place[moves[place].argmax()]) for place in places if len(place)]
    return with_plan(rows, plan), [(station, float(moves[station])) for station in worst]
