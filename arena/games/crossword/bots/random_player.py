"""The built-in `random`: the floor that any strategy should clear."""

import re

from arena.games.crossword.bots.greedy import without_a_play
from arena.players.crossword import Play, Player, State


class RandomPlayer(Player):
    def move(self, state: State) -> Play | str:
        # To list the plays of three blanks could take longer than a move may.
        plays = state.board.plays(re.sub(r"\?{3,}", "??", state.rack))
        # Of all Random's methods, only random() is promised to give the same numbers in every Python.
        return plays[int(state.dice.random() * len(plays))] if plays else without_a_play(state)


def create() -> Player:
    return RandomPlayer()
