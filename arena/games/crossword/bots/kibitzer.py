"""The built-in `kibitzer`: the move of the highest equity, and a search in the endgame."""

import time
from pathlib import Path
from typing import TYPE_CHECKING

from arena.games.crossword.board import Board
from arena.games.crossword.engine.endgame import KIBITZER_WORK, Budget, Endgame
from arena.games.crossword.engine.kibitzer import Kibitzer
from arena.games.crossword.engine.position import Position
from arena.games.crossword.moves import Move
from arena.players.crossword import Player, State

if TYPE_CHECKING:
    from arena.games.words.lexicon import Lexicon

# How much of a move's time it may use, and the seconds that it keeps back from that.
TIME_SHARE, TIME_MARGIN = 0.7, 0.01


class KibitzerBot(Player):
    def setup(self, state: State) -> None:
        self.kibitzer = Kibitzer.prepared(state.words_path)
        self.endgame = Endgame(self.kibitzer)
        self.kibitzer.best(Position(rack="AEINRST"))  # loads the machine code

    def move(self, state: State) -> str:
        budget = self.budget(state)
        totals = state.totals[state.seat], state.totals[1 - state.seat]
        return str(
            self.choose(Position(Board(str(state.board)), state.rack, totals, state.scoreless), state, budget)
        )

    def budget(self, state: State) -> Budget:
        """Its deadline is only a guard. It counts processor time, so that a busy machine changes no move."""
        deadline = time.process_time() + state.time_limit * TIME_SHARE - TIME_MARGIN
        return Budget(KIBITZER_WORK, deadline, time.process_time)

    def choose(self, position: Position, state: State, budget: Budget) -> Move:
        if position.bag or budget.spent:
            return self.kibitzer.best(position).move
        self.endgame.forget()
        return self.endgame.look(position, budget).move


def create() -> Player:
    return KibitzerBot()


def prepare(lexicon: "Lexicon", **settings: object) -> list[Path]:
    from arena.games.crossword.engine.prepare import prepare_all

    return list(prepare_all(lexicon))
