"""Takes one lap out of a line that may hold several, or the way to the circuit, or a little less than a lap."""

import numpy as np

from latebrake.track.centre_line import MAX_LENGTH, MIN_LENGTH, MIN_POINTS
from latebrake.track.geometry import Floats
from latebrake.track.maps.lines import HEIGHT, Plan, distances, gap_of, plan_of, rows_at
from latebrake.track.maps.noise import without_jitter
from latebrake.track.waypoints import LayoutError

MAX_RECORDING = 1_000_000.0  # m
PROBES, MOST_SAMPLES = 600, 100_000
SAME_ROAD, SAME_WAY = 12.0, np.radians(30)  # between two passes
CLOSED, NEARLY_CLOSED = 0.5, 30.0  # m from the last point to the first
MERGING = 60.0  # m over which a road that joins the circuit runs beside it
LEAST_STEM = 60.0  # m of road that is driven out and back


def one_lap(rows: Floats) -> tuple[Floats, list[str]]:
    """The lap's points, which close it without repeating the first, and what was changed."""
    is_closed = gap_of(rows) <= CLOSED
    if 0 < (drawn := distances(rows)[-1] + gap_of(rows)) < MIN_LENGTH and len(rows) >= MIN_POINTS:
        raise wrong_length(drawn)
    rows = without_jitter(_filled(rows))
    if len(rows) < MIN_POINTS:
        raise LayoutError(f"a circuit needs at least {MIN_POINTS} different points, and this has {len(rows)}")
    length = float(distances(rows)[-1])
    if length > MAX_RECORDING or length + gap_of(rows) < MIN_LENGTH:
        raise wrong_length(length + gap_of(rows))
    step = max(2.0, length / MOST_SAMPLES)
    path = plan_of(rows_at(rows, np.arange(0, length, step)))
    if span := _repeated_lap(path, step, is_closed):
        start, end = span
        laps = length / (end - start)
        change = f"took one lap of the {laps:.1f} that were recorded" if laps > 1.05 else ""
        return _cut(rows, start, end), [change] * bool(change)
    if stem := _stem(path, step):
        return _cut(rows, stem, length - stem), [f"left out {stem:,.0f} m of road to and from the lap"]
    return _closed(rows, path, step, is_closed)


def wrong_length(length: float) -> LayoutError:
    advice = "; for a model track, give --scale" if length < MIN_LENGTH else ""
    limits = f"from {MIN_LENGTH:.0f} m to {MAX_LENGTH / 1000:.0f} km"
    return LayoutError(f"the circuit is {length:,.0f} m long; it must be {limits}{advice}")


def _filled(rows: Floats) -> Floats:
    """A value that some points lack comes from their neighbours."""
    rows, along = rows.copy(), distances(rows)
    if (rows[:, HEIGHT] == 0).mean() < 0.5 and np.nan_to_num(np.abs(rows[:, HEIGHT])).mean() > 40:
        rows[rows[:, HEIGHT] == 0, HEIGHT] = np.nan  # on high ground, 0 stands for "unknown"
    for column in rows.T[HEIGHT:]:
        if (is_known := np.isfinite(column)).any():
            column[:] = np.interp(along, along[is_known], column[is_known])
    return rows


