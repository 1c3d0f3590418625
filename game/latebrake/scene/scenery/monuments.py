"""The landmarks that a circuit's file asks for. Each faces +Y, where the road is, and goes on into the ground."""

import itertools
import math
from collections.abc import Callable

import numpy as np

from latebrake.scene import palette
from latebrake.scene.palette import CONCRETE, MOSSY_STONE, SLATE, STEEL, VERMILION, WHITE
from latebrake.scene.render.mesh import Mesh, beam, box, join, lathe, quads, triangles
from latebrake.scene.scenery import props
from latebrake.scene.scenery.builder import SceneryBuilder
from latebrake.scene.scenery.layers import Layer
from latebrake.scene.scenery.props import TINTED
from latebrake.track.landmarks import SPANNING, Kind, Landmark

HEADROOM = 7.0  # m under whatever spans the road
FOOTING = 14.0  # m


def _around(count: int, radius: float, z: float = 0.0) -> list[tuple[float, float, float]]:
    return [(radius * math.cos(math.tau * n / count), radius * math.sin(math.tau * n / count), z) for n in range(count)]


def _grandstand() -> Mesh:
    """Its crowd is a mosaic, which from the road looks the same as figures and costs far less."""
    random, length, rows = np.random.default_rng(3), 48.0, 8
    tiers = join(
        box(length, 1.5, FOOTING + 1.5 + 1.2 * row, CONCRETE).moved(0, 5 - 1.5 * row, -FOOTING) for row in range(rows)
    )
    seats = np.array(
        [(x, 5.2 - 1.5 * row, 1.5 + 1.2 * row) for row in range(rows) for x in np.arange(-23.2, 23.5, 1.15)]
    )
    seats = seats[(random.random(len(seats)) < 0.85) & (np.abs(np.abs(seats[:, 0]) - 8) > 0.8)]
    body = triangles([(0.55, 0, 0), (-0.55, 0, 0), (0, 0, 1.5)], props.TINTED)
    head = triangles([(0, 0.05, 0.8), (-0.3, 0.05, 1.35), (0.3, 0.05, 1.35)], palette.SKIN[1])
    crowd = (body + head).copies(seats, tints=random.choice(palette.CLOTHES, len(seats)))
    roof = props.stand_roof(length, palette.RED).scaled(1, 1.5, 1.75)
    return tiers + crowd + roof


def _stage_of_tower(side: float, storeys: int, storey: float) -> Mesh:
    """Square, with a band of windows on each storey. Its walls take a tint."""
    heights = [
        -4.0,
        *(storey * (floor + share) for floor in range(storeys) for share in (0.45, 1)),
        storey * (storeys + 0.5),
    ]
    profile = [(side / 2**0.5, height) for height in heights] + [(0, heights[-1])]
    return lathe(profile, 4, [TINTED, palette.WINDOWS] * storeys + [TINTED, palette.SLATE])


def _water_tower() -> Mesh:
    legs = join(beam((x, y, -3), (0.6 * x, 0.6 * y, 22), 0.6, STEEL) for x, y, _ in _around(5, 7))
    tank = [(1, -3), (1, 19), (7, 22), (7.5, 25), (7.5, 28), (7, 30), (0, 33)]
    return legs + lathe(tank, 10, [STEEL, WHITE, WHITE, palette.RED, WHITE, palette.RED])


def _gabled(length: float, depth: float, height: float, walls: palette.Colour, roof: palette.Colour) -> Mesh:
    x, y, ridge = length / 2, depth / 2, height + 0.45 * depth
    gable = triangles([(x, y, height), (-x, y, height), (0, y, ridge)], walls)
    slope = quads(
        [
            (x + 1, -y - 1, height - 0.7),
            (x + 1, y + 1, height - 0.7),
            (0, y + 1, ridge + 0.3),
            (0, -y - 1, ridge + 0.3),
        ],
        roof,
    )
    half = gable + slope.two_sided()
    return box(length, depth, height + 5, walls).moved(z=-5) + half + half.turned(math.pi)


def _windows(columns: list[float], front: float, sills: list[float], colour: palette.Colour) -> Mesh:
    pane = quads([(0.7, 0, 0), (-0.7, 0, 0), (-0.7, 0, 1.9), (0.7, 0, 1.9)], colour)
    return pane.copies([(x, front + 0.1, z) for x in columns for z in sills])


def _silos() -> Mesh:
    silo = lathe([(3.6, -3), (3.6, 22), (2.4, 24.5), (0, 25.5)], 9, [palette.CHROME, STEEL, STEEL])
    return silo.copies([(x, -5, 0) for x in (-7.4, 0, 7.4)]) + _gabled(14, 10, 6, palette.RED, WHITE).moved(y=5)


def _turbine() -> Mesh:
    blade = triangles([(-1.3, 0, 3), (1.0, 0, 0), (0, 0, 25)], WHITE).two_sided()
    rotor = join(blade.turned(0.4 + turn * math.tau / 3, 1) for turn in range(3)).moved(0, 3.2, 48)
    return lathe([(1.7, -4), (0.9, 47)], 6, WHITE) + box(2.2, 6, 2.2, WHITE, underside=True).moved(z=47) + rotor


