"""Holds the counted scenery to its plan: all of it in the scene graph, and none of it in the physics world."""

import logging
from itertools import chain
from typing import cast

from panda3d.bullet import BulletBodyNode, BulletWorld

from latebrake.scene.render.geoms import Node
from latebrake.scene.render.instancing import instances_drawn
from latebrake.track.geometry import Pose
from latebrake.track.scenery import Piece, SceneryPlan

log = logging.getLogger(__name__)

REACH = 0.3  # m over a piece's top and under its base: short of any bridge
INSIDE, OUTSIDE = 0.03, 0.1  # m from its sides


def report_scenery(holder: Node, plan: SceneryPlan, physics: BulletWorld | None) -> None:
    """Log what was really built. With no physics world there is nothing to collide."""
    found = {node.name: instances_drawn(node) for node in holder.find_all_matches("**/+GeomNode")}
    planned = {batch.value: len(pieces) for batch, pieces in plan.batches.items() if pieces}
    collides = physics is not None and any(_is_solid(piece, physics) for piece in chain(*plan.batches.values()))
    counts = f"groups={len(found)} instances={sum(found.values())} collision={'on' if collides else 'off'}"
    if found == planned and not collides:
        log.info("LATEBRAKE_SCENERY_READY %s", counts)
    else:
        log.error(
            "LATEBRAKE_SCENERY_INCOMPLETE %s planned_groups=%d planned_instances=%d",
            *(counts, len(planned), sum(planned.values())),
        )


def _is_solid(piece: Piece, physics: BulletWorld) -> bool:
    """Whether the world steps up at the piece's sides. A road under it or through it, however sloped, has no step."""
    base, half = piece.base, piece.height / 2
    top, floor = base.z + piece.height + REACH, base.z - REACH

    def level(out: float) -> float:
        places = (base.shifted(left=side * (piece.width / 2 + out)) for side in (-1, 1))
        return sum(_surface(physics, place, top, floor) for place in places) / 2

    return _surface(physics, base, top, base.z + half) > base.z + half and level(-INSIDE) - level(OUTSIDE) > half


def _surface(physics: BulletWorld, place: Pose, top: float, bottom: float) -> float:
    """The highest fixed surface between two heights, or else the lower height. Cars do not count."""
    hits = physics.ray_test_all((place.x, place.y, top), (place.x, place.y, bottom)).hits
    return max((hit.hit_pos.z for hit in hits if cast(BulletBodyNode, hit.node).static), default=bottom)
