"""Where `high` hangs leaves: round the plain crown that a plant has on both tiers."""

import numpy as np

from latebrake.scene.render.fine_textures import Picture
from latebrake.scene.render.geoms import Rows
from latebrake.scene.render.mesh import Mesh
from latebrake.track.geometry import Floats

# An instance, as fine_cards.vert reads it.
CLUMP = np.dtype([("place", "f4", 4), ("first", "f4", 4), ("second", "f4", 4), ("tint", "f4", 4)])
SLICES = np.array([0.125, 0.375, 0.625, 0.875])  # of a crown's height, where its radii are taken
CARD_SIZE = 0.25  # of the root of a crown's height times its girth
CORE_SHADE, CORE_GIRTH = 0.78, 0.86  # the plain crown draws in, and shows between the leaves as their shade


def crowns_of(model: Mesh, picture: Picture, places: Floats, sizes: Floats, tints: Floats) -> Rows:
    """The crown is the faces that take a tint."""
    corners = model.corners[np.ptp(model.colours[:, 0], axis=1) < 0.1]
    bottom, top = max(corners[..., 2].min(), 0.0), corners[..., 2].max()
    radii = _radii(corners, bottom + SLICES * (top - bottom))
    crowns = np.zeros(len(places), CLUMP)
    crowns["place"] = np.column_stack([places + np.outer(sizes, (0, 0, bottom)), sizes * (top - bottom)])
    crowns["first"] = np.outer(sizes, radii)
    crowns["second"][:, 0] = sizes * CARD_SIZE * np.sqrt(radii.max() * (top - bottom))
    crowns["second"][:, 1] = picture is not Picture.LEAVES
    crowns["tint"][:, :3], crowns["tint"][:, 3] = tints, picture
    return crowns


def _radii(corners: np.typing.NDArray[np.float32], heights: Floats) -> Floats:
    """How far out the furthest edge is at each height."""
    starts, ends = corners.reshape(-1, 3), np.roll(corners, 1, axis=1).reshape(-1, 3)
    shares = (heights[:, None] - starts[:, 2]) / (ends[:, 2] - starts[:, 2] + 1e-6)
    crossings = starts[:, :2] + shares[..., None] * (ends - starts)[:, :2]
    radii: Floats = (np.linalg.norm(crossings, axis=2) * ((shares >= 0) & (shares <= 1))).max(axis=1)
    return radii
