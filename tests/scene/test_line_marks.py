import numpy as np
import pytest
from panda3d.core import LPoint3f

from latebrake.race.options import RaceOptions
from latebrake.rival.roster import plan_for
from latebrake.rival.run_up import line_of
from latebrake.scene.cameras import CameraView
from latebrake.scene.line_marks import BEHIND, PITCH, LineShown
from latebrake.scene.render.quality import Quality
from tests.scene.film_set import car_at, changed, circuit_named, colour_at, shoot, staged

pytestmark = pytest.mark.usefixtures("renderer")


def hue(colour):
    red, green, blue = colour
    return "blue" if blue > red + 0.15 else "none" if red < blue + 0.3 else "amber" if green > 0.5 else "red"


@pytest.mark.parametrize("quality", [Quality.LOW, Quality.HIGH])
def test_a_mark_turns_amber_and_then_red_as_the_car_passes_its_speed(quality):
    circuit = circuit_named("harbour")
    road, line = circuit.road, line_of(plan_for(RaceOptions(rivals=0), circuit), circuit)
    pitch = road.length / round(road.length / PITCH)
    with staged("harbour", quality, line=line) as scene:
        scene.view = CameraView.BONNET

        # The straight runs east, and the middle of an arrow is a little ahead of its place.
        def look(mark, share, shown=LineShown.FULL):
            """At a mark from 6 m before it, at this share of its speed."""
            x, y, z, offset, most = (
                np.interp(mark * pitch - BEHIND, line.distances, values, period=road.length)
                for values in (*line.points.T, line.offsets, line.speeds)
            )
            scene.line_shown = shown
            scene.reset()
            pose = road.pose_at(mark * pitch - BEHIND - 6, offset)
            pixels = shoot(scene, car_at(pose, forward_speed=share * most))
            return hue(colour_at(scene, pixels, LPoint3f(x + 0.3, y, z))), pixels

        assert [look(42, share)[0] for share in (0.93, 0.98, 1.01)] == ["blue", "amber", "red"]
        arrows, bars = (changed(look(42, share, LineShown.OFF)[1], look(42, share)[1]) for share in (0.2, 1.2))
        assert bars > 2 * arrows > 0, f"the shape tells them apart too: {bars} and {arrows} pixels"
        assert [look(42, share, LineShown.BRAKING)[0] for share in (0.93, 1.01)] == ["none", "red"]
        assert look(2, 0.3)[0] == "blue", "the marks run on over the lap line"
