"""The one error that users see."""


class BadInput(ValueError):
    """A file, an option or the machine cannot be used. The message names the place and the cause."""
