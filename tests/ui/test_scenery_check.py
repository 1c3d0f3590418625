from latebrake.loop import RaceLoop
from latebrake.track.catalogue import load_circuit
from latebrake.track.scenery import Batch
from latebrake.ui.screens.race import RaceScreen
from tests.scene.film_set import log_lines, solid
from tests.ui.player import ALONE


def test_the_scenery_is_checked_against_the_world_that_the_cars_drive_in(game):
    circuit = load_circuit("starter")
    loop = RaceLoop.of(circuit, ALONE)
    loop.race.world.attach(solid(circuit.scenery.batches[Batch.RED_KERBS][0]))
    game.start()
    with log_lines() as lines:
        game.show(RaceScreen(game.shell, loop))
    assert lines[0].startswith("LATEBRAKE_SCENERY_INCOMPLETE groups=7 instances=93 collision=on")
