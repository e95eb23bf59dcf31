"""One contestant across its restarts: its requests, its replies and its log.

At most one request is open. `answer` is None until that is settled, by a reply or by a `Failure`.
"""

import signal
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import NamedTuple, Self

from arena.model.record import FaultKind
from arena.model.state import State
from arena.process.connection import Connection, Process
from arena.process.ending import Ending
from arena.process.limits import Limits
from arena.process.log import Log
from arena.process.program import Program
from arena.process.replies import Reply, ReplyReader

PIPE_BYTES = 65536
TIDY_REPLY_BYTES = 64  # a small buffer is quicker to get


class Failure(NamedTuple):
    kind: FaultKind
    detail: str
    ending: Ending | None = None  # of a crash


CLOSED = Failure("crash", "closed its output")


class Tap:
    """Sees the exact bytes that pass, and may change what the bot is sent."""

    def sent(self, data: bytes) -> bytes:
        return data

    def received(self, data: bytes) -> None:
        """From its stdout."""

    def logged(self, data: bytes) -> None:
        """From its stderr."""


def milliseconds(seconds: float) -> int:
    return min(round(seconds * 1000), 2**31 - 1)


class Bot:
    def __init__(
        self,
        name: str,
        limits: Limits,
        handshake: str,
        time_limits: Mapping[str, float],  # by the verb of each of the game's requests
        connect: Callable[[], Connection],
        tap: Tap | None = None,
    ) -> None:
        self.name = name
        self.limits = limits
        self.log = Log()
        self.think_times: list[float] = []
        self.bank = 0.0  # seconds left in this game
        self.running = False
        self.paused = False
        self.blame_in_doubt = False  # the machine may have caused one of its crashes
        self.unsent = ""
        self.request = 0  # the last id
        self.answer: bytes | Failure | None = None
        self.backlog = b""  # what the pipe had no room for
        self.errors_closed = False
        self.speakers: set[str] = set()
        self.connection: Connection
        self.position: tuple[State, int]  # the game in play and its seat there, for whoever stands in for it
        self._time_limits = {"ready": limits.startup_time, **time_limits}
        self.shortest_limit = min(time_limits.values(), default=limits.move_time)
        self._milliseconds = {verb: str(milliseconds(limit)) for verb, limit in self._time_limits.items()}
        self._handshake = handshake
        self._connect = connect
        self._tap = tap
        self._opening = b""
        self._missed = range(0)  # the ids of the last requests that it missed in a row
        self._reader = ReplyReader()
        self._lingering = False  # stopped, but perhaps not gone yet

    @classmethod
    def of(
        cls,
        program: Program,
        tap: Tap | None = None,
        cores: Sequence[int] = (),
        connect: Callable[[], Connection] | None = None,
    ) -> Self:
        game, limits = program.game, program.limits
        time_limits = {request.verb: limits.time_for(request.clock) for request in game.requests}
        connect = connect or partial(Process, program.command, cores)
        return cls(program.name, limits, program.handshake, time_limits, connect, tap)

    def time_limit(self, verb: str) -> float:
        return self._time_limits[verb]

    def start(self) -> None:
        """Start a process, and queue the handshake for its first `ready`."""
        self.wait_stopped(1)
        self.connection = self._connect()
        self._write, self._read = self.connection.input.write, self.connection.output.read
        self.running = True
        self.unsent = self._handshake
        self.backlog = b""
        self.errors_closed = False
        self.speakers = set()

    def ask(self, verb: str, request_text: str) -> None:
        """Send the queued notices and a request in one write. Its text is all that follows `<ms>`."""
        self.request += 1
        opening = f"{verb} {self.request} "
        data = f"{self.unsent}{opening}{self._milliseconds[verb]}{request_text}".encode()
        self._opening = opening.encode()
        self.unsent = ""
        self.answer = None
        if self._tap is not None or self.backlog:
            data = self.backlog + (self._tap.sent(data) if self._tap else data)
            self.backlog = b""
        # As in `write`, but with no call and no copy: this is the referee's innermost loop.
        try:
            if (written := self._write(data)) != len(data):
                self.backlog = data[written or 0 :]
        except BrokenPipeError:
            pass

    def write(self) -> None:
        """Write as much of the backlog as the pipe takes."""
        try:
            self.backlog = self.backlog[self._write(self.backlog) or 0 :]
        except BrokenPipeError:
            self.backlog = b""  # reading will tell whether it has ended

    def read(self) -> bool:
        """Read once. True if that settled the request."""
        data = self._read(TIDY_REPLY_BYTES)
        if not data:
            if data is None:
                return False
            self.answer = CLOSED
            return True
        if self._tap is not None:
            self._tap.received(data)
        rest = data.removeprefix(self._opening)
        answer, newline, more = rest.partition(b"\n")
        if newline and rest != data and not (more or self._reader.unfinished or self.backlog):
            self.answer = answer
            return True
        return self._search(data)

    async def outcome(self) -> bytes | Failure:
        """Of a settled request: all that follows the reply's id, or why there was none.

        Raises MachineError if that was not the bot's doing.
        """
        if self.answer is CLOSED:
            ending = await self.connection.ending()
            self.answer = Failure("crash", str(ending), ending)
            self.blame_in_doubt |= ending.doubtful
        if self.running and isinstance(self.answer, Failure):
            self.drain_errors()
            self.connection.rule_out_the_machine(self.log.recent)
        assert self.answer is not None
        return self.answer

    def count_timeout(self) -> int:
        """If it missed this request, note that, and return how many that makes in a row."""
        if isinstance(self.answer, Failure) and self.answer.kind == "illegal":
            return 0
        first = self._missed.start if self._missed.stop == self.request else self.request
        self._missed = range(first, self.request + 1)
        return len(self._missed)

    def drain_errors(self) -> None:
        """Move what is on its stderr to the log."""
        data = self.connection.errors.read(PIPE_BYTES)
        self.log.add(data or b"")
        self.errors_closed = data == b""
        if self._tap and data:
            self._tap.logged(data)

    def pause(self) -> None:
        if self.running and not self.paused:
            self.paused = True
            self.connection.signal(signal.SIGSTOP)

    def resume(self) -> None:
        if self.paused:
            self.paused = False
            self.connection.signal(signal.SIGCONT)

    def forget_the_game(self, reason: object) -> None:
        """It has been stopped, and nothing of the game in play is to count."""
        self.think_times.clear()
        self._missed = range(0)
        self.log.take_excerpts()
        self.log.note(f"this game does not count, and begins again: {reason}")

    def end_input(self, last_line: str = "") -> None:
        self.resume()
        if data := f"{self.unsent}{last_line}".encode():
            self.backlog += self._tap.sent(data) if self._tap else data
        self.write()
        self.connection.input.close()

    def stop(self) -> None:
        """Keep its last words, and have its processes killed."""
        if self.running:
            self.running = self.paused = False
            last_output = self.connection.output.read(PIPE_BYTES) or b""
            if self._tap and last_output:
                self._tap.received(last_output)
            self.log.add(self._reader.unfinished + last_output)
            self._reader = ReplyReader()
            self.drain_errors()
            self.connection.close()
            self._lingering = True

    def wait_stopped(self, seconds: float) -> None:
        if self._lingering:
            self._lingering = False
            self.connection.wait_closed(seconds)

    def _search(self, data: bytes) -> bool:
        """For a reply among other output. It empties the pipe, or a reply could lie unseen."""
        more = self.connection.output.read(PIPE_BYTES) or b""
        if self._tap and more:
            self._tap.received(more)
        # A bot that has not taken in the request cannot have answered it.
        found, chatter = self._reader.feed(data + more, b"" if self.backlog else self._opening)
        self.answer = Failure("illegal", found.value) if isinstance(found, Reply) else found
        self.log.add(chatter)
        return self.answer is not None
