"""A seat that needs no process: a function answers for it."""

import os
from collections.abc import Callable

from arena.process.bot import Bot
from arena.process.connection import Connection
from arena.process.limits import Limits


class StandIn(Bot):
    """`reply` is given a request's verb and text once the bots have answered, so no clock is running."""

    def __init__(self, name: str, reply: Callable[[str, str], str]) -> None:
        super().__init__(name, Limits(), "", {}, _idle_pipes)
        self._reply = reply
        self._asked = ("ready", "")

    def time_limit(self, verb: str) -> float:
        return self.limits.move_time

    def ask(self, verb: str, request_text: str) -> None:
        self.unsent = ""
        self._asked = verb, request_text

    def read(self) -> bool:
        return True

    async def outcome(self) -> bytes:
        return b"" if self._asked[0] == "ready" else self._reply(*self._asked).encode()


def _idle_pipes() -> Connection:
    connection = Connection()
    for end in connection.far_ends:
        os.close(end)
    return connection
