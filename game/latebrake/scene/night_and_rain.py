"""All that moves in a race that is dark or wet: the cars' lamps and beams, and the falling rain."""

from collections.abc import Sequence

import numpy as np
from panda3d.core import LVecBase4f, PTA_float, PTA_LVecBase4f

from latebrake.race.view import CarView
from latebrake.scene.cars.figure import CarFigure
from latebrake.scene.cars.lamps import CarLamps
from latebrake.scene.render.geoms import Rows, attach, never_cull
from latebrake.scene.render.shading import Shading
from latebrake.scene.render.stage import Stage

DROP = np.dtype([("vertex", "f4", 3), ("corner", "f4", 2)])
DROPS, LIT_DROPS = 700, 2000
BEAMS_WITHIN, BEAMS_FADE_OVER = 110.0, 12.0  # m from the followed car
OTHERS_BEAM = 0.55  # of the followed car's, so that a pack does not bleach the road


def choose_beams(views: Sequence[CarView], followed: int, count: int) -> list[tuple[int, float]]:
    """The cars whose headlights light the world, and how strongly: the followed one, and then the nearest to it.

    One fades as the next in line comes level with it, so that no beam pops.
    """
    seat = views[followed].position
    others = sorted(
        ((view.position - seat).length(), car) for car, view in enumerate(views) if car != followed and not view.is_out
    )
    cut_off = min(others[count - 1][0], BEAMS_WITHIN) if count <= len(others) else BEAMS_WITHIN
    return [(followed, float(not views[followed].is_out))] + [
        (car, OTHERS_BEAM * min((cut_off - metres) / BEAMS_FADE_OVER, 1.0))
        for metres, car in others
        if metres < cut_off
    ]


class NightAndRain:
    def __init__(self, stage: Stage, cars: Sequence[CarFigure]) -> None:
        self._lamps = [CarLamps(stage, car) for car in cars]
        self._clock = PTA_float.empty_array(1)
        self._places, self._aims = (PTA_LVecBase4f.empty_array(stage.beams) for _ in range(2))
        stage.root.set_shader_inputs(clock=self._clock, beam_places=self._places, beam_aims=self._aims)
        if stage.ambience.conditions.is_wet:
            rain = stage.layer("rain", Shading.RAIN)
            rain.set_two_sided(True)
            never_cull(attach(rain, "drops", _drops(LIT_DROPS if stage.lit else DROPS)))

    def show(self, views: Sequence[CarView], followed: int, dt: float) -> None:
        self._clock[0] += dt
        for lamps, view in zip(self._lamps, views, strict=True):
            lamps.show(view)
        beams = choose_beams(views, followed, len(self._places))
        for slot, (car, strength) in enumerate(beams):
            view = views[car]
            self._places[slot] = LVecBase4f(view.position, strength)
            self._aims[slot] = LVecBase4f(view.rotation.get_right(), view.forward_speed)
        for slot in range(len(beams), len(self._places)):
            self._places[slot] = LVecBase4f(0)


def _drops(count: int) -> Rows:
    rows = np.zeros((count, 3), DROP)
    rows["vertex"], rows["corner"] = np.random.default_rng(5).random((count, 1, 3)), ((-1, 0), (1, 0), (0, 1))
    return rows
