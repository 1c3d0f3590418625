"""The quality tiers."""

from enum import StrEnum

SOFTWARE_RENDERERS = ("llvmpipe", "softpipe", "swiftshader", "software", "basic render", "gdi generic")


def is_software(renderer: str) -> bool:
    return any(name in renderer.lower() for name in SOFTWARE_RENDERERS)


def is_embedded(version: str) -> bool:
    return version.startswith("OpenGL ES")


class Quality(StrEnum):
    AUTO = "auto"
    LOW = "low"
    HIGH = "high"

    def on(self, renderer: str, version: str) -> "Quality":
        """The tier to draw with, given what the driver reports."""
        if is_embedded(version):
            return Quality.LOW  # simplepbr draws nothing but pink there
        if self is Quality.AUTO:
            return Quality.LOW if is_software(renderer) else Quality.HIGH
        return self
