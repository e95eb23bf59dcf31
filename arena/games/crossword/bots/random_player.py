"""The built-in `random`: the floor that any strategy should clear."""

from arena.games.crossword.bots.greedy import without_a_play
from arena.players.crossword import Play, Player, State


class RandomPlayer(Player):
    def move(self, state: State) -> Play | str:
        plays = state.plays()
        # Of all Random's methods, only random() is promised to give the same numbers in every Python.
        return plays[int(state.dice.random() * len(plays))] if plays else without_a_play(state)


def create() -> Player:
    return RandomPlayer()
