"""With the bag empty both racks are known, and the best line can be searched for. `core.search` does it."""

import ctypes
import time
from collections.abc import Callable
from dataclasses import dataclass
from math import inf
from typing import NamedTuple

from arena.games.crossword.engine.kibitzer import Kibitzer
from arena.games.crossword.engine.position import Position
from arena.games.crossword.moves import Move
from arena.games.crossword.rules import SCORELESS_TURNS, adjustments
from arena.games.crossword.tiles import without

DEEPEST = 40  # more turns than an endgame has
KIBITZER_WORK = 10_000
_STACK = 1 << 20  # moves
_SLICE = 1_000  # the work between two looks at the clock
_SLOWEST_WORK = 1e-4  # seconds for one unit, with two blanks


@dataclass
class Budget:
    """Work is counted in searches for a move, so a budget of work alone gives the same answer every time."""

    work: float = inf
    deadline: float = inf
    clock: Callable[[], float] = time.monotonic

    @property
    def seconds(self) -> float:
        return self.deadline - self.clock()

    @property
    def spent(self) -> bool:
        return self.work <= 0 or self.seconds <= 0


class Outlook(NamedTuple):
    move: Move
    value: int  # the mover's gain in spread until the end
    exact: bool
    depth: int  # the turns that were searched in full


class Solution(NamedTuple):
    value: int  # of the line
    line: list[Move]  # to the end of the game
    exact: bool
    depth: int


class Endgame:
    """Remembers what it has searched until `forget`."""

    def __init__(self, kibitzer: Kibitzer, memory_bits: int = 17) -> None:
        self._core = core = kibitzer.core
        self._kibitzer, self._memos = kibitzer, (core.search.Memo * (1 << memory_bits))()
        self.search = core.search.Search(memos=self._memos, memo_mask=len(self._memos) - 1)
        self.search.finder.found, self.search.finder.room = (core.finder.Found * _STACK)(), _STACK
        kibitzer.equip(self.search.finder, self.search.boards[0])

    def forget(self) -> None:
        for memory in (self._memos, self.search.killers):
            ctypes.memset(memory, 0, ctypes.sizeof(memory))

    def solve(self, position: Position, budget: Budget, move: Move | None = None) -> Solution:
        """The best line, or the best that begins with this move."""
        first = outlook = self.value_of(position, move, budget) if move else self.look(position, budget)
        line, value = [outlook.move], self.gain(position, outlook.move)
        while not position.ends_game(outlook.move):
            position = reply_to(position, outlook.move)
            # The rest of a proved line lies within the proof, so it costs little.
            deepest = DEEPEST if first.exact else first.depth
            outlook = self.look(position, Budget() if first.exact else Budget(KIBITZER_WORK // 5), deepest)
            value += (-1) ** len(line) * self.gain(position, outlook.move)
            line.append(outlook.move)
        return Solution(value, line, first.exact, first.depth)

    def look(self, position: Position, budget: Budget, deepest: int = DEEPEST) -> Outlook:
        """Ever deeper until there is a proof. With no budget, it is what the kibitzer's play comes to."""
        search, core = self.search, self._core
        negamax, window = core.search.negamax, (-core.search.INFINITE, core.search.INFINITE)
        node = self._root(position)
        search.work = _SLICE
        search.value = negamax(*node, 0, *window)
        budget.work -= _SLICE - search.work
        depth, work = 0, _SLICE
        while depth < deepest and not (depth and search.work >= 0 and search.proved) and not budget.spent:
            # A search that is broken off begins again, and finds most of its work remembered.
            search.work = granted = int(min(work, budget.work, 1 + budget.seconds / _SLOWEST_WORK))
            negamax(*node, depth + 1, *window)
            budget.work -= granted - search.work
            depth += search.work >= 0
            work += work // 32
        exact = bool(depth and search.work >= 0 and search.proved)
        if not search.best.move:
            return Outlook(self._kibitzer.best(position).move, search.value, exact, depth)
        return Outlook(
            core.move_of(search.best.move, search.best.score, position.board), search.value, exact, depth
        )

    def decide(self, position: Position, budget: Budget) -> int | None:
        """A bound on the mover's gain that proves who wins, if one is found. It costs less than the value."""
        search, node, level = self.search, self._root(position), -position.spread
        depth, work = 1, _SLICE
        while depth <= DEEPEST and not budget.spent:
            search.work = granted = int(min(work, budget.work, 1 + budget.seconds / _SLOWEST_WORK))
            bound: int = self._core.search.negamax(*node, depth, level - 1, level + 1)
            budget.work -= granted - search.work
            if search.work >= 0 and search.proved:
                return bound
            depth += search.work >= 0
            work += work // 32
        return None

    def _root(self, position: Position) -> tuple[object, ...]:
        search, core = self.search, self._core
        core.load_board(search.boards[0], position.board)
        search.passes = min(core.search.PASSES, SCORELESS_TURNS - position.scoreless)
        search.best = core.finder.Found()
        return search, 0, core.rack_code(position.rack), core.rack_code(position.unseen), search.passes

    def value_of(self, position: Position, move: Move, budget: Budget, deepest: int = DEEPEST) -> Outlook:
        """The outlook if this move is made."""
        if position.ends_game(move):
            return Outlook(move, self.gain(position, move), True, 1)
        reply = self.look(reply_to(position, move), budget, deepest)
        return Outlook(move, move.score - reply.value, reply.exact, reply.depth + 1)

    @staticmethod
    def gain(position: Position, move: Move) -> int:
        """Its score, and the tiles that are left if it ends the game."""
        if not position.ends_game(move):
            return move.score
        ours, theirs = adjustments([without(position.rack, move.tiles), position.unseen], position.rules)
        return move.score + ours - theirs


def reply_to(position: Position, move: Move) -> Position:
    return position.after(move, position.unseen)
