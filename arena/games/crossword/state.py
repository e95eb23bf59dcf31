"""One game as a position: `make(judge(text))` until it is `over`."""

from collections.abc import Mapping, Sequence
from copy import copy
from itertools import combinations
from random import Random
from typing import Protocol, Self

from arena.games.crossword.board import Board
from arena.games.crossword.moves import PASS, Exchange, Move, Play, Turn
from arena.games.crossword.rules import PLAYERS, SCORELESS_TURNS, adjustments, judge
from arena.games.crossword.tiles import RACK_SIZE, as_rack, full_bag, without
from arena.games.words.house_rules import HouseRules
from arena.games.words.lexicon import Lexicon
from arena.model.luck import pick
from arena.model.state import State


class Luck(Protocol):
    """A `Deal`. Stored games depend on how it is used here: docs/crossword/README.md says how."""

    def stream(self, purpose: str, part: int, count: int) -> Sequence[int]: ...


def shuffled_bag(luck: Luck, rules: HouseRules) -> str:
    bag = full_bag(rules)
    return "".join(pick(bag, luck.stream("bag", 0, len(bag))))


class GameState(State):
    """Its fields have one character for each tile. The methods of any `State` spell tiles as bots do."""

    def __init__(self, lexicon: Lexicon, luck: Luck, bag: str | None = None) -> None:
        self.lexicon, self.rules = lexicon, lexicon.rules
        self.board = Board(rules=self.rules)
        self.bag = bag or shuffled_bag(luck, self.rules)  # drawn from the front
        self.racks = [as_rack(self._draw(RACK_SIZE)) for _ in range(PLAYERS)]
        self.totals = [0] * PLAYERS
        self.turns: list[Turn] = []
        self.seat = 0  # whose turn it is
        self.scoreless = 0  # turns in a row with no tile placed
        self.over = False
        self._luck = luck

    def to_move(self) -> tuple[int, ...]:
        return () if self.over else (self.seat,)

    def observation(self, seat: int) -> str:
        """The fields of a request."""
        totals = f"{self.totals[seat]} {self.totals[1 - seat]}"
        tiles = self.rules.tiles.written(f"{self.board!s} {self.racks[seat] or '-'}")
        return f"{tiles} {totals} {len(self.bag)} {self.scoreless}"

    def legal_moves(self, seat: int) -> list[str]:
        """The pass, the exchanges, and then the plays from the highest score down."""
        from arena.games.crossword.search import every_play

        if seat not in self.to_move():
            return []
        rack, sizes = self.racks[seat], range(1, RACK_SIZE + 1) if len(self.bag) >= RACK_SIZE else ()
        exchanges = sorted({"".join(tiles) for size in sizes for tiles in combinations(rack, size)})
        others = [self.rules.tiles.written(str(move)) for move in (PASS, *map(Exchange, exchanges))]
        return others + every_play(self.lexicon, self.board, rack)

    def apply(self, moves: Mapping[int, str]) -> None:
        if self.over or moves.keys() != {self.seat}:
            raise ValueError(f"the seats to move are {list(self.to_move())}, not {list(moves)}")
        self.make(self.judge(moves[self.seat]))

    def scores(self) -> list[int]:
        return list(self.totals)

    def clone(self) -> Self:
        twin = copy(self)
        twin.board, twin.racks = self.board.copy(), list(self.racks)
        twin.totals, twin.turns = list(self.totals), list(self.turns)
        return twin

    def casual_move(self, seat: int, dice: Random) -> str:
        from arena.games.crossword.search import best_play

        return self.rules.tiles.written(str(best_play(self.lexicon, self.board, self.racks[seat]) or PASS))

    def judge(self, text: str) -> Move:
        """The mover's move, or IllegalMove."""
        return judge(self.board, text, self.racks[self.seat], self.lexicon.words, len(self.bag))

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
        self.totals = list(map(int.__add__, self.totals, adjustments(self.racks, self.rules)))

    def _draw(self, count: int) -> str:
        drawn, self.bag = self.bag[:count], self.bag[count:]
        return drawn

    def _put_back(self, tiles: str) -> None:
        for tile, number in zip(tiles, self._luck.stream("return", len(self.turns), len(tiles)), strict=True):
            place = number % (len(self.bag) + 1)
            self.bag = self.bag[:place] + tile + self.bag[place:]
