"""What the bots that look ahead share: the rival's last move, and a move's share of the clock."""

import time
from dataclasses import replace
from math import inf

from arena.games.crossword.board import Board
from arena.games.crossword.bots.kibitzer import TIME_MARGIN, TIME_SHARE, KibitzerBot
from arena.games.crossword.engine.endgame import Budget
from arena.games.crossword.engine.position import LastMove, Position
from arena.games.crossword.rules import judge
from arena.players.crossword import State, Turn

TILES_A_TURN = 9  # that the two players use between them


class WatchingBot(KibitzerBot):
    def on_game(self, state: State) -> None:
        self._board = self._before = Board(rules=self.rules)

    def on_turn(self, state: State, turn: Turn) -> None:
        self._before, self._board = self._board, self.board_of(state)

    def with_last_move(self, position: Position, state: State) -> Position:
        if not state.turns or str(self._board) != str(position.board):
            return position
        if not (turn := state.turns[-1]).word:
            return replace(position, last=LastMove(self._before, None, turn.exchanged))
        play = judge(self._before, f"{turn.square} {turn.word}")
        return replace(position, last=LastMove.seen(self._before, play))


def clock_budget(state: State) -> Budget:
    seconds = state.time_limit + state.time_bank / (state.bag // TILES_A_TURN + 2)
    return Budget(inf, time.monotonic() + seconds * TIME_SHARE - TIME_MARGIN)


def seed_of(state: State) -> int:
    return state.seed * 1000 + len(state.turns)
