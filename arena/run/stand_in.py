"""A seat that needs no process: it answers at once, and never names a word."""

import os
from collections.abc import Callable
from pathlib import Path

from arena.packaging.spec import Limits
from arena.process.bot import Bot
from arena.process.connection import Connection


class StandIn(Bot):
    """`bid` is given the seat's points."""

    def __init__(self, name: str, bid: Callable[[int], int] = lambda points: 0) -> None:
        super().__init__(name, Limits(), Path(), _idle_pipes)
        self._bid = bid

    def ask(self, verb: str, question: str) -> None:
        self.unsent = ""
        self.answer = b"%d" % self._bid(int(question.split()[1])) if verb == "bid" else b"-"

    def read(self) -> bool:
        return True


def _idle_pipes() -> Connection:
    connection = Connection()
    for end in connection.far_ends:
        os.close(end)
    return connection