def _clock_tower() -> Mesh:
    shaft = [(6, -4), (6, 20), (7, 21), (7, 30), (8, 30.5), (0, 43)]
    face = lathe([(3.8, 0), (0, 0)], 12, palette.SUN).turned(-math.pi / 2, 0).moved(0, 5.1, 25.5)
    hands = join(beam((0, 5.2, 25.5), end, 0.4, palette.INK) for end in ((0, 5.2, 28.7), (-2.1, 5.2, 24.6)))
    dials = (face + hands).copies(np.zeros((4, 3)), np.arange(4) * math.pi / 2)
    return lathe(shaft, 4, [palette.ROOF, WHITE, palette.ROOF, WHITE, palette.TEAL]) + dials


def _spire() -> Mesh:
    stages = _stage_of_tower(14, 10, 5) + _stage_of_tower(10, 6, 5).moved(z=52) + _stage_of_tower(6, 3, 5).moved(z=84)
    return stages.copies([(0, 0, 0)], tints=palette.CHROME) + lathe([(1.6, 101), (0, 128)], 4, palette.RED)


def _dome() -> Mesh:
    cap = [(11 * math.cos(angle), 13 + 11 * math.sin(angle)) for angle in np.linspace(0, 1.4, 5)]
    profile = [(10, -6), (10, 11), (13.5, 11), (13.5, 13), *cap, (1.4, 27), (0, 30)]
    columns = lathe([(0.7, -6), (0.7, 11)], 4, WHITE).copies(_around(12, 12.4))
    return columns + lathe(profile, 12, [CONCRETE, WHITE, WHITE, WHITE, *[palette.TEAL] * 4, WHITE, palette.ACCENT])


def _big_wheel() -> Mesh:
    hub, rim = (0, 0, 27), [(x, 0.0, 27 + y) for x, y, _ in _around(16, 22)]
    wheel = [beam(hub, point, 0.3, WHITE) for point in rim]
    wheel += [beam(rim[n - 1], point, 0.8, palette.RED) for n, point in enumerate(rim)]
    legs = [beam((x, y, -3), (0, y / 4, 27), 1.1, WHITE) for x in (-10, 10) for y in (-5, 5)]
    cabin = box(2.8, 2.8, 2.8, props.TINTED, underside=True).moved(z=-3.3)
    return join([*wheel, *legs]) + cabin.copies(rim, tints=palette.CLOTHES[1:5] * 4)


def _chateau() -> Mesh:
    walls = palette.HOUSES[0]
    turret = lathe([(3.6, -6), (3.6, 17), (4.4, 17), (0, 27)], 8, [walls, WHITE, SLATE])
    turrets = turret.copies([(x, y, 0) for x in (-15, 15) for y in (-6, 6)])
    hall = _gabled(12, 30, 12, walls, SLATE).scaled(1, 1, 0.85).turned(math.pi / 2)
    return hall + turrets + _windows([-9, -4.5, 0, 4.5, 9], 6, [1.5, 6], palette.WINDOWS)


def _pyramid() -> Mesh:
    steps = [(21 - 3.2 * step - inset, 4.6 * (step + up)) for step in range(5) for inset, up in ((0, 0), (1, 1))]
    profile = [(23, -8), *steps, (4.6, 23), (4.6, 28), (5.6, 28), (0, 31)]
    stair = quads([(2.4, 17, -1), (-2.4, 17, -1), (-2, 5.3, 23.1), (2, 5.3, 23.1)], CONCRETE)
    door = _windows([0], 3.3, [23.1], palette.INK).scaled(1.6, 1, 1)
    ways_up = (stair + door).copies(np.zeros((4, 3)), np.arange(4) * math.pi / 2)
    return lathe(profile, 4, [MOSSY_STONE] * 2 + [(0.3, 0.5, 0.25), MOSSY_STONE] * 5 + [MOSSY_STONE] * 2) + ways_up


def _chalet() -> Mesh:
    balcony = box(13, 1.4, 1.0, palette.BARK, underside=True).moved(0, 6.2, 3.2)
    return _gabled(13, 11, 6.5, palette.TIMBER, WHITE) + balcony + _windows([-4, 0, 4], 5.5, [0.8, 4.4], palette.LAMP)


def _pagoda() -> Mesh:
    storey = [(6.0, 0), (6.0, 3.2), (10.0, 3.9), (7.4, 4.4), (5.0, 6.0)]
    storeys = lathe(storey, 4, [VERMILION, WHITE, SLATE, SLATE])
    sizes = 0.9 ** np.arange(5)
    stack = storeys.copies([(0, 0, z) for z in 5.8 * (sizes.cumsum() - sizes)], 0.0, sizes)
    return (
        lathe([(8, -4), (8, 0), (0, 0)], 4, CONCRETE)
        + stack
        + lathe([(3.4, 23.8), (0.4, 25), (0, 33)], 4, palette.ACCENT)
    )


