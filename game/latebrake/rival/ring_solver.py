"""Solves the five-diagonal equations of a closed loop in linear time, by cyclic reduction."""

import numpy as np

from latebrake.track.geometry import Floats

DENSE_BLOCKS = 32  # from here down, one dense solve is quicker than halving again


def solve_ring(diagonal: Floats, next_one: Floats, next_two: Floats, right_side: Floats) -> Floats:
    """Solve a symmetric system in which unknown i meets only i ± 1 and i ± 2. Its size must be even."""
    own = np.stack([diagonal[::2], next_one[::2], next_one[::2], diagonal[1::2]], axis=1)
    onward = np.stack([next_two[::2], np.zeros(len(own)), next_one[1::2], next_two[1::2]], axis=1)
    return _reduce(own.reshape(-1, 2, 2), onward.reshape(-1, 2, 2), right_side.reshape(-1, 2, 1)).ravel()


def _reduce(own: Floats, onward: Floats, right_side: Floats) -> Floats:
    """Pairs of unknowns form a ring of 2 × 2 blocks; `onward` joins each block to the next."""
    count = len(own)
    if count <= DENSE_BLOCKS:
        here = np.arange(count)
        matrix = np.zeros((count, 2, count, 2))
        matrix[here, :, here] = own
        matrix[here, :, (here + 1) % count] += onward
        matrix[(here + 1) % count, :, here] += onward.swapaxes(1, 2)
        return np.linalg.solve(matrix.reshape(2 * count, -1), right_side.ravel()).reshape(count, 2, 1).astype(float)

    # Express every odd block by its two neighbours, which leaves a ring half the size.
    odd = count // 2
    after = np.arange(1, odd + 1) % (count - odd)
    into, out_of, middle = onward[: 2 * odd : 2], onward[1::2], own[1::2]
    determinant = middle[:, 0, 0] * middle[:, 1, 1] - middle[:, 0, 1] * middle[:, 1, 0]
    inverse = middle[:, ::-1, ::-1].swapaxes(1, 2) * ((1, -1), (-1, 1)) / determinant[:, None, None]
    by_before, by_after, alone = inverse @ into.swapaxes(1, 2), inverse @ out_of, inverse @ right_side[1::2]
    kept_own, kept_onward, kept_side = own[::2].copy(), onward[::2].copy(), right_side[::2].copy()
    kept_own[:odd] -= into @ by_before
    kept_own[after] -= out_of.swapaxes(1, 2) @ by_after
    kept_onward[:odd] = -into @ by_after
    kept_side[:odd] -= into @ alone
    kept_side[after] -= out_of.swapaxes(1, 2) @ alone

    solution = np.empty_like(right_side)
    solution[::2] = kept = _reduce(kept_own, kept_onward, kept_side)
    solution[1::2] = alone - by_before @ kept[:odd] - by_after @ kept[after]
    return solution
