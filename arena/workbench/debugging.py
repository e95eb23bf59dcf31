"""A bot as a plain child of this terminal: no sandbox, no clock, and its stderr on the screen."""

import os
import subprocess
from pathlib import Path

import trio

from arena.errors import ArenaError
from arena.process.bot import Bot
from arena.process.connection import ENDING_WAIT, Connection
from arena.process.ending import Ending
from arena.process.keeper.reports import Cause
from arena.process.program import Program

_A_WEEK = 7 * 24 * 3600.0
_LOOK_EVERY = 0.02


class UntimedBot(Bot):
    """Its requests name the usual limits, but it is never held to them."""

    def time_limit(self, verb: str) -> float:
        return _A_WEEK


class PlainProcess(Connection):
    def __init__(self, program: Program, earlier_game: Path) -> None:
        """Breakpoints are passed over while the file `earlier_game` exists."""
        super().__init__()
        command, (their_input, their_output, _) = program.command, self.far_ends
        environment = {**os.environ, **command.environment, "ARENA_EARLIER_GAME": str(earlier_game)}
        # Python's debugger would read its commands from stdin, which carries the game.
        hook = Path(__file__).with_name("debugger_hook")
        environment["PYTHONPATH"] = os.pathsep.join(filter(None, [environment.get("PYTHONPATH"), str(hook)]))
        environment.setdefault("PYTHONBREAKPOINT", "arena_breakpoint.set_trace")
        try:
            self._process = subprocess.Popen(
                command.argv, cwd=command.folder, env=environment, stdin=their_input, stdout=their_output
            )
        except OSError as error:
            super().close()
            reason = f"cannot run {command.argv[0]}: {error.strerror}"
            raise ArenaError(f"{program.name} failed to start: {reason}") from error
        finally:
            for end in self.far_ends:
                os.close(end)

    async def ending(self) -> Ending:
        with trio.move_on_after(ENDING_WAIT):
            await self.exited()
        if (status := self._process.returncode) is None:
            return await super().ending()
        return Ending(Cause.KILLED, -status) if status < 0 else Ending(Cause.EXITED, status)

    async def exited(self) -> None:
        while self._process.poll() is None:
            await trio.sleep(_LOOK_EVERY)

    def close(self) -> None:
        self._process.kill()
        self._process.wait()
        super().close()
