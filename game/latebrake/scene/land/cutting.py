"""Cuts away the land that the circuit hides, which would otherwise be drawn across half of every frame."""

import numpy as np

from latebrake.scene.land.survey import Survey
from latebrake.scene.render.mesh import Mesh, floats, join, without_slivers
from latebrake.track.geometry import Floats
from latebrake.track.road import Road

STATIONS_EACH_WAY = 13  # further than a face of the land reaches
OVERLAP_BLOCKS = 4.0  # m that stay under the ground block, so that no gap shows past its edge
OVERLAP = 0.5  # m that stay under each barrier
HIDDEN_WITHIN = 2.5  # m below the road; lower land can be seen under a bridge


def without_hidden_land(land: Mesh, road: Road, survey: Survey) -> Mesh:
    """Each face by the road loses the widest straight strip that lies between the barriers there."""
    middles = land.corners.mean(axis=1, dtype=float)
    stations = survey.nearest_stations(middles)
    around = (stations[stations >= 0, None] + np.arange(-STATIONS_EACH_WAY, STATIONS_EACH_WAY + 1)) % road.count
    faces, normals = land[stations >= 0], road.normals[around[:, STATIONS_EACH_WAY], None]

    def across(points: Floats) -> Floats:
        offsets: Floats = (points[..., :2] * normals).sum(axis=-1)
        return offsets

    centres, sideways = across(road.points[around]), across(road.normals[around])
    right = (centres + sideways * road.right_barrier[around]).max(axis=1, keepdims=True) + OVERLAP
    left = (centres + sideways * road.left_barrier[around]).min(axis=1, keepdims=True) - OVERLAP
    offsets = across(faces.corners.astype(float))
    is_close = road.points[around, 2].min(axis=1) - faces.corners[..., 2].min(axis=1) < HIDDEN_WITHIN
    is_cut = is_close & (right < left)[:, 0]
    sides = [_part_where_positive(faces[is_cut], beyond[is_cut]) for beyond in (right - offsets, offsets - left)]
    return join([land[stations < 0], faces[~is_cut], *sides])


def outside_of(land: Mesh, low: Floats, high: Floats) -> Mesh:
    """What is left round a box with these south-west and north-east corners."""
    touches = ((land.corners[..., :2].max(axis=1) > low) & (land.corners[..., :2].min(axis=1) < high)).all(axis=1)
    parts, rest = [land[np.flatnonzero(~touches)]], land[np.flatnonzero(touches)]
    for axis, limit, outwards in ((0, low[0], -1), (0, high[0], 1), (1, low[1], -1), (1, high[1], 1)):
        beyond = outwards * (rest.corners[..., axis] - limit) + OVERLAP_BLOCKS
        parts.append(_part_where_positive(rest, beyond))
        rest = _part_where_positive(rest, -beyond)
    return join(parts)


def _part_where_positive(mesh: Mesh, values: Floats) -> Mesh:
    """`values` has one number for each corner. Faces are of one colour."""
    kept = (values > 0).sum(axis=1)
    parts = [mesh[kept == 3]]
    for count in (1, 2):
        faces, at = mesh[kept == count], values[kept == count]
        odd_one = at.argmax(axis=1) if count == 1 else at.argmin(axis=1)
        order = np.arange(len(faces)), (odd_one + np.arange(3)[:, None]) % 3
        (a, b, c), (at_a, at_b, at_c) = faces.corners[order], at[order][..., None]
        ab, ac = a + (b - a) * at_a / (at_a - at_b), a + (c - a) * at_a / (at_a - at_c)
        for corners in [(a, ab, ac)] if count == 1 else [(ab, b, c), (ab, c, ac)]:
            parts.append(Mesh(floats(np.stack(corners, axis=1)), faces.colours))
    return without_slivers(join(parts))
