"""The failures that a user can act on. Each message names what failed and why."""


class KeymarkError(Exception):
    """Shown to the user as it stands, without a traceback."""


class UnknownMethodError(KeymarkError, ValueError):
    """No method has the requested id."""


class UnreadableError(KeymarkError):
    """A file is not what its name says, or is damaged."""


class LimitError(KeymarkError):
    """Input is past one of the stated limits."""
