"""The errors that users see as a message instead of a traceback."""

from collections.abc import Iterator
from contextlib import contextmanager


class ArenaError(Exception):
    """Bad input, or a machine that cannot do what was asked. The message names the cause and the place."""


class MachineError(ArenaError):
    """The machine or the arena failed. No bot pays for that, and no game that it touched is stored."""


class GameFault(ArenaError):
    """A game's own code has failed, or broken a promise. It is made from the place and the problem."""

    def __str__(self) -> str:
        return "{}: {}\nThat is a fault in the game's own code, and no bot pays for it.".format(*self.args)


class BadKey(ArenaError):
    """Made from a roster's key, whose line the reader knows, and the message."""

    def __str__(self) -> str:
        return str(self.args[1])


def first_error(error: BaseException) -> BaseException:
    """The error itself, out of the groups that nested tasks wrap it in."""
    while isinstance(error, BaseExceptionGroup):
        error = error.exceptions[0]
    return error


@contextmanager
def machine_failures() -> Iterator[None]:
    """Raise whatever the system refuses as one MachineError, however tasks have wrapped it."""
    try:
        yield
    except (OSError, ExceptionGroup) as raised:
        error = first_error(raised)
        if isinstance(error, OSError):
            place = f"{error.filename}: " if error.filename else ""
            raise MachineError(f"{place}{error.strerror or error}") from error
        raise error if isinstance(error, MachineError) else raised from None