def _footbridge(half: float) -> Mesh:
    deck = box(3.0, 2 * half + 3, 2.8, palette.RED, underside=True).moved(z=HEADROOM)
    words = props.sign("FLAT OUT", 16, 2.4, palette.RED, WHITE).moved(0, 1.55, HEADROOM + 0.2).turned(math.pi / 2)
    stairs = box(4, 3.4, FOOTING + HEADROOM + 3.6, WHITE).moved(0, half + 1.7, -FOOTING)
    return deck + words + words.turned(math.pi) + stairs.mirrored()


def _torii(half: float) -> Mesh:
    post = lathe([(0.8, -FOOTING), (0.8, 1.4), (0.7, 1.4), (0.6, HEADROOM + 3.2)], 6, [SLATE, SLATE, VERMILION])
    tie = beam((0, 0, HEADROOM + 0.5), (0, half + 2.6, HEADROOM + 0.5), 0.8, VERMILION)
    sweep = [(0, 0, HEADROOM + 3.0), (0, 0.7 * half, HEADROOM + 3.2), (0, half + 4.2, HEADROOM + 4.1)]
    lintel = join(beam(*ends, 1.0, VERMILION) for ends in itertools.pairwise(sweep))
    cap = lintel.scaled(1.6, 1.02, 1).moved(z=0.6).painted(SLATE)
    return (post.moved(y=half + 0.8) + tie + lintel + cap).mirrored() + box(0.6, 1.4, 2.2, palette.ACCENT).moved(
        z=HEADROOM + 0.7
    )


def _stone_gate(half: float) -> Mesh:
    pier = lathe([(3.2, -FOOTING), (2.8, HEADROOM + 3), (3.5, HEADROOM + 3), (0, HEADROOM + 8)], 4, MOSSY_STONE)
    lintel = box(3.2, 2 * half + 2, 2.4, MOSSY_STONE, underside=True).moved(z=HEADROOM)
    crown = box(2.6, half, 1.4, CONCRETE).moved(z=HEADROOM + 2.4) + box(2, half / 3, 1.4, MOSSY_STONE).moved(
        z=HEADROOM + 3.8
    )
    return pier.moved(y=half + 2.3).mirrored() + lintel + crown


BESIDE: dict[Kind, Callable[[], Mesh]] = {
    Kind.GRANDSTAND: _grandstand,
    Kind.WATER_TOWER: _water_tower,
    Kind.SILOS: _silos,
    Kind.TURBINE: _turbine,
    Kind.CLOCK_TOWER: _clock_tower,
    Kind.SPIRE: _spire,
    Kind.DOME: _dome,
    Kind.BIG_WHEEL: _big_wheel,
    Kind.CHATEAU: _chateau,
    Kind.PYRAMID: _pyramid,
    Kind.CHALET: _chalet,
    Kind.PAGODA: _pagoda,
}
ACROSS = {Kind.FOOTBRIDGE: _footbridge, Kind.TORII: _torii, Kind.STONE_GATE: _stone_gate}


def draw_monuments(builder: SceneryBuilder) -> None:
    for mark in builder.circuit.landmarks:
        if mark.kind in SPANNING:
            _span_the_road(builder, mark)
        elif mark.kind in BESIDE:
            _stand_beside(builder, mark)


def _stand_beside(builder: SceneryBuilder, mark: Landmark) -> None:
    pose, is_stand = mark.pose(builder.circuit.road), mark.kind is Kind.GRANDSTAND
    land = builder.on_land(np.array([pose[:3]])).item(0, 2)
    pose = pose._replace(
        z=min(max(pose.z, land), land + FOOTING - 2) if is_stand else land
    )  # a stand sees over banking
    model = BESIDE[mark.kind]().scaled(mark.size, mark.size, mark.size).at(pose)
    builder.add(Layer.LANDMARKS, model)
    if not is_stand:
        builder.cast_shadows(model, np.array([pose[:3]]))
    # It keeps its view of the road.
    places = [
        pose.shifted(ahead * mark.size, left * mark.footprint)[:3]
        for ahead in ((-18, 0, 18) if is_stand else (0,))
        for left in (0, 0.7)
    ]
    builder.take(np.array(places), mark.footprint + 6)


def _span_the_road(builder: SceneryBuilder, mark: Landmark) -> None:
    road = builder.circuit.road
    station = mark.station(road)
    right, left = road.right_barrier.item(station), road.left_barrier.item(station)
    pose, half = road.pose_at(station * road.spacing, (right + left) / 2), (left - right) / 2 + 0.5
    foot = np.array([pose[:3]])
    model = ACROSS[mark.kind](half).at(pose._replace(z=pose.z + half * abs(math.tan(pose.roll)), pitch=0.0, roll=0.0))
    builder.add(Layer.LANDMARKS, model)
    builder.cast_shadows(model, foot)
    builder.take(np.array([pose.shifted(left=side * (half + 2))[:3] for side in (-1, 1)]), 7.0)
