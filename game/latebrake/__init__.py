"""LateBrake, a 3D circuit racing game."""

VERSION = "0.2.0"
