import math
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from latebrake.track.ground import Material
from latebrake.track.pad import build_pad
from latebrake.track.scenery import Batch
from latebrake.track.starter import build_starter

STARTER = build_starter()


def is_paved(circuit, x, y):
    return circuit.ground.material_at(x, y, 0, 0.0) is Material.ASPHALT


def corners(piece):
    return [
        piece.base.shifted(a * piece.length / 2, b * piece.width / 2) for a in (-0.999, 0.999) for b in (-0.999, 0.999)
    ]


def test_nine_blocks():
    assert Counter(block.kind for block in STARTER.blocks) == {"ground": 1, "road": 4, "barrier": 4}


@pytest.mark.parametrize(
    ("x", "y", "paved"),
    [(0, -25.9, True), (0, -26.1, False), (0, -10.1, True), (0, -9.9, False), (35.9, 25.9, True), (19.9, 0, False)],
)
def test_the_road_reaches_eight_metres_to_each_side(x, y, paved):
    assert is_paved(STARTER, x, y) == is_paved(STARTER, -x, -y) == paved


def test_the_pad_is_dirt_south_of_200_m():
    pad = build_pad()
    assert is_paved(pad, 900, -199.9)
    assert not is_paved(pad, 0, -200.1)


def test_recovery_poses():
    poses = [(round(p.x), round(p.y), round(math.degrees(p.heading)) % 360) for p in STARTER.course.recovery_poses]
    assert poses == [(28, -13, 90), (23, 18, 180), (-28, 13, 270), (-23, -18, 0)]


def test_the_plan_has_its_fixed_batches_and_never_varies():
    assert [len(pieces) for pieces in STARTER.scenery.batches.values()] == [28, 28, 28, 2, 4, 2, 1]
    assert build_starter().scenery.batches == STARTER.scenery.batches


def test_each_piece_of_scenery_is_where_it_belongs():
    batches = STARTER.scenery.batches
    for stripe in batches[Batch.STRIPES]:
        assert min(abs(abs(stripe.base.x) - 28), abs(abs(stripe.base.y) - 18)) < 1e-6
    for kerb in batches[Batch.RED_KERBS] + batches[Batch.WHITE_KERBS]:
        for corner in corners(kerb):
            assert is_paved(STARTER, corner.x, corner.y)
            assert abs(max(abs(corner.x) - 28, abs(corner.y) - 18)) > 6.5  # at an edge, not across the way
    for stand in batches[Batch.STAND_BASES]:
        assert not any(is_paved(STARTER, corner.x, corner.y) for corner in corners(stand))
    (banner,) = batches[Batch.BANNER]
    assert (banner.base.x, banner.base.y, banner.base.heading) == (-28, -18, -math.pi / 2)
    assert banner.base.z > 4.18


def test_the_map_is_north_up():
    assert STARTER.map.project(0, 0) == (0.5, 0.5)
    assert STARTER.map.project(21, 15) == (0.75, 0.75)
    assert STARTER.map.project(-500, 500) == (0, 1)


@settings(derandomize=True, max_examples=100)
@given(st.floats(), st.floats())
def test_the_map_clamps_what_is_finite_and_refuses_the_rest(x, y):
    place = STARTER.map.project(x, y)
    if math.isfinite(x) and math.isfinite(y):
        assert all(0 <= value <= 1 for value in place)
    else:
        assert place is None
