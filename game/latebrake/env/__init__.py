"""`gymnasium.make("latebrake.env:LateBrake-v0")`. Nothing in the game imports this, so no frozen package holds it."""

try:
    import gymnasium
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        'latebrake.env needs Gymnasium, from the extra latebrake[gym]. In a clone: pip install ".[gym]"',
        name=error.name,
    ) from error

from latebrake.env.environment import LateBrakeEnv

__all__ = ["LateBrakeEnv"]

gymnasium.register("LateBrake-v0", "latebrake.env:LateBrakeEnv")
