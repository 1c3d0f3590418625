"""Writes the cars as glTF files beside this script: `python -m models.make_cars`."""

import math
from pathlib import Path
from typing import Any

import numpy as np
import trimesh

from latebrake.driving.springs import RIDE_HEIGHT
from latebrake.scene.cars.model import SURFACES
from latebrake.scene.render.mesh import Array, Mesh, floats, without_slivers
from models import coachwork
from models.car_designs import DESIGNS

CREASE = math.cos(math.radians(24))  # faces that meet more sharply keep a hard edge
Y_UP = np.array([(1, 0, 0), (0, 0, -1), (0, 1, 0)])  # as glTF requires


def parts_of(model: str) -> dict[str, Mesh]:
    design = DESIGNS[model]
    halves = {
        "body": coachwork.shell(design, detailed=True) + design.outline + design.details,
        "far": coachwork.shell(design, detailed=False) + design.outline + coachwork.far_wheels(design.rims),
    }
    wholes = {name: _without_seam(half).mirrored() + design.one_sided for name, half in halves.items()}
    parts = {name: whole.moved(z=-RIDE_HEIGHT) for name, whole in wholes.items()}
    return parts | {"wheel": coachwork.wheel(design.spokes, design.rims), "shadow": coachwork.silhouette(design)}


def _without_seam(half: Mesh) -> Mesh:
    """Faces on the mirror plane would end up inside the car."""
    return without_slivers(half[np.abs(half.corners[..., 1]).max(axis=1) > 1e-6])


def _smooth_normals(mesh: Mesh) -> Array:
    points, normals = mesh.corners.reshape(-1, 3), np.repeat(mesh.normals(), 3, axis=0)
    _, corner = np.unique(np.rint(points * 1000).astype(int), axis=0, return_inverse=True)
    blended = ((corner.reshape(-1, 1) == corner.ravel()) & (normals @ normals.T > CREASE)) @ normals
    return floats(blended / np.linalg.norm(blended, axis=1, keepdims=True)).reshape(-1, 3, 3)


def export(model: str) -> bytes:
    """One node for each surface of each part, named like `body.glass`."""
    scene: Any = trimesh.Scene()  # these two lack type hints
    visual: Any = trimesh.visual
    for part, mesh in parts_of(model).items():
        normals = _smooth_normals(mesh)
        for name, (colour, gloss) in SURFACES.items():
            chosen = (mesh.colours[:, 0] == floats(colour)).all(axis=1)
            if chosen.any():
                points, facing = (vectors[chosen].reshape(-1, 3) @ Y_UP for vectors in (mesh.corners, normals))
                material = visual.material.PBRMaterial(
                    name, baseColorFactor=[*np.power(colour, 2.2), 1.0], metallicFactor=0.0, roughnessFactor=1 - gloss
                )
                geometry = trimesh.Trimesh(
                    points,
                    np.arange(len(points)).reshape(-1, 3),
                    vertex_normals=facing,
                    visual=visual.TextureVisuals(material=material),
                    process=False,
                )
                scene.add_geometry(geometry, node_name=f"{part}.{name}", geom_name=f"{part}.{name}")
    return bytes(scene.export(file_type="glb", include_normals=True))


if __name__ == "__main__":
    for each in DESIGNS:
        Path(__file__).with_name(f"{each}.glb").write_bytes(export(each))
