"""The errors that users see as a message instead of a traceback."""


class ArenaError(Exception):
    """Bad input, or a machine that cannot do what was asked. The message names the cause and the place."""


class MachineError(ArenaError):
    """The machine or the arena failed. No bot pays for that, and no game that it touched is stored."""


def first_error(error: BaseException) -> BaseException:
    """The error itself, out of the groups that nested tasks wrap it in."""
    while isinstance(error, BaseExceptionGroup):
        error = error.exceptions[0]
    return error
