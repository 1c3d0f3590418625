"""Makes a road that can be raced out of a lap's points, and says what that took."""

import numpy as np

from latebrake.track.centre_line import DEFAULT_WIDTH, MAX_LENGTH, MIN_LENGTH, MIN_POINTS, curve_through
from latebrake.track.geometry import Floats, bends, pointing, smooth_loop
from latebrake.track.maps.bridges import with_bridges
from latebrake.track.maps.easing import eased
from latebrake.track.maps.laps import wrong_length
from latebrake.track.maps.lines import HEIGHT, LEFT, RIGHT, distances, plan_of, rows_at, with_plan
from latebrake.track.maps.noise import height_wobble, smoothed, smoothed_heights, wobble
from latebrake.track.waypoints import LayoutError, Waypoint

SHARP_TURN = np.radians(60)  # at one point, between two straights
CORNER_CUT = 12.0  # m before and after such a point, where its corner begins and ends
GRID_M = (-100.0, 40.0)  # round the lap line
GRID_RADIUS = 30.0  # m; the tightest bend that a grid may stand on
RESIZE = "give --width, or for a model track --scale"
NOISY, NOTICEABLE = 0.3, 0.7  # m


def mended(rows: Floats) -> tuple[Floats, list[str]]:
    """Evenly spaced rows from the lap line on, along the middle of the road."""
    noise, height_noise, changes = wobble(plan_of(rows)), height_wobble(rows), []
    rows = _along_a_curve(_with_corners(rows))
    plan = smoothed(plan_of(rows), _spacing(rows), noise)
    moved = np.abs(plan - plan_of(rows)).max()
    rows = _evenly(_centred(with_plan(rows, plan)))
    spacing = _spacing(rows)
    if noise > NOISY:
        changes.append(f"smoothed away about {noise:.1f} m of noise")
    elif moved > NOTICEABLE:
        changes.append(f"eased its sharpest bends, by up to {moved:.1f} m")
    rows[:, HEIGHT] = smoothed_heights(rows, spacing, height_noise)
    if line := _better_lap_line(rows, spacing):
        rows = np.roll(rows, -line, axis=0)
        changes.append(f"moved the lap line {line * spacing:,.0f} m on, out of a corner and onto a straight")
    rows, bridges = with_bridges(rows, spacing)
    changes += [f"built a bridge at {station * spacing:,.0f} m, where the road crosses itself" for station in bridges]
    rows, moves = eased(rows, spacing)
    changes += [f"eased the road at {at * spacing:,.0f} m by {metres:.1f} m, to make room" for at, metres in moves]
    return _evenly(rows), changes


def _spacing(rows: Floats) -> float:
    return float(bends(rows)[0].mean())


def _evenly(rows: Floats) -> Floats:
    loop = np.vstack([rows, rows[:1]])
    return rows_at(loop, np.linspace(0, distances(loop)[-1], len(rows), endpoint=False))


def _with_corners(rows: Floats) -> Floats:
    """A map draws a street corner as one point. A curve through that would bow both streets."""
    steps = np.roll(plan_of(rows), -1) - plan_of(rows)
    is_sharp = np.abs(np.angle(steps * np.roll(steps, 1).conj())) > SHARP_TURN
    lengths, points = np.abs(steps), []
    for at, row in enumerate(rows):
        sides = ((rows[at - 1], lengths[at - 1]), (rows[(at + 1) % len(rows)], lengths[at]))
        if is_sharp[at] and min(length for _, length in sides) > 3 * CORNER_CUT:
            points += [row + (other - row) * CORNER_CUT / length for other, length in sides]
        else:
            points.append(row)
    return np.array(points)


def _along_a_curve(rows: Floats) -> Floats:
    if not MIN_LENGTH <= (length := bends(rows)[0].sum()) <= MAX_LENGTH or len(rows) < MIN_POINTS:
        raise wrong_length(length)
    rows = np.where(np.isnan(rows), (0, 0, 0, DEFAULT_WIDTH / 2, DEFAULT_WIDTH / 2), rows)
    try:
        return curve_through([Waypoint(*row).checked(f"point {at}") for at, row in enumerate(rows.tolist(), 1)])
    except LayoutError as error:
        raise LayoutError(f"{error}; {RESIZE}") from error


def _centred(rows: Floats) -> Floats:
    plan = plan_of(rows)
    to_the_left = 1j * pointing(np.angle(np.roll(plan, -1) - np.roll(plan, 1)))
    rows = with_plan(rows, plan + to_the_left * smooth_loop(rows[:, LEFT] - rows[:, RIGHT], 6.0) / 2)
    rows[:, RIGHT] = rows[:, LEFT] = (rows[:, RIGHT] + rows[:, LEFT]) / 2
    return rows


def _better_lap_line(rows: Floats, spacing: float) -> int:
    """0 unless the grid would stand in a corner, and there is a far straighter place."""
    curvature = np.abs(bends(rows)[1])
    around = np.arange(*(round(metres / spacing) for metres in GRID_M))
    sharpest = curvature[(np.arange(len(rows))[:, None] + around) % len(rows)].max(axis=1)
    best = int(smooth_loop(sharpest, 60 / spacing).argmin())
    return best if sharpest[0] > max(1 / GRID_RADIUS, 2 * sharpest[best]) else 0
