"""The big things that there are few of: grandstands, the gantry, the tower, balloons and boats."""

import math

import numpy as np

from latebrake.scene import palette
from latebrake.scene.land.terrain import SHORE
from latebrake.scene.render.mesh import beam, box, join, quads, rectangle
from latebrake.scene.scenery import props
from latebrake.scene.scenery.builder import SceneryBuilder
from latebrake.scene.scenery.layers import Layer
from latebrake.scene.scenery.lettering import standing_text
from latebrake.scene.scenery.spectators import draw_crowd
from latebrake.track.geometry import Pose
from latebrake.track.scenery import BANNER_CLEARANCE, Batch, Piece

SEAT_GAP, SEATS_FILLED = 0.95, 0.78
BALLOONS = (
    (230, 95, 58, palette.RED),
    (330, -110, 92, palette.ACCENT),
    (-210, 170, 70, palette.TEAL),
)  # ahead, left, up


def draw_landmarks(builder: SceneryBuilder) -> None:
    batches = builder.circuit.scenery.batches
    for base, length, _, _ in batches[Batch.STAND_BASES]:
        canopy = rectangle(length + 1, 8.8, palette.WHITE).moved(z=8.0)
        builder.stand(props.stand_roof(length, builder.landscape.barrier), base, canopy)
        bay = length / len(props.BRANDS)
        for number, (words, board, ink) in enumerate(props.BRANDS):
            front = props.sign(words, bay, 1.5, board, ink).moved(length / 2 - bay * (number + 0.5), 4.1, 0.6)
            builder.add(Layer.PAINT, front.at(base))
        builder.take(np.array([base.shifted(length * share)[:3] for share in np.linspace(-0.4, 0.4, 5)]), 7.5)
    for tier in batches[Batch.LIGHT_TIERS] + batches[Batch.DARK_TIERS]:
        _fill_seats(builder, tier)
    for start in builder.circuit.scenery.starts:
        _gantry(builder, start.banner, start.feet)
        _paddock(builder, start.paddock)


def _paddock(builder: SceneryBuilder, start: Pose) -> None:
    sites = np.array([start.shifted(*place)[:3] for place in ((48, 24), (60, 30), (60, -30))])
    tower = builder.on_land(sites[builder.is_free(sites, 7.0)])[:1]
    builder.scatter(Layer.LANDMARKS, props.control_tower(), tower, start.heading)
    builder.take(tower, 9.0)
    for ahead, left, up, colour in BALLOONS:
        builder.add(Layer.LAND, props.balloon(colour).moved(z=up).at(start.shifted(ahead, left)))
    if builder.terrain.seaward is not None:
        _shipping(builder, start)


def _fill_seats(builder: SceneryBuilder, tier: Piece) -> None:
    random = builder.random
    seats = np.arange(-tier.length / 2 + 0.6, tier.length / 2, SEAT_GAP)
    seats = random.permutation(seats)[: round(len(seats) * SEATS_FILLED)]
    for kind, along in enumerate(np.array_split(seats, len(palette.SKIN))):
        count = len(along)
        seats_here = zip(along.tolist(), random.uniform(-0.3, 0.9, count).tolist(), strict=True)
        places = np.reshape([tier.base.shifted(*seat)[:3] for seat in seats_here], (-1, 3))
        places[:, 2] += tier.height
        draw_crowd(builder, kind, places, tier.base.heading, random.uniform(0.9, 1.1, count))


def _gantry(builder: SceneryBuilder, banner: Piece, ends: tuple[int, ...]) -> None:
    """The banner's lettering, and a tower at these ends."""
    base, half = banner.base, banner.width / 2
    rows, columns = np.mgrid[:3, :5].reshape(2, -1)[:, ::2]
    side = banner.height / 3
    square = quads([(side, 0, 0), (0, 0, 0), (0, 0, side), (side, 0, side)], palette.WHITE)
    chequers = square.copies(np.column_stack([half - (columns + 1) * side, 0 * rows, rows * side]))
    words = standing_text("LATEBRAKE", 0.64 * banner.height, palette.ACCENT).moved(z=banner.height / 2)
    face = (words + chequers + chequers.scaled(-1, 1, 1)).moved(y=banner.length / 2 + 0.04).turned(math.pi / 2)
    builder.add(Layer.PAINT, (face + face.turned(math.pi)).at(base))

    ground = base._replace(z=base.z - BANNER_CLEARANCE)
    top = BANNER_CLEARANCE + banner.height
    for end in ends:
        foot = end * (half + (0.4 if len(ends) == 2 else 1.8))
        tower = props.gantry_tower(top + (0.3 if len(ends) == 2 else 4.0)).moved(y=foot)
        if len(ends) == 1:  # the other end is over the road, so the banner hangs from stays
            stays = [beam((0, foot, top + 4), (0, reach * half, top), 0.09, palette.WHITE) for reach in (0, 0.9)]
            tower = join([tower, *stays, beam((0, foot, top), (0, half, top), 0.22, palette.WHITE)])
        builder.stand(tower, ground, box(0.5, 0.5, top, palette.WHITE).moved(y=foot))


def _shipping(builder: SceneryBuilder, start: Pose) -> None:
    terrain, random = builder.terrain, builder.random
    places = (terrain.corners[:, None] + random.uniform(0, 190, (len(terrain.corners), 5, 2))).reshape(-1, 2)
    places = builder.on_land(places)
    places = places[places[:, 2] < terrain.sea_level - 3]
    places[:, 2] = terrain.sea_level
    hulls = random.choice(palette.CLOTHES[:4], len(places))
    builder.add(Layer.LAND, props.sailing_boat().copies(places, random.uniform(0.6, 2.2, len(places)), 1.2, hulls))
    point = np.array([(*start.shifted(220, -SHORE - 14)[:2], terrain.sea_level + 1)])
    builder.add(Layer.LANDMARKS, props.lighthouse().copies(point[builder.survey.nearest(point)[0] > 10]))
