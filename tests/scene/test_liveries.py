from dataclasses import replace

import numpy as np
import pytest

from latebrake.driving.design import Paint, body_names
from latebrake.driving.setup import CarSetup
from latebrake.race.options import RaceOptions
from latebrake.rival.roster import plan_for
from latebrake.scene import palette
from latebrake.scene.cars.livery import Livery, Pattern, liveries_of, two_tone
from latebrake.scene.cars.model import car_part, liveried, plates_of
from tests.rig import circuit_named


def areas(rows):
    """As vectors, out of each face."""
    a, b, c = rows["vertex"].transpose(1, 0, 2)
    return np.cross(b - a, c - a) / 2


@pytest.mark.parametrize("players", [1, 4])
@pytest.mark.parametrize("paint", Paint)
def test_no_two_of_twenty_cars_wear_the_same_colours(paint, players):
    options = RaceOptions(rivals=20 - players, players=players, car=CarSetup(paint=paint))
    liveries = liveries_of(plan_for(options, circuit_named("harbour")).entries)
    assert len({frozenset(livery.colours) for livery in liveries}) == 20
    assert [livery.number for livery in liveries] == list(range(1, 21))
    assert liveries[0].colours == (palette.PAINTS[paint],) * 2


@pytest.mark.parametrize("model", body_names())
@pytest.mark.parametrize("pattern", Pattern)
def test_a_pattern_covers_the_same_panels_and_shows_both_colours_from_behind_and_beside(model, pattern):
    panels = car_part(model, Paint.RED, "far", "paint")
    painted = two_tone(panels.copy(), Livery(Paint.RED, 2, Paint.BLUE, pattern))
    assert np.abs(areas(painted)).sum(axis=0) == pytest.approx(np.abs(areas(panels)).sum(axis=0), rel=1e-3)
    is_blue = painted["color"][:, 0, 2] > 0.5
    for eye in ((-1, 0, 0.2), (0, 1, 0), (0, -1, 0)):
        seen = np.maximum(areas(painted) @ eye, 0)
        assert 0.15 < seen[is_blue].sum() / seen.sum() < 0.85


@pytest.mark.parametrize("model", body_names())
def test_every_shape_carries_its_number_behind_and_on_both_sides_for_a_few_faces(model):
    plates = np.array(plates_of(model))
    outwards = np.cross(plates[:, 0], plates[:, 1])
    assert (outwards @ np.transpose([(-1, 0, 0), (0, 1, 0), (0, -1, 0)])).max(axis=0).min() > 0.06  # m² as seen
    body = car_part(model, Paint.RED, "body")["vertex"].reshape(-1, 3)
    assert (body.min(axis=0) - 0.05 < plates[:, 3]).all()
    assert (plates[:, 3] < body.max(axis=0) + 0.05).all()

    livery = Livery(Paint.RED, 18)
    far = liveried(model, livery, "far")
    assert 0 < len(far) - len(car_part(model, Paint.RED, "far")) < 100
    assert len({liveried(model, replace(livery, number=n), "far").tobytes() for n in range(1, 21)}) == 20
