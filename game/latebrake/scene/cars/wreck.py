"""A damaged body, worked out from the sound one of any shape: folded corners, bare metal, and parts bent or gone."""

from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from latebrake.driving.dents import DEEPEST, depths_of
from latebrake.driving.design import Paint
from latebrake.driving.specs import WHEEL_PLACES
from latebrake.scene import palette
from latebrake.scene.cars.livery import Livery, cut
from latebrake.scene.cars.model import SURFACES, car_part, dressed
from latebrake.scene.render.geoms import Rows
from latebrake.scene.render.mesh import Array, Mesh, floats

Mask = NDArray[np.bool_]

SHAKEN_FROM = (0.3, 0.75)  # of the damage gauge: every corner shows one step, and two, wherever the blows fell
LOST_FROM = 2  # the depth at which a part comes off; before that it hangs askew
ASKEW = 0.16  # m that it drops for each m across
ENDS = ((0, 1), (2, 3))  # the corners of the nose and of the tail
AT_AN_END, LONGEST_PART = 1.7, 1.4  # m from the middle that a loose part reaches; m of its length
# A corner folds at planes square to its diagonal. Between them faces stay flat, so what lies on them stays on them.
DIAGONALS = np.sign(floats([(x, y, 1) for x, y in WHEEL_PLACES])) * floats((0.8, 0.56, 0.2))
FOLDS = (0.85, 1.3, 1.68, 2.6)  # m along it; the last is beyond any body
PUSHED, LIFTED = (0.0, 0.04, 0.05, 0.3), (0.0, 0.055, -0.015, 0.04)  # m at each
FORCES = (0.0, 0.9, 1.7, 2.4)  # by depth
SCUFFED = (0.0, 0.1, 0.2, 0.32)  # the share of a corner's faces that lose their paint
DULL = SURFACES["trim"].gloss


def shown_depths(dents: int, damage: float) -> list[int]:
    """A driver sees the car from behind, so a bad crash must show there too."""
    least = sum(damage >= step for step in SHAKEN_FROM)
    return [max(depth, least) for depth in depths_of(dents)]


def wrecked(model: str, livery: Livery, part: str, depths: Sequence[int]) -> Rows:
    """The `body` or the `far` car, with these depths at its corners."""
    rows = car_part(model, livery.paint, part)
    is_lost = np.zeros(len(rows), bool)
    for is_loose, (left, right) in zip(_loose_parts(model, part), ENDS, strict=True):
        if (depth := max(depths[left], depths[right])) >= LOST_FROM:
            is_lost |= is_loose
        elif depth:
            across = rows["vertex"][is_loose, :, 1] * (1 if depths[left] >= depths[right] else -1)
            rows["vertex"][is_loose, :, 2] -= ASKEW * across
    rows = dressed(model, livery, part, rows, ~is_lost)
    return _crumpled(rows, depths) if any(depths) else rows


def torn_off(model: str, paint: Paint, before: Sequence[int], after: Sequence[int]) -> list[Rows]:
    """What comes away from each end between two states."""
    return [
        car_part(model, paint, "body")[is_loose]
        for is_loose, (left, right) in zip(_loose_parts(model, "body"), ENDS, strict=True)
        if max(before[left], before[right]) < LOST_FROM <= max(after[left], after[right]) and is_loose.any()
    ]


@cache
def _loose_parts(model: str, part: str) -> tuple[Mask, Mask]:
    """The faces of whatever is only fixed on to the nose, and to the tail: wings, bumpers, lamps and pipes."""
    corners = car_part(model, Paint.WHITE, part)["vertex"]
    pieces = _pieces(corners)
    back, front = np.full(pieces.max() + 1, np.inf), np.full(pieces.max() + 1, -np.inf)
    np.minimum.at(back, pieces, corners[..., 0].min(axis=1))
    np.maximum.at(front, pieces, corners[..., 0].max(axis=1))
    is_solid_part = (front - back > 0.02) & (front - back < LONGEST_PART)
    return (is_solid_part & (front > AT_AN_END))[pieces], (is_solid_part & (back < -AT_AN_END))[pieces]


def _pieces(corners: Array) -> NDArray[np.intp]:
    """A number for each face, shared by all that are joined to it."""
    keys = np.rint(corners * 1000).astype(np.int64) @ (1 << 32, 1 << 16, 1)
    points = np.unique(keys.ravel(), return_inverse=True)[1].reshape(-1, 3)
    labels = np.arange(points.max() + 1)
    while (labels[points] != (least := labels[points].min(axis=1, keepdims=True))).any():
        np.minimum.at(labels, points, least)
        labels = labels[labels]
    return labels[points[:, 0]]


def _crumpled(rows: Rows, depths: Sequence[int]) -> Rows:
    hit = [(diagonal, depth) for diagonal, depth in zip(DIAGONALS, depths, strict=True) if depth]
    for diagonal, _ in hit:
        for fold in FOLDS[:-1]:
            rows = cut(rows, floats((*diagonal, fold)))
    sound = rows["vertex"].copy()
    reached = np.zeros(len(rows), int)  # the depth of the worst dent that each face is in
    for diagonal, depth in hit:
        along = sound @ diagonal
        rows["vertex"] -= FORCES[depth] * np.interp(along, FOLDS, PUSHED)[..., None] * diagonal * (1, 1, 0)
        rows["vertex"][..., 2] += FORCES[depth] * np.interp(along, FOLDS, LIFTED)
        reached = np.maximum(reached, depth * (along.mean(axis=1) > FOLDS[0]))
    normals = Mesh(rows["vertex"], sound).normals()
    is_bent = (reached > 0) & (np.abs(normals).sum(axis=1) > 0.9)  # a sliver has no normal of its own
    rows["normal"][is_bent] = normals[is_bent, None].round(2)
    _scuff(rows, sound.mean(axis=1), reached, depths)
    return rows


def _scuff(rows: Rows, middles: Array, reached: NDArray[np.int_], depths: Sequence[int]) -> None:
    """Luck goes by a face's place, so the next crash leaves the marks of this one."""
    luck, colours = np.sin(middles @ (41.0, 67.0, 89.0)) * 97 % 1, rows["color"]
    is_glass, is_black = made_of(rows, palette.GLASS), made_of(rows, palette.TRIM) | made_of(rows, palette.RUBBER)
    is_lamp = made_of(rows, palette.HEADLIGHT) | made_of(rows, palette.TAILLIGHT)
    is_plate = made_of(rows, palette.WHITE) & (colours[:, 0, 3] == floats(DULL)) | made_of(rows, palette.INK)
    is_panel, share = ~(is_glass | is_black | is_lamp | is_plate), floats(SCUFFED)[reached]
    colours[is_panel, :, :3] *= (1 - 1.1 * share * luck)[is_panel, None, None]
    colours[is_panel & (luck < share)] = (*palette.SOOT, DULL)
    colours[is_panel & (luck < share / 2)] = (*palette.BARE_METAL, DULL)
    in_own_corner = np.take(depths, (middles @ DIAGONALS.T).argmax(axis=1))
    colours[is_lamp & (in_own_corner == DEEPEST)] = (*palette.TRIM, DULL)
    colours[is_glass & (luck < 0.2 * (max(depths) - 1))] = (*palette.CRACKED_GLASS, DULL)


def made_of(rows: Rows, colour: palette.Colour) -> Mask:
    mask: Mask = (rows["color"][:, 0, :3] == floats(colour)).all(axis=1)
    return mask
