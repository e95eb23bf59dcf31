"""The built-in `random` of a game in one file: the floor that any strategy should clear."""

from arena.players.plain import Player, State


class RandomMover(Player):
    def move(self, state: State) -> str:
        # Of all Random's methods, only random() is promised to give the same numbers in every Python.
        return state.legal_moves[int(state.dice.random() * len(state.legal_moves))]


def create() -> Player:
    return RandomMover()
