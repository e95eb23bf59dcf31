"""One game as a state machine: `make(judge(text))` until it is `over`."""

from collections.abc import Container, Sequence
from typing import Protocol

from arena.games.crossword.board import Board
from arena.games.crossword.moves import Exchange, Move, Play, Turn
from arena.games.crossword.rules import PLAYERS, SCORELESS_TURNS, adjustments, judge
from arena.games.crossword.tiles import BAG, RACK_SIZE, as_rack, without
from arena.model.luck import pick


class Luck(Protocol):
    """A `Deal`. Stored games depend on how it is used here: docs/crossword/README.md says how."""

    def stream(self, purpose: str, part: int, count: int) -> Sequence[int]: ...


def shuffled_bag(luck: Luck) -> str:
    return "".join(pick(BAG, luck.stream("bag", 0, len(BAG))))


class GameState:
    def __init__(self, words: Container[str], luck: Luck, bag: str | None = None) -> None:
        self.words = words
        self.board = Board()
        self.bag = bag or shuffled_bag(luck)  # drawn from the front
        self.racks = [as_rack(self._draw(RACK_SIZE)) for _ in range(PLAYERS)]
        self.totals = [0] * PLAYERS
        self.turns: list[Turn] = []
        self.seat = 0  # whose turn it is
        self.scoreless = 0  # turns in a row with no tile placed
        self.over = False
        self._luck = luck

    def judge(self, text: str) -> Move:
        """The mover's move, or IllegalMove."""
        return judge(self.board, text, self.racks[self.seat], self.words, len(self.bag))

    def make(self, move: Move) -> Turn:
        """Make a legal move. After the last, the `totals` count the tiles left on the `racks`."""
        if self.over:
            raise ValueError("the game is over")
        seat, tiles = self.seat, move.tiles
        self.turns.append(turn := Turn(seat, self.racks[seat], move))
        self.racks[seat] = as_rack(without(turn.rack, tiles) + self._draw(len(tiles)))
        if isinstance(move, Play):
            self.board.place(move)
            self.totals[seat] += move.score
            self.scoreless = 0
        else:
            self.scoreless += 1
            if isinstance(move, Exchange):
                self._put_back(tiles)
        self.seat = 1 - seat
        if not self.racks[seat] or self.scoreless == SCORELESS_TURNS:
            self.end()
        return turn

    def end(self) -> None:
        self.over = True
        self.totals = list(map(int.__add__, self.totals, adjustments(self.racks)))

    def _draw(self, count: int) -> str:
        drawn, self.bag = self.bag[:count], self.bag[count:]
        return drawn

    def _put_back(self, tiles: str) -> None:
        for tile, number in zip(tiles, self._luck.stream("return", len(self.turns), len(tiles)), strict=True):
            place = number % (len(self.bag) + 1)
            self.bag = self.bag[:place] + tile + self.bag[place:]
