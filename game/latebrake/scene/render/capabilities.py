"""What the graphics driver can do, and so which tier it gets, if any."""

from panda3d.core import GraphicsStateGuardian

from latebrake.scene.render.quality import Quality

SOFTWARE_RENDERERS = ("llvmpipe", "softpipe", "swiftshader", "software", "basic render", "gdi generic")
# Each of these, taken away from Mesa, spoils the picture. The first three are part of OpenGL 3.3 and OpenGL ES 3.
GAME_EXTENSIONS = ("GL_ARB_draw_instanced", "GL_ARB_instanced_arrays", "GL_ARB_framebuffer_object")
HIGH_EXTENSIONS = ("GL_ARB_shader_texture_lod",)


def is_software(driver: GraphicsStateGuardian) -> bool:
    return any(name in driver.driver_renderer.lower() for name in SOFTWARE_RENDERERS)


def is_embedded(driver: GraphicsStateGuardian) -> bool:
    return driver.driver_version.startswith("OpenGL ES")


def missing_for_game(driver: GraphicsStateGuardian) -> list[str]:
    version = driver.driver_version_major, driver.driver_version_minor
    if is_embedded(driver):
        return ["OpenGL ES 3.0"] if version < (3, 0) else []
    if version < (2, 1):
        return ["OpenGL 2.1"]
    return _absent(GAME_EXTENSIONS, driver) if version < (3, 3) else []


def missing_for_high(driver: GraphicsStateGuardian) -> list[str]:
    if is_embedded(driver):
        return ["desktop OpenGL"]  # its shaders are GLSL 1.20 only
    return _absent(HIGH_EXTENSIONS, driver)


def _absent(extensions: tuple[str, ...], driver: GraphicsStateGuardian) -> list[str]:
    return [name for name in extensions if not driver.has_extension(name)]


def tier_on(driver: GraphicsStateGuardian, wanted: Quality) -> Quality:
    """The tier to draw with: `low` or `high`."""
    if wanted is Quality.LOW or missing_for_high(driver) or (wanted is Quality.AUTO and is_software(driver)):
        return Quality.LOW
    return Quality.HIGH
