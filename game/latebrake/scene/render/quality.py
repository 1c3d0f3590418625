"""The quality tiers."""

from enum import StrEnum


class Quality(StrEnum):
    AUTO = "auto"
    LOW = "low"
    HIGH = "high"