def _repeated_lap(path: Plan, step: float, is_closed: bool) -> tuple[float, float] | None:
    """Where the lap begins and ends that is most like the others: not one through the pits, or with a spin."""
    reach, least = max(round(10 / step), 1), round(MIN_LENGTH * 0.9 / step)
    indices = np.arange(len(path))
    ways = path[np.minimum(indices + reach, len(path) - 1)] - path[np.maximum(indices - reach, 0)]
    probes = indices[:: max(len(path) // PROBES, 1)]
    misses, returns = np.full(len(probes), SAME_ROAD), {}
    for number, probe in enumerate(probes.tolist()):
        gaps = np.abs(path - path[probe])
        near = np.flatnonzero(gaps < max(SAME_ROAD, step))
        near = near[(np.abs(near - probe) > least) & (np.abs(np.angle(ways[near] * ways[probe].conj())) < SAME_WAY)]
        misses[number] = gaps[near].min(initial=SAME_ROAD)
        if len(later := near[near > probe]):
            later = later[later < later[0] + least // 2]
            returns[probe] = int(later[gaps[later].argmin()])
    if not returns:
        return None
    period = float(np.median([end - start for start, end in returns.items()]))
    is_repeated = len(returns) * len(path) / len(probes) > period / 2
    has_ends_together = abs(path[-1] - path[0]) < NEARLY_CLOSED
    if not is_repeated and (is_closed or (has_ends_together and period < 0.6 * len(path))):
        return None  # it only runs beside itself for a while
    spans = [(start, end) for start, end in returns.items() if abs(end - start - period) <= 0.03 * period]
    spans = spans or list(returns.items())
    # The first and the last may run a little way along the road that leads in or out.
    inner = [span for span in spans if min(span[0] - spans[0][0], spans[-1][0] - span[0]) * step > MERGING]
    spans = inner or spans
    strays = np.array([misses[(probes >= start) & (probes < end)].mean() for start, end in spans])
    start, end = spans[int(np.argmax(strays <= strays.min() + 0.3))]
    # A lap that the file begins on keeps its line, however many laps on.
    line = start + int(np.abs(path[start:end] - path[0]).argmin())
    if abs(path[line] - path[0]) < SAME_ROAD and line + end - start < len(path):
        around = indices[max(line + end - start - least // 2, line + 1) : line + end - start + least // 2]
        again = int(around[np.abs(path[around] - path[line]).argmin()])
        is_as_good = misses[(probes >= line) & (probes < again)].mean() <= strays.min() + 0.5
        if is_as_good and abs(path[again] - path[line]) < SAME_ROAD:
            start, end = line, again
    return start * step, end * step


def _stem(path: Plan, step: float) -> float:
    """How far the end of the line retraces its start, as on a ride from home round a circuit and back."""
    half = len(path) // 2
    is_apart = np.abs(path[:half] - path[::-1][:half]) > SAME_ROAD / 2
    stem = float(is_apart.argmax()) * step
    if not is_apart.any():
        raise LayoutError("the line comes back the way it went, so this is not a lap")
    return stem if stem > LEAST_STEM else 0.0


def _cut(rows: Floats, start: float, end: float) -> Floats:
    """A receiver drifts during a lap, in height most of all. That is spread over the lap, so that its ends meet."""
    along = distances(rows)
    first, last = rows_at(rows, np.array([start, end]))
    is_inside = (along > start + 1) & (along < end - 1)
    shares = (along[is_inside, None] - start) / (end - start)
    return np.vstack([first, rows[is_inside] - shares * (last - first)])


def _closed(rows: Floats, path: Plan, step: float, is_closed: bool) -> tuple[Floats, list[str]]:
    gap, along = gap_of(rows), distances(rows)
    if is_closed or gap <= NEARLY_CLOSED:
        return rows[:-1] if gap < SAME_ROAD / 4 else rows, []
    reach = round(20 / step) + 1
    ways = np.array([path[-1] - path[-reach], path[reach] - path[0]])
    is_aligned = np.abs(np.angle(ways * (path[0] - path[-1]).conjugate())) < SAME_WAY
    steps = np.diff(along)
    is_one_more_step = gap <= 1.5 * steps.max() and (gap <= 2 * np.median(steps) or is_aligned.any())
    if gap > along[-1] / 2 or not (is_aligned.all() or is_one_more_step):
        raise LayoutError(
            f"the last point is {gap:,.0f} m from the first, so this is not a whole lap; "
            "if the road really runs straight between them, repeat the first point at the end"
        )
    return rows, [f"closed the lap with {gap:,.0f} m of road"]
