"""A seat that needs no process: a function answers for it."""

import os
from collections.abc import Callable
from random import Random

from arena.model.state import State
from arena.process.bot import Bot
from arena.process.connection import Connection
from arena.process.limits import Limits


class StandIn(Bot):
    """`reply` is given the state and the seat once the bots have answered, so no clock is running."""

    def __init__(self, name: str, reply: Callable[[State, int], str]) -> None:
        super().__init__(name, Limits(), "", {}, _idle_pipes)
        self._reply = reply
        self._verb = "ready"

    def time_limit(self, verb: str) -> float:
        return self.limits.move_time

    def ask(self, verb: str, request_text: str) -> None:
        self.unsent = ""
        self._verb = verb

    def read(self) -> bool:
        return True

    async def outcome(self) -> bytes:
        return b"" if self._verb == "ready" else self._reply(*self.position).encode()


def casually(dice: Random) -> Callable[[State, int], str]:
    return lambda state, seat: state.casual_move(seat, dice)


def _idle_pipes() -> Connection:
    connection = Connection()
    for end in connection.far_ends:
        os.close(end)
    return connection
