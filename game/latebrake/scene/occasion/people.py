"""Low-polygon people in overalls and helmets. A posture is a few joints, so any two blend into a movement."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from latebrake.scene import palette
from latebrake.scene.palette import Colour
from latebrake.scene.render.mesh import Array, Mesh, floats, lathe

Point = tuple[float, float, float]  # forwards, to the left and up, from between the feet
HIPS, NECK, LEFT, RIGHT = 0, 1, 2, 8  # the joints; those of each side follow its number in this order
HIP, KNEE, FOOT, SHOULDER, ELBOW, HAND = range(6)


class Side(NamedTuple):
    """An arm and a leg, as if they were the left ones."""

    knee: Point
    foot: Point
    elbow: Point
    hand: Point


def posture(hips: Point, neck: Point, left: Side, right: Side | None = None) -> Array:
    def joints(side: Side) -> Array:
        hip, shoulder = np.add(hips, (0, 0.1, 0.04)), np.add(neck, (0, 0.25, -0.06))
        return floats(np.vstack([hip, side.knee, side.foot, shoulder, side.elbow, side.hand]))

    return np.vstack([floats([hips, neck]), joints(left), joints(right or left) * floats((1, -1, 1))])


AT_EASE = Side((0.03, 0.14, 0.48), (0, 0.17, 0), (-0.03, 0.33, 1.12), (0.08, 0.32, 0.84))
STANDING = posture((0, 0, 0.9), (0.01, 0, 1.47), AT_EASE)

# From one joint to another: half its depth and width at each end, and whether it is in the second colour.
_BONES = [(HIPS, NECK, (0.13, 0.18), (0.15, 0.25), False)] + [
    bone
    for side in (LEFT, RIGHT)
    for bone in (
        (side + HIP, side + KNEE, (0.11, 0.1), (0.085, 0.08), False),
        (side + KNEE, side + FOOT, (0.08, 0.075), (0.09, 0.065), True),
        (side + SHOULDER, side + ELBOW, (0.08, 0.07), (0.065, 0.06), False),
        (side + ELBOW, side + HAND, (0.06, 0.055), (0.055, 0.05), True),
    )
]
_ENDS, _SIZES = np.array([bone[:2] for bone in _BONES]), floats([bone[2:4] for bone in _BONES])
_SQUARE = floats([(1, 1), (-1, 1), (-1, -1), (1, -1)])
# Of a bone's eight corners: its four sides, and its far end.
_FACES = np.array([face for n in range(4) for face in ((n, (n + 1) % 4, (n + 1) % 4 + 4), (n, (n + 1) % 4 + 4, n + 4))])
_FACES = np.vstack([_FACES, [(4, 5, 6), (4, 6, 7)]])


@cache
def _outfit(team: Colour) -> tuple[Array, Array]:
    """The helmet's corners, and the colours of the whole person."""
    helmet = lathe(
        [(0.13, 0), (0.19, 0.1), (0.19, 0.24), (0.11, 0.35), (0, 0.37)], 6, [team, *[palette.WHITE] * 2, team]
    )
    middles = helmet.corners.mean(axis=1)
    is_visor = (middles[:, 0] > 0.04) & (np.abs(middles[:, 2] - 0.17) < 0.06)
    second = palette.NAVY if sum(team) > 0.8 else palette.STEEL
    body = floats([second if bone[4] else team for bone in _BONES]).repeat(len(_FACES), axis=0)
    colours = np.vstack([body, np.where(is_visor[:, None], palette.GLASS, helmet.colours[:, 0])])
    return helmet.corners, floats(colours)[:, None].repeat(3, axis=1)


def people(joints: Array, teams: Sequence[Colour]) -> list[Mesh]:
    """One for each posture, on the origin and facing +X. No bone may point straight sideways."""
    ends = joints[:, _ENDS]  # person, bone, end, xyz
    along = ends[:, :, 1] - ends[:, :, 0]
    along /= np.linalg.norm(along, axis=-1, keepdims=True)
    across = floats((0, 1, 0)) - along * along[..., 1:2]
    across /= np.linalg.norm(across, axis=-1, keepdims=True)
    axes = np.stack([np.cross(across, along), across], axis=2)
    corners = ends[:, :, :, None] + (_SQUARE * _SIZES[:, :, None]) @ axes[:, :, None]
    bodies = corners.reshape(len(joints), len(_BONES), 8, 3)[:, :, _FACES].reshape(len(joints), -1, 3, 3)
    return [
        Mesh(np.concatenate([body, helmet + neck]), colours)
        for body, neck, (helmet, colours) in zip(bodies, joints[:, NECK], map(_outfit, teams), strict=True)
    ]


def held(thing: Mesh, joints: Array, *sides: int) -> Mesh:
    """In one hand, or between both."""
    return thing.moved(*joints[[side + HAND for side in sides]].mean(axis=0).tolist())


def blend(start: Array, end: Array, share: float) -> Array:
    return start + (end - start) * np.float32(share)


def shadows(feet: ArrayLike) -> Mesh:
    """A patch of shade for each person to stand on."""
    return _patch().copies(feet)


@cache
def _patch() -> Mesh:
    return lathe([(0.42, 0), (0, 0)], 7, palette.SHADOW)
