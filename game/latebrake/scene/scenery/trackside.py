"""Dresses the barriers: hoardings, chevrons, tyre walls, flags, masts, braking boards and spectators."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from latebrake.scene import palette
from latebrake.scene.render.mesh import Mesh, box
from latebrake.scene.scenery import props
from latebrake.scene.scenery.builder import SceneryBuilder
from latebrake.scene.scenery.buildings import house, house_shell
from latebrake.scene.scenery.city import SET_BACK, build_city
from latebrake.scene.scenery.layers import Layer
from latebrake.scene.scenery.spectators import draw_crowd
from latebrake.track.circuit import Theme
from latebrake.track.geometry import Floats
from latebrake.track.scenery import Fence, Prop

BOARD = slice(10)  # the faces of a sign, without its letters
MAST_GAP = 7  # spots
MAST_BACK = 3.0  # m behind the barrier


def behind(spots: Floats, metres: Floats | float, along: Floats | float = 0.0) -> Floats:
    """Places away from the road, from rows of x, y, z and heading."""
    cos, sin = np.cos(spots[:, 3]), np.sin(spots[:, 3])
    places: Floats = spots[:, :3] + np.column_stack([along * cos + metres * sin, along * sin - metres * cos, 0 * cos])
    return places


def draw_trackside(builder: SceneryBuilder) -> None:
    plan = builder.circuit.scenery
    for metres, spots in plan.braking_boards.items():
        builder.scatter(Layer.DETAILS, props.braking_board(metres), spots[:, :3], spots[:, 3] + np.pi / 2)
    if plan.jump_boards:
        spots = np.array(plan.jump_boards)
        builder.scatter(Layer.DETAILS, props.jump_board(), spots[:, :3], spots[:, 3] + np.pi / 2)
    for fence in plan.fences:
        Trackside(builder, fence).build()


class Trackside:
    def __init__(self, builder: SceneryBuilder, fence: Fence) -> None:
        self._builder, self._fence = builder, fence
        # Nothing hangs out over another road, or over a drop.
        back = behind(fence.spots, 3.0)
        self._has_room = builder.is_free(back, 1.0) & (back[:, 2] - builder.on_land(back)[:, 2] < 1.5)

    def build(self) -> None:
        builder = self._builder
        for prop, arrows in ((Prop.LEFT_CHEVRONS, "<<<<<"), (Prop.RIGHT_CHEVRONS, ">>>>>")):
            chevrons = props.sign(arrows, 6.4, 1.5, palette.INK, palette.CHEVRON).moved(0, -0.25, 0.9)
            self._place(chevrons, self._wanted(prop), outline=chevrons[BOARD])
        spots, outline = self._fence.spots[self._with_room(Prop.TYRE_WALL)], box(7, 0.8, 1.25, 0).moved(y=-0.9)
        builder.scatter(
            Layer.DETAILS, props.tyre_wall(), spots[:, :3], spots[:, 3], outline=outline, plain=props.plain_tyre_wall()
        )
        advertised, brands = self._with_room(Prop.HOARDING), self._fence.adverts % len(props.BRANDS)
        for brand, design in enumerate(props.BRANDS):
            hoarding = props.hoarding(*design)
            self._place(hoarding, advertised & (brands == brand), outline=hoarding[BOARD])
        spots = self._fence.spots[self._with_room(Prop.FENCE_POST)]
        builder.add(Layer.DETAILS, props.fence_post().copies(spots[:, :3], spots[:, 3]))
        flags = self._with_room(Prop.FLAG)
        self._place(props.flag(), flags, 1.6, builder.random.choice(palette.CLOTHES[:5], flags.sum()))
        self._masts()
        self._spectators(self._with_room(Prop.SPECTATORS))
        if builder.circuit.theme is Theme.COAST:
            model, plain = house(builder.is_fine), house(is_fine=False)
            self._buildings(model, self._wanted(Prop.HOUSE), 17.0, palette.HOUSES, house_shell(), plain)
        if builder.circuit.theme is Theme.CITY:
            spots = self._fence.spots[self._wanted(Prop.HOUSE)]
            build_city(builder, behind(spots, SET_BACK), spots[:, 3])
        self._buildings(props.tent(), self._wanted(Prop.TENT), 10.0, palette.CLOTHES[1:5])

    def _masts(self) -> None:
        """After sunset there is another in each long gap."""
        wanted = self._wanted(Prop.MAST).copy()
        if self._builder.is_dark:
            numbers = np.flatnonzero(wanted)
            wanted[((numbers[:-1] + numbers[1:]) // 2)[np.diff(numbers) > MAST_GAP]] = True
        chosen = wanted & self._has_room
        self._place(props.light_mast(), chosen, MAST_BACK, layer=Layer.LANDMARKS)
        spots = self._fence.spots[chosen]
        self._builder.masts.append(np.column_stack([behind(spots, MAST_BACK), spots[:, 3]]))

    def _wanted(self, prop: Prop) -> NDArray[np.bool_]:
        return self._fence.props.get(prop, np.zeros_like(self._has_room))

    def _with_room(self, prop: Prop) -> NDArray[np.bool_]:
        return self._wanted(prop) & self._has_room

    def _place(
        self,
        model: Mesh,
        chosen: NDArray[np.bool_],
        back: float = 0.0,
        tints: ArrayLike = 1.0,
        layer: Layer = Layer.DETAILS,
        outline: Mesh | None = None,
    ) -> None:
        spots = self._fence.spots[chosen]
        self._builder.scatter(layer, model, behind(spots, back), spots[:, 3], tints=tints, outline=outline)

    def _buildings(
        self,
        model: Mesh,
        wanted: NDArray[np.bool_],
        back: float,
        colours: tuple[palette.Colour, ...],
        outline: Mesh | None = None,
        plain: Mesh | None = None,
    ) -> None:
        builder, spots = self._builder, self._fence.spots[wanted]
        places = builder.on_land(behind(spots, back))
        chosen = builder.is_free(places, back - 2)
        tints = builder.random.choice(colours, chosen.sum())
        builder.scatter(
            Layer.LANDMARKS, model, places[chosen], spots[chosen, 3], tints=tints, outline=outline, plain=plain
        )
        builder.take(places[chosen], 0.5 * back)

    def _spectators(self, chosen: NDArray[np.bool_]) -> None:
        builder, random, spots = self._builder, self._builder.random, self._fence.spots
        for kind in range(len(palette.SKIN) * self._fence.crowd):
            places = behind(spots, random.uniform(3, 5.5, len(spots)), random.uniform(-4, 4, len(spots)))[chosen]
            has_room = builder.is_free(places, 1.5)
            draw_crowd(builder, kind, builder.on_land(places[has_room]), spots[chosen, 3][has_room], 1.2)
