"""Everything that is drawn of a race. It reads only views and events, so a replay looks like the race did."""

from collections.abc import Sequence

import numpy as np
from direct.showbase.ShowBase import ShowBase

from game.driving.cars import Model
from game.race.events import Event, EventKind
from game.race.view import CarView
from game.rival.roster import Entrant
from game.scene import palette
from game.scene.cameras import CameraRig, CameraView
from game.scene.finishes import Finish
from game.scene.geoms import attach, baked, moving
from game.scene.mesh import box, cells, quads
from game.scene.quality import Quality
from game.scene.stage import Stage
from game.track.circuit import Circuit


class RaceScene:
    """Set `view`, `look_back` and `focus` (the number of the car to follow) at any time.

    `scale` is the share of the window's resolution to draw at; `msaa` is 0, 2, 4 or 8 samples.
    """

    def __init__(
        self,
        base: ShowBase,
        circuit: Circuit,
        entrants: Sequence[Entrant],
        quality: Quality,
        *,
        scale: float = 1.0,
        msaa: int = 0,
    ) -> None:
        self.view, self.look_back, self.focus = CameraView.CHASE, False, 0
        self._stage = stage = Stage(base, quality, palette.LANDSCAPES[circuit.theme], scale, msaa)
        self.quality, self.root, self.camera = stage.quality, stage.root, stage.camera
        self._rig = CameraRig(stage.camera, circuit)
        road = circuit.road
        edges = np.stack([road.beside(road.right_edge), road.beside(road.left_edge)], axis=1)
        attach(stage.layer("road", Finish.GROUND), "road", baked(quads(cells([*edges, edges[0]]), palette.ASPHALT)))
        cars = stage.layer("cars", Finish.CAR, casts_shadow=True)
        self._cars = [
            attach(cars, e.name, moving(box(3.8, 1.8, 1, palette.PAINTS[e.paint]).moved(z=-0.5))) for e in entrants
        ]

    def set_ghost(self, model: Model | None) -> None:
        """Choose the shape of the see-through car that `update` places, or have none."""

    def update(
        self,
        views: Sequence[CarView],
        dt: float,
        events: Sequence[Event] = (),
        next_gate: int | None = None,
        ghost: CarView | None = None,
    ) -> None:
        """Show the cars, in the order of the entrants, `dt` seconds of race time on: 0 while paused."""
        for car, view in zip(self._cars, views, strict=True):
            car.set_pos_quat(view.position, view.rotation)
        for event in events:
            if event.kind is EventKind.IMPACT and event.car == self.focus:
                self._rig.jolt(event.value)
        followed = views[self.focus]
        self._stage.frame(self._rig.follow(followed, self.focus, self.view, self.look_back, dt), followed.position)

    def reset(self) -> None:
        """After a restart or a seek: wipe the skid marks and smoke, and cut the camera."""
        self._rig.cut()

    def destroy(self) -> None:
        self._stage.destroy()
