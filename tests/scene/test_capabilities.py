"""Drivers that cannot be had here, as they describe themselves."""

from types import SimpleNamespace

import pytest

from latebrake.scene.render.capabilities import GAME_EXTENSIONS, HIGH_EXTENSIONS, missing_for_game, tier_on
from latebrake.scene.render.quality import Quality


def driver(name, version, extensions=GAME_EXTENSIONS + HIGH_EXTENSIONS):
    major, minor = version.removeprefix("OpenGL ES ")[:3].split(".")
    return SimpleNamespace(
        driver_renderer=name,
        driver_version=version,
        driver_version_major=int(major),
        driver_version_minor=int(minor),
        has_extension=extensions.__contains__,
    )


@pytest.mark.parametrize(
    ("asked", "on", "tier"),
    [
        (Quality.AUTO, driver("llvmpipe (LLVM 15.0.6, 256 bits)", "4.5 Mesa"), Quality.LOW),
        (Quality.AUTO, driver("Apple M1", "2.1 Metal"), Quality.HIGH),
        (Quality.AUTO, driver("Mesa Intel(R) HD Graphics", "2.1 Mesa", GAME_EXTENSIONS), Quality.LOW),
        (Quality.LOW, driver("Apple M1", "2.1 Metal"), Quality.LOW),
        (Quality.HIGH, driver("llvmpipe", "4.5 Mesa"), Quality.HIGH),
        (Quality.HIGH, driver("Adreno 610", "OpenGL ES 3.2"), Quality.LOW),
    ],
)
def test_the_tier_follows_the_driver(asked, on, tier):
    assert tier_on(on, asked) is tier


@pytest.mark.parametrize(
    ("on", "missing"),
    [
        (driver("GDI Generic", "1.1.0", ()), ["OpenGL 2.1"]),
        (driver("Mali-400", "OpenGL ES 2.0", ()), ["OpenGL ES 3.0"]),
        (driver("Adreno 305", "OpenGL ES 3.0", ()), []),
        (driver("Apple M1", "2.1 Metal"), []),
        (driver("a driver that lists nothing which its version implies", "3.3", ()), []),
    ],
)
def test_only_a_driver_that_cannot_draw_the_game_is_refused(on, missing):
    assert missing_for_game(on) == missing
