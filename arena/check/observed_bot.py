"""One process of the bot that is being checked, and a bounded record of what it was told and said."""

import re
from collections import deque
from collections.abc import Callable
from time import perf_counter
from typing import Literal

import trio

from arena.check.findings import Line
from arena.model.state import State
from arena.process.bot import Bot, Failure, Tap
from arena.process.exchange import Exchange
from arena.process.program import Program
from arena.run.batch import share_of_cores

# Whether a reply that had timed out came after all: by itself, or only once the input was closed.
Arrival = Literal["late", "on exit", "never"]

EXIT_TIME = 5.0  # the protocol gives one second; the rest is for a busy machine
_LATE_TIME = 2.0
_LOOK_EVERY = 0.01
_KEPT_BYTES = 8192
_SENT_LINES, _SAID_LINES, _ERROR_LINES = 7, 4, 12


class Recorder(Tap):
    def __init__(self, rewrite: Callable[[bytes], bytes] | None) -> None:
        self.request = ""  # the last line sent
        self.said = b""  # on stdout since then
        self.hears_errors = True
        self._errors = b""
        self._earlier: deque[Line] = deque(maxlen=_SENT_LINES)
        self._rewrite = rewrite

    def sent(self, data: bytes) -> bytes:
        if self._rewrite:
            data = b"".join(map(self._rewrite, data.splitlines(keepends=True)))
        self._earlier += self._replies()
        # A long table in the handshake would push the rest of it out of sight.
        shown = re.sub(rb"(?m)^((\w+) .*\n)(?:\2 .*\n){14,}(\2 .*\n)", rb"\1...\n\3", data)
        self._earlier += (Line("arena", text) for text in _lines(shown))
        self.request, self.said = self._earlier[-1].text, b""
        return data

    def received(self, data: bytes) -> None:
        self.said += data[: _KEPT_BYTES - len(self.said)]

    def logged(self, data: bytes) -> None:
        if self.hears_errors:
            self._errors = (self._errors + data)[-_KEPT_BYTES:]

    def last_lines(self) -> list[Line]:
        return [*self._earlier, *self._replies()]

    def last_errors(self) -> list[str]:
        # The JVM announces the options that the arena gives it.
        lines = [line for line in _lines(self._errors) if not line.startswith("Picked up JAVA_TOOL_OPTIONS")]
        return lines[-_ERROR_LINES:]

    def _replies(self) -> list[Line]:
        return [Line("bot", text) for text in _lines(self.said)[:_SAID_LINES]]


class ObservedBot(Bot):
    """Unlike a bot in a tournament, it is left running after a failure, so that the cause can be sought."""

    recorder: Recorder
    _moves_to_miss = 0

    @classmethod
    def watching(cls, program: Program, rewrite: Callable[[bytes], bytes] | None = None) -> "ObservedBot":
        recorder = Recorder(rewrite)
        bot = cls.of(program, recorder, share_of_cores(program.limits.cores, 0))
        bot.recorder = recorder
        return bot

    def miss(self, moves: int, stand_in: Callable[[State, int], str]) -> None:
        """Its next requests go to the stand-in instead."""
        self._moves_to_miss, self._stand_in = moves, stand_in

    def ask(self, verb: str, request_text: str) -> None:
        if verb != "ready" and self._moves_to_miss:
            self._moves_to_miss -= 1
            self.answer = self._stand_in(*self.position).encode()
        else:
            super().ask(verb, request_text)

    def read(self) -> bool:
        return self.answer is not None or super().read()

    async def get_ready(self) -> Failure | None:
        exchange = Exchange([self])
        if exchange.ask([self], "ready", ["\n"]):
            await exchange.wait([self], "ready")
        self.think_times.pop()
        outcome = await self.outcome()
        return outcome if isinstance(outcome, Failure) else None

    async def await_missing_reply(self) -> Arrival:
        if await self._replies_within(_LATE_TIME):
            return "late"
        self.recorder.hears_errors = False  # what the closing causes is not what went wrong
        self.connection.input.close()
        return "on exit" if await self._replies_within(EXIT_TIME) else "never"

    async def close_input(self) -> float | None:
        """How long it then took to exit, or None if it did not."""
        started = perf_counter()
        self.end_input()
        while perf_counter() - started < EXIT_TIME:
            with trio.move_on_after(_LOOK_EVERY):
                await self.connection.exited()
                return perf_counter() - started
            self.answer = None
            self.read()
            self.drain_errors()
        return None

    async def _replies_within(self, seconds: float) -> bool:
        self.answer = None
        with trio.move_on_after(seconds):
            while not self.read():
                self.drain_errors()
                await trio.sleep(_LOOK_EVERY)
        return isinstance(self.answer, bytes)


def _lines(data: bytes) -> list[str]:
    text = data.decode(errors="backslashreplace").replace("\r\n", "\n")
    return text.removesuffix("\n").split("\n") if text else []
