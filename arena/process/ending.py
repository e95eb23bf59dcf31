"""How a command ended, and the words for it. Those are stored with a crash, so they never change."""

import signal
from typing import NamedTuple

from arena.process.keeper.reports import Cause
from arena.process.keeper.scratch import MAX_FILES


class Ending(NamedTuple):
    cause: Cause
    number: float = 0
    doubtful: bool = False  # the command can have done this to itself, and so can the machine

    @property
    def clean(self) -> bool:
        return self.cause is Cause.EXITED and not self.number

    def __str__(self) -> str:
        number = int(self.number)
        match self.cause:
            case Cause.EXITED:
                return f"exited with status {number}"
            case Cause.KILLED:
                return f"was killed by {signal.Signals(number).name}"
            case Cause.KEEPER_LOST:
                return "was killed by SIGKILL"
            case Cause.TOO_MANY_TASKS:
                return f"was stopped for having over {number} processes and threads"
            case Cause.TOO_MUCH_MEMORY:
                return f"was stopped for using over {number >> 20} MB of memory"
            case Cause.TOO_MUCH_SCRATCH:
                limits = f"{number >> 20} MB or {MAX_FILES} files"
                return f"was stopped for keeping over {limits} in its temporary folder"
            case Cause.CLOSED_OUTPUT:
                return "closed its output"
            case Cause.OUT_OF_TIME:
                return f"took over {self.number:g} s"
