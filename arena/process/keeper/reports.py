"""What a keeper tells the arena. Each report is a `Cause` or a `News`, and a number."""

from enum import IntEnum
from struct import Struct

REPORT = Struct("qq")


class Cause(IntEnum):
    """How a command ended."""

    EXITED = 1  # with the status
    KILLED = 2  # with the signal
    TOO_MANY_TASKS = 3  # each of these three with its cap
    TOO_MUCH_MEMORY = 4
    TOO_MUCH_SCRATCH = 5
    # The arena finds the rest itself.
    CLOSED_OUTPUT = 6
    OUT_OF_TIME = 7  # with the seconds
    KEEPER_LOST = 8


class News(IntEnum):
    """Whatever explains an ending comes before it."""

    FORKED = 11  # with the command's process id
    NOT_STARTED = 12  # none of the command's own code has run
    DISK_FULL = 13
    KEEPER_FAILED = 14  # with the errno
    CLEARED = 15  # the last: nothing of the command is left, and the keeper takes new orders
