"""What makes the game quicker to reach the screen. A command that will open a window calls `begin` before all else."""

import gc


def begin() -> None:
    """Modules make most of the objects that there will ever be, and searching them for garbage takes 0.08 s."""
    gc.disable()
    from latebrake.storage import cache

    cache.switch_on()


def settle() -> None:
    """The window is open. All that exists by now stays, and is never searched."""
    if not gc.isenabled():
        gc.freeze()
        gc.enable()
