"""Solves the five-diagonal equations of a closed loop in linear time, by cyclic reduction.

It uses no BLAS or LAPACK, whose last digits depend on how many threads they have.
"""

import numpy as np

from latebrake.track.geometry import Floats

COFACTOR_SIGNS = np.array([[1.0, -1.0], [-1.0, 1.0]])[..., None]


def solve_ring(diagonal: Floats, next_one: Floats, next_two: Floats, right_side: Floats) -> Floats:
    """Solve a symmetric system in which unknown i meets only i ± 1 and i ± 2. Its size must be even."""
    own = np.array([[diagonal[::2], next_one[::2]], [next_one[::2], diagonal[1::2]]])
    onward = np.array([[next_two[::2], np.zeros(len(diagonal) // 2)], [next_one[1::2], next_two[1::2]]])
    return _reduce(own, onward, right_side.reshape(-1, 2).T[:, None]).T.ravel()


def _reduce(own: Floats, onward: Floats, right_side: Floats) -> Floats:
    """Pairs of unknowns form a ring of 2 × 2 blocks, along the last axis; `onward` joins each block to the next."""
    count = own.shape[-1]
    if count == 1:
        return _times(_inverse(own + onward + onward.swapaxes(0, 1)), right_side)

    # Express every odd block by its two neighbours, which leaves a ring half the size.
    odd = count // 2
    into, out_of = onward[..., : 2 * odd : 2], onward[..., 1::2]
    joined = np.concatenate([into.swapaxes(0, 1), out_of, right_side[..., 1::2]], axis=1)
    expressed = _times(_inverse(own[..., 1::2]), joined)  # by the block before, by the one after, and alone
    for_before, for_after = _times(into, expressed), _times(out_of.swapaxes(0, 1), expressed[:, 2:])
    kept = np.concatenate([own[..., ::2], onward[..., ::2], right_side[..., ::2]], axis=1)
    kept[:, 2:4, :odd] = 0.0
    kept[..., :odd] -= for_before
    after = np.arange(1, odd + 1) % (count - odd)
    kept[:, :2, after] -= for_after[:, :2]
    kept[:, 4:, after] -= for_after[:, 2:]

    solution = np.empty_like(right_side)
    solution[..., ::2] = even = _reduce(kept[:, :2], kept[:, 2:4], kept[:, 4:])
    neighbours = _times(expressed[:, :2], even[..., :odd]) + _times(expressed[:, 2:4], even[..., after])
    solution[..., 1::2] = expressed[:, 4:] - neighbours
    return solution


def _times(blocks: Floats, others: Floats) -> Floats:
    product: Floats = np.einsum("ijn,jkn->ikn", blocks, others)
    return product


def _inverse(blocks: Floats) -> Floats:
    determinant = blocks[0, 0] * blocks[1, 1] - blocks[0, 1] * blocks[1, 0]
    inverse: Floats = blocks[::-1, ::-1].swapaxes(0, 1) * (COFACTOR_SIGNS / determinant)
    return inverse
