"""The one error that users see."""

NO_SUCH_NAME = "expected one of"  # how a message begins when it is only a name that is wrong


class BadInput(ValueError):
    """A file, an option or the machine cannot be used. The message names the place and the cause."""
