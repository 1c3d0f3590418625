"""Takes a receiver's noise, or a shaky hand, out of a line."""

import numpy as np

from latebrake.track.geometry import Floats, smooth_floor, smooth_loop
from latebrake.track.maps.lines import HEIGHT, Plan, distances, plan_of

LEAST_MERGE, MOST_MERGE = 1.5, 12.0  # m within which points in a row are one
SPIKE_M = 20.0
TURNING_BACK = np.radians(120)
BLURS_M = (7.0, 11.0, 17.0, 26.0, 40.0)  # each is used wherever it keeps to the line
LEAST_BLUR_M = 4.0
HEIGHT_BLUR_M, HEIGHT_SPIKE_M = 25.0, 60.0
STEEPEST = 0.18  # of what a map's heights may make


def wobble(plan: Plan) -> float:
    """Metres by which points stray from side to side. A clean line bends the same way for a while, and has none."""
    if len(plan) < 30:
        return 0.0
    chords = plan[2:] - plan[:-2]
    asides = ((plan[1:-1] - plan[:-2]) * chords.conj()).imag / np.maximum(np.abs(chords), 1e-9)
    zigzags = np.minimum(np.abs(asides[1:]), np.abs(asides[:-1])) * (asides[1:] * asides[:-1] < 0)
    return min(3 * float(np.median(zigzags)), MOST_MERGE / 3)


def height_wobble(rows: Floats) -> float:
    return wobble(distances(rows) + 1j * np.nan_to_num(rows[:, HEIGHT]))


def without_jitter(rows: Floats) -> Floats:
    """Without wild fixes, and with one point for the many of a stop or a crawl."""
    reach = max(3 * wobble(plan_of(rows)), LEAST_MERGE)
    rows = _merged(_without_spikes(rows), reach)
    for _ in range(50):
        steps = np.diff(plan_of(rows))
        is_short = np.minimum(np.abs(steps[1:]), np.abs(steps[:-1])) < 3 * reach
        turns_back = is_short & (np.abs(np.angle(steps[1:] * steps[:-1].conj())) > TURNING_BACK)
        if not turns_back.any():
            break
        rows = _merged(np.delete(rows, np.flatnonzero(turns_back) + 1, axis=0), reach)
    return rows


def _without_spikes(rows: Floats) -> Floats:
    """A spike is up to three points that leap off the line and back, far further than the steps round them."""
    for width in (1, 2, 3):
        if len(rows) < 30:
            break
        plan = plan_of(rows)
        steps = np.abs(np.diff(plan))
        usual = np.median(np.lib.stride_tricks.sliding_window_view(np.pad(steps, 5, mode="reflect"), 11), axis=1)
        leaps, past = np.minimum(steps[:-width], steps[width:]), np.abs(plan[width + 1 :] - plan[: -width - 1])
        firsts = np.flatnonzero((leaps > SPIKE_M) & (leaps > 2 * usual[:-width]) & (leaps > 1.2 * past)) + 1
        rows = np.delete(rows, (firsts[:, None] + np.arange(width)).ravel(), axis=0)
    return rows


def _merged(rows: Floats, reach: float) -> Floats:
    starts, centre, count = [], complex("inf"), 0
    for at, place in enumerate(plan_of(rows).tolist()):
        if abs(place - centre) > reach:
            starts.append(at)
            centre, count = place, 0
        count += 1
        centre += (place - centre) / count
    merged: Floats = np.add.reduceat(rows, starts) / np.diff([*starts, len(rows)])[:, None]
    return merged


def blurred(plan: Plan, sigma: float) -> Plan:
    """A closed loop, smoothed over `sigma` points. What one blur takes off a corner, a second puts back."""
    once = blur(plan, sigma)
    return once + blur(plan - once, sigma)


def blur(plan: Plan, sigma: float) -> Plan:
    smooth: Plan = smooth_loop(plan.real, sigma) + 1j * smooth_loop(plan.imag, sigma)
    return smooth


def smoothed(plan: Plan, spacing: float, noise: float) -> Plan:
    """As smooth as it can be within the noise: much on a straight, and little in a hairpin."""
    line = best = blurred(plan, (LEAST_BLUR_M + noise) / spacing)
    for blur_m in BLURS_M:
        smoother = blurred(line, blur_m / spacing)
        keeps_to_it = np.abs(smoother - line) < 0.5 + 1.5 * noise
        share = smooth_loop(smooth_floor(keeps_to_it.astype(float), round(blur_m / spacing)), blur_m / spacing / 2)
        best = best + share * (smoother - best)
    return best


def smoothed_heights(rows: Floats, spacing: float, noise: float) -> Floats:
    """Above the lowest point. Heights from satellites and from terrain models have steps that no road has."""
    reach = round(HEIGHT_SPIKE_M / spacing / 2)
    windows = np.lib.stride_tricks.sliding_window_view(np.pad(rows[:, HEIGHT], reach, mode="wrap"), 2 * reach + 1)
    sigma = HEIGHT_BLUR_M * (1 + noise) / spacing
    heights = smooth_loop(np.median(windows, axis=1), sigma)
    while (is_steep := np.abs(np.roll(heights, -1) - heights) > STEEPEST * spacing).any() and sigma < len(heights):
        share = np.minimum(4 * smooth_loop(is_steep.astype(float), 2 * sigma), 1)
        heights = heights + smooth_loop(share, sigma) * (smooth_loop(heights, sigma) - heights)
        sigma *= 1.3
    level: Floats = heights - heights.min()
    return level
