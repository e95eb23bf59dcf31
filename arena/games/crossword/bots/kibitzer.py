"""The built-in `kibitzer`: the move of the highest equity, and a search in the endgame."""

import time
from pathlib import Path
from typing import TYPE_CHECKING

from arena.games.crossword.board import Board
from arena.games.crossword.engine.endgame import KIBITZER_WORK, Budget, Endgame
from arena.games.crossword.engine.endings import is_stalling, ranked_moves
from arena.games.crossword.engine.kibitzer import Kibitzer
from arena.games.crossword.engine.position import Position
from arena.games.crossword.moves import Move
from arena.games.crossword.tiles import BLANK, as_rack
from arena.games.words.house_rules import HouseRules
from arena.games.words.tile_set import Tile, TileSet
from arena.players.crossword import Player, State

if TYPE_CHECKING:
    from arena.games.words.lexicon import Lexicon

# How much of a move's time it may use, and the seconds that it keeps back from that.
TIME_SHARE, TIME_MARGIN = 0.7, 0.01
TIME_TO_LIST = 0.5  # a first list of moves imports NumPy, which is too slow to do at every start


class KibitzerBot(Player):
    def setup(self, state: State) -> None:
        self.rules = rules_of(state)
        self.kibitzer = Kibitzer.prepared(state.words_path, self.rules)
        self.endgame = Endgame(self.kibitzer)
        any_position = Position(Board(rules=self.rules), self.rules.tiles.bag[0])
        self.kibitzer.best(any_position)  # loads the machine code

    def move(self, state: State) -> str:
        budget = self.budget(state)
        totals = state.totals[state.seat], state.totals[1 - state.seat]
        rack = as_rack(self.rules.tiles.read(state.rack))
        position = Position(self.board_of(state), rack, totals, state.scoreless)
        return self.rules.tiles.written(str(self.choose(position, state, budget)))

    def board_of(self, state: State) -> Board:
        return Board(self.rules.tiles.read(str(state.board)), self.rules)

    def budget(self, state: State) -> Budget:
        """Its deadline is only a guard. It counts processor time, so that a busy machine changes no move."""
        deadline = time.process_time() + state.time_limit * TIME_SHARE - TIME_MARGIN
        return Budget(KIBITZER_WORK, deadline, time.process_time)

    def choose(self, position: Position, state: State, budget: Budget) -> Move:
        if position.bag and is_stalling(position) and state.time_limit >= TIME_TO_LIST:
            return ranked_moves(self.kibitzer, position, 1).choices[0].move
        if position.bag or budget.spent:
            return self.kibitzer.best(position).move
        self.endgame.forget()
        return self.endgame.look(position, budget).move


def rules_of(state: State) -> HouseRules:
    """As the handshake has told them."""
    letters = (name for name in state.counts if name != BLANK)
    tiles = tuple(Tile(name.strip("[]"), state.counts[name], state.values[name]) for name in letters)
    return HouseRules(TileSet("", tiles, state.counts.get(BLANK, 0)), state.premiums, state.bonus)


def create() -> Player:
    return KibitzerBot()


def prepare(lexicon: "Lexicon", **settings: object) -> list[Path]:
    from arena.games.crossword.engine.prepare import prepare_all

    return list(prepare_all(lexicon))
