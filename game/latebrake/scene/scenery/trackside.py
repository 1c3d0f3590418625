"""Dresses the barriers: hoardings, chevrons, tyre walls, flags, masts, braking boards and spectators."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from latebrake.scene import palette
from latebrake.scene.land.survey import footprint
from latebrake.scene.render.mesh import Mesh, box
from latebrake.scene.scenery import props
from latebrake.scene.scenery.builder import Layer, SceneryBuilder
from latebrake.track.circuit import Circuit, Theme
from latebrake.track.geometry import Floats, Pose, smooth_loop
from latebrake.track.solids import BlockKind

SPOT_GAP = 9.0  # m
SLOW_BEND = 1 / 55  # 1/m from which a bend is signed
STRAIGHT = 1 / 260
BRAKING_BOARDS = (50, 100, 150)
BOARD = slice(10)  # the faces of a sign, without its letters


@dataclass(frozen=True, slots=True)
class Spots:
    """Places on top of the barriers, in order along them, each facing so that the road is to its left."""

    places: Floats
    headings: Floats
    bends: Floats  # how tightly the road bends away from this barrier, in 1/m
    sides: Floats  # 1 where cars pass the way that the spot faces, else -1

    def behind(self, metres: Floats | float, along: Floats | float = 0.0) -> Floats:
        cos, sin = np.cos(self.headings), np.sin(self.headings)
        steps: Floats = np.column_stack([along * cos + metres * sin, along * sin - metres * cos, 0 * cos])
        return self.places + steps


def _spots(circuit: Circuit) -> Spots:
    rows: list[ArrayLike] = []
    if circuit.blocks:
        low, high = footprint([block for block in circuit.blocks if block.kind is BlockKind.BARRIER])
        (west, south), (east, north) = low + 0.5, high - 0.5
        corners = np.array([(west, south, 0.2), (east, south, 0.2), (east, north, 0.2), (west, north, 0.2)])
        for wall, (start, end) in enumerate(zip(corners, np.roll(corners, -1, axis=0), strict=True)):
            count = int(np.linalg.norm(end - start) // SPOT_GAP)
            for number in range(count):
                place = start + (end - start) * (number + 0.5) / count
                rows.append([(*place, wall * np.pi / 2, 2 * SLOW_BEND * (number < 2), 1)])
    else:
        road = circuit.road
        for side, barrier in ((1, road.right_barrier), (-1, road.left_barrier)):
            line = road.beside(barrier)
            steps = np.roll(line, -1, axis=0) - np.roll(line, 1, axis=0)
            along = np.hypot(steps[:, 0], steps[:, 1]).cumsum() / 2
            headings = np.arctan2(side * steps[:, 1], side * steps[:, 0])
            table = np.column_stack([line, headings, side * smooth_loop(road.curvature, 3.0), 0 * along + side])
            rows.append(table[np.searchsorted(along, np.arange(0, along[-1] - SPOT_GAP, SPOT_GAP + 1))])
    table = np.vstack(rows)
    return Spots(table[:, :3], table[:, 3], table[:, 4], table[:, 5])


class Trackside:
    def __init__(self, builder: SceneryBuilder) -> None:
        self._builder, self._spots = builder, _spots(builder.circuit)
        self._numbers = np.arange(len(self._spots.headings))
        self._is_arena = bool(builder.circuit.blocks)
        # Nothing hangs out over another road, or over a drop.
        back = self._spots.behind(3.0)
        self._has_room = builder.is_free(back, 1.0) & (back[:, 2] - builder.on_land(back)[:, 2] < 1.5)

    def build(self) -> None:
        spots, numbers, random = self._spots, self._numbers, self._builder.random
        is_slow = spots.bends > SLOW_BEND
        for side, arrows in ((1, "<<<<<"), (-1, ">>>>>")):
            chevrons = props.sign(arrows, 6.4, 1.5, palette.INK, palette.ACCENT).moved(0, -0.25, 0.9)
            self._place(
                chevrons,
                is_slow & (spots.sides == side) & (self._is_arena | (numbers % 2 == 0)),
                outline=chevrons[BOARD],
            )
        if not self._is_arena:
            self._place(
                props.tyre_wall(),
                is_slow & (numbers % 2 == 1) & self._has_room,
                outline=box(7, 0.8, 1.25, 0).moved(y=-0.9),
            )
            self._braking_boards()

        is_advertised = ~is_slow & (self._is_arena | (numbers % 16 < 3) & (np.abs(spots.bends) < 3 * STRAIGHT))
        brands = (numbers if self._is_arena else numbers // 16) % len(props.BRANDS)
        for brand, design in enumerate(props.BRANDS):
            hoarding = props.hoarding(*design)
            self._place(hoarding, is_advertised & (brands == brand) & self._has_room, outline=hoarding[BOARD])
        has_flag = self._has_room & (self._is_arena | (numbers % 32 >= 27))
        self._place(props.flag(), has_flag, behind=1.6, tints=random.choice(palette.CLOTHES[:5], has_flag.sum()))
        has_mast = self._has_room & (numbers % (4 if self._is_arena else 13) == 0)
        self._place(props.light_mast(), has_mast, behind=3.0, layer=Layer.LANDMARKS)
        self._spectators(self._has_room & (self._is_arena | np.roll(is_slow, 2) & (numbers % 4 == 0)))
        if self._builder.circuit.theme is Theme.COAST:
            self._buildings(props.house(), numbers % 2 == 0, 17.0, palette.HOUSES)
        self._buildings(props.tent(), numbers % (3 if self._is_arena else 19) == 1, 10.0, palette.CLOTHES[1:5])

    def _place(
        self,
        model: Mesh,
        chosen: NDArray[np.bool_],
        behind: float = 0.0,
        tints: ArrayLike = 1.0,
        layer: Layer = Layer.DETAILS,
        outline: Mesh | None = None,
    ) -> None:
        self._builder.scatter(
            layer, model, self._spots.behind(behind)[chosen], self._spots.headings[chosen], tints=tints, outline=outline
        )

    def _buildings(
        self, model: Mesh, wanted: NDArray[np.bool_], behind: float, colours: tuple[palette.Colour, ...]
    ) -> None:
        builder = self._builder
        places = builder.on_land(self._spots.behind(behind))
        chosen = wanted & (self._spots.bends > -STRAIGHT) & builder.is_free(places, behind - 2)
        tints = builder.random.choice(colours, chosen.sum())
        builder.scatter(Layer.LANDMARKS, model, places[chosen], self._spots.headings[chosen], tints=tints)
        builder.take(places[chosen], 0.5 * behind)

    def _spectators(self, chosen: NDArray[np.bool_]) -> None:
        builder, count = self._builder, len(self._numbers)
        for skin in palette.SKIN * (1 if self._is_arena else 2):
            places = self._spots.behind(builder.random.uniform(3, 5.5, count), builder.random.uniform(-4, 4, count))[
                chosen
            ]
            places = builder.on_land(places[builder.is_free(places, 1.5)])
            tints = builder.random.choice(palette.CLOTHES, len(places))
            builder.add(
                Layer.PAINT, props.spectator(skin).copies(places, builder.random.random(len(places)) * 6, 1.2, tints)
            )

    def _braking_boards(self) -> None:
        """On the outside, before each slow bend that ends a straight."""
        road = self._builder.circuit.road
        curvature = smooth_loop(road.curvature, 2.0)
        is_slow = np.abs(curvature) > SLOW_BEND
        for metres in BRAKING_BOARDS:
            poses = []
            for entry in np.flatnonzero(is_slow & ~np.roll(is_slow, 1)).tolist():
                approach = (entry - np.arange(12, round((metres + 40) / road.spacing))) % road.count
                if np.abs(curvature[approach]).max() < STRAIGHT:
                    distance = entry * road.spacing - metres
                    barrier = road.right_barrier if curvature[entry] > 0 else road.left_barrier
                    poses.append(road.pose_at(distance, barrier[road.station_at(distance)]))
            table = np.reshape(poses, (-1, len(Pose._fields)))
            self._builder.scatter(Layer.DETAILS, props.braking_board(metres), table[:, :3], table[:, 3] + np.pi / 2)
