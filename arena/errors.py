"""The error that users see as a message instead of a traceback."""


class ArenaError(Exception):
    """Bad input, or a machine that cannot do what was asked. The message names the cause and the place."""
