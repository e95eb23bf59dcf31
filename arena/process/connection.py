"""The pipes to one life of a bot. No read or write on them ever blocks."""

import os
import signal
from collections.abc import Sequence
from contextlib import suppress

import trio

from arena.process.command import Command, rule_out_the_machine, starting_a_process
from arena.process.ending import Ending
from arena.process.keeper.reports import Cause
from arena.process.keeper_link import Keeper
from arena.process.shortage import refusals
from arena.process.usage import oom_kills

# A process closes its output a moment before its keeper can know how it ended.
ENDING_WAIT = 0.5


class Connection:
    """Three pipes. On its own it serves a player that is not a process, such as a person at the terminal."""

    def __init__(self) -> None:
        their_input, to_bot = os.pipe()
        from_bot, their_output = os.pipe()
        errors, their_errors = os.pipe()
        self.far_ends = (their_input, their_output, their_errors)  # for the other side to use and close
        for end in (to_bot, from_bot, errors):
            os.set_blocking(end, False)
        # Unbuffered files return None where `os.read` would raise, which costs much less.
        self.input = os.fdopen(to_bot, "wb", buffering=0)
        self.output = os.fdopen(from_bot, "rb", buffering=0)
        self.errors = os.fdopen(errors, "rb", buffering=0)
        self.pid: int | None = None  # of the process that all the bot's others descend from

    async def ending(self) -> Ending:
        """Why its output has closed."""
        return Ending(Cause.CLOSED_OUTPUT)

    def rule_out_the_machine(self, said: bytes) -> None:
        """Before the bot is blamed for a failure: raise MachineError if it is not the bot's."""

    async def exited(self) -> None:
        """Wait until it has ended by itself."""

    def signal(self, number: signal.Signals) -> None:
        """Send it to all the bot's processes."""

    def close(self) -> None:
        for pipe in (self.input, self.output, self.errors):
            pipe.close()

    def wait_closed(self, seconds: float) -> None:
        """After `close`: until nothing of it is left."""


class Process(Connection):
    def __init__(self, command: Command, cores: Sequence[int] = ()) -> None:
        with starting_a_process():
            super().__init__()
            try:
                self._keeper = Keeper(command.orders(cores), self.far_ends)
            except BaseException:
                super().close()
                raise
            finally:
                for end in self.far_ends:
                    os.close(end)
        self.pid = self._keeper.pid
        self._command = command
        self._oom_kills = oom_kills()

    async def ending(self) -> Ending:
        with trio.move_on_after(ENDING_WAIT):
            await self.exited()
        ending = self._keeper.ending() or await super().ending()
        no_memory = ending == Ending(Cause.KILLED, signal.SIGKILL) and oom_kills() > self._oom_kills
        refused = refusals() > self._keeper.refusals_before
        return ending._replace(doubtful=no_memory or refused or ending.cause is Cause.KEEPER_LOST)

    def rule_out_the_machine(self, said: bytes) -> None:
        self._keeper.rule_out_shortage()
        rule_out_the_machine(self._command, self._keeper.ending(), self._keeper.news, said)

    async def exited(self) -> None:
        while not self._keeper.ending():
            await trio.lowlevel.wait_readable(self._keeper.socket)

    def signal(self, number: signal.Signals) -> None:
        if group := self._keeper.group():
            with suppress(OSError):
                os.killpg(group, number)

    def close(self) -> None:
        self._keeper.release()
        super().close()

    def wait_closed(self, seconds: float) -> None:
        self._keeper.wait(seconds)
