"""The quality tiers."""

from enum import StrEnum

# Parts of the names of renderers that draw on the CPU.
SLOW_RENDERERS = ("llvmpipe", "softpipe", "swiftshader", "software", "basic render", "gdi generic")


class Quality(StrEnum):
    AUTO = "auto"
    LOW = "low"
    HIGH = "high"

    def on(self, driver: str) -> "Quality":
        """The tier to draw with, given the renderer and version that the driver reports."""
        driver = driver.lower()
        if "opengl es" in driver:
            return Quality.LOW  # simplepbr draws nothing but pink there
        if self is not Quality.AUTO:
            return self
        return Quality.LOW if any(name in driver for name in SLOW_RENDERERS) else Quality.HIGH
